import Boardproof.Correct.Helpers
import Boardproof.Rust.Std

/-! How to reason about generated code, and about the functions of `std` that it calls. -/

namespace Machine

open Rust

variable {α β ε σ : Type}

/-- Steps through generated code, and leaves its side conditions as they are written. It stops at
each loop, each call of a function that has a lemma, and each `match` that it cannot decide. -/
macro "step_through" location:(Lean.Parser.Tactic.location)? : tactic =>
  `(tactic| simp only [rust] $[$location]?)

/-- `step_through` with more lemmas. It drops the side conditions that they settle. -/
macro "step_through" "[" more:Lean.Parser.Tactic.simpLemma,* "]" : tactic =>
  `(tactic| simp only [rust, Nat.reduceLT, true_and, and_true, $more,*])

section
variable {a b : Nat} {p : Nat → Prop} {n : Int} {q : Int → Prop} {x y : UInt64} {r : UInt64 → Prop}
  {xs part : Array α} {s : Array α → Prop}

@[simp] theorem returns_u8 : Returns (u8 a) p ↔ a < 2 ^ 8 ∧ p a := returns_checked
@[simp] theorem returns_rem : Returns (rem a b) p ↔ 0 < b ∧ p (a % b) := returns_checked
@[simp] theorem returns_ofInt : Returns (ofInt n) p ↔ 0 ≤ n ∧ p n.toNat := returns_checked
@[simp] theorem returns_sub64 : Returns (sub64 x y) r ↔ y ≤ x ∧ r (x - y) := returns_checked

@[simp] theorem returns_i32 : Returns (i32 n) q ↔ (-2 ^ 31 ≤ n ∧ n < 2 ^ 31) ∧ q n :=
    returns_checked

@[simp, rust] theorem returns_i64 : Returns (i64 n) q ↔ (-2 ^ 63 ≤ n ∧ n < 2 ^ 63) ∧ q n :=
  returns_checked

@[simp] theorem returns_add64 : Returns (add64 x y) r ↔ x.toNat + y.toNat < 2 ^ 64 ∧ r (x + y) :=
  returns_checked

@[simp] theorem returns_mul64 : Returns (mul64 x y) r ↔ x.toNat * y.toNat < 2 ^ 64 ∧ r (x * y) :=
  returns_checked

@[simp] theorem returns_slice :
    Returns (slice xs a b) s ↔ (a ≤ b ∧ b ≤ xs.size) ∧ s (xs.extract a b) := returns_checked

@[simp] theorem returns_splice : Returns (splice xs a part) s ↔
    a + part.size ≤ xs.size ∧ s (xs.extract 0 a ++ part ++ xs.extract (a + part.size) xs.size) :=
  returns_checked

@[simp] theorem returns_replicate {value : α} :
    Returns (replicate a value) s ↔ a < 2 ^ 32 ∧ s (.replicate a value) := returns_checked
end

theorem map_some {x : α} {f : α → Option β} :
    Rust.Option.map (some x) f = f x >>= fun y => pure (some y) := rfl

theorem map_none {f : α → Option β} : Rust.Option.map none f = pure none := rfl
theorem map_or_some {x : α} {y : β} {f : α → Option β} : Rust.Option.map_or (some x) y f = f x :=
    rfl
theorem map_or_none {y : β} {f : α → Option β} : Rust.Option.map_or none y f = pure y := rfl
theorem ok_or_some {x : α} {e : ε} : Option.ok_or (some x) e = .ok x := rfl
theorem ok_or_none {e : ε} : Option.ok_or (none : Option α) e = .error e := rfl
theorem expect_ok {x : α} : Result.expect (.ok x : Except ε α) () = some x := rfl

attribute [rust] returns_bind returns_pure returns_some returns_none returns_ite returns_ensure
  returns_u8 returns_u32 returns_usize returns_i32 returns_ofInt returns_sub returns_div returns_rem
  returns_divCeil returns_add64 returns_sub64 returns_mul64 returns_shl returns_shr returns_load
  returns_store returns_slice returns_splice returns_replicate pass_yield pass_done
  decide_eq_true_eq Int.ofNat_eq_natCast Bool.false_eq_true
  map_some map_none map_or_some map_or_none ok_or_some ok_or_none expect_ok
  AsRef.as_ref usize.abs_diff usize.checked_add usize.checked_div usize.checked_mul usize.checked_sub
  usize.div_ceil usize.is_multiple_of usize.max usize.next_multiple_of usize.saturating_mul
  u32.abs_diff u32.min u32.saturating_sub i32.unsigned_abs
  u64.checked_sub u64.count_ones u64.div_ceil u64.ilog2 u64.leading_zeros
  u64.reverse_bits u64.trailing_zeros u64.unbounded_shl u64.wrapping_add
  bool.then_some hint.select_unpredictable Option.is_some Option.replace
  slice.as_chunks slice.chunks slice.chunks_exact slice.copy_from_slice slice.split_at_mut
  slice.contains slice.is_empty slice.iter slice.last slice.len
  Vec.as_slice Vec.extend_from_slice Vec.new Vec.pop Vec.push Vec.with_capacity
  iter.once Iterator.clone Iterator.count Iterator.len Iterator.next Iterator.rev
  BinaryHeap.peek BinaryHeap.pop mem.replace mem.swap mem.take

attribute [rust] usize.min u32.max i32.max i32.min Option.unwrap VecDeque.from VecDeque.is_empty
  VecDeque.len VecDeque.new VecDeque.pop_front VecDeque.push_back

/-- Proves once what follows `if c { x = m }`, which `step_through` has written out twice. -/
theorem both_ways {c : Prop} {m : Option α} {x : α} {rest : α → Prop} (p : α → Prop)
    (taken : c → Returns m p) (skipped : ¬c → p x) (after : ∀ x, p x → rest x) :
    (c → Returns m rest) ∧ (¬c → rest x) :=
  ⟨fun h => (taken h).mono after, fun h => after x (skipped h)⟩

/-- The rule for `for (i, x) in xs.enumerate()`. The invariant is given the next index. -/
theorem returns_for_enumerate {xs : List α} {body : Nat × α → σ → Option (ForInStep σ)} {start : σ}
    {post : σ → Prop} (invariant : Nat → σ → Prop) (first : invariant 0 start)
    (step : ∀ i s (h : i < xs.length), invariant i s →
      Returns (body (i, xs[i]) s) (Pass (invariant (i + 1)) post))
    (last : ∀ s, invariant xs.length s → post s) :
    Returns (forIn (Iterator.enumerate xs) start body) post := by
  rw [← List.forIn_toArray]
  refine returns_for_array invariant first (fun i s h holds => ?_) (by simpa [Iterator.enumerate])
  simpa [Iterator.enumerate] using step i s (by simpa [Iterator.enumerate] using h) holds

/-- The rule for `for` over an array. The invariant is given the items that are done. -/
theorem returns_for_items {xs : Array α} {body : α → σ → Option (ForInStep σ)} {start : σ}
    {post : σ → Prop} (invariant : List α → σ → Prop) (first : invariant [] start)
    (step : ∀ before x s, x ∈ xs → invariant before s →
      Returns (body x s) (Pass (invariant (before ++ [x])) post))
    (last : ∀ s, invariant xs.toList s → post s) : Returns (forIn xs start body) post := by
  rw [← Array.forIn_toList]
  exact returns_for invariant first
    (fun before x _ s split => step before x s (Array.mem_toList_iff.1 (by simp [split]))) last

/-- The rule for a loop that pushes `f x` for each `x`. -/
theorem returns_pushes {xs : Array α} {body : α → Array β → Option (ForInStep (Array β))}
    {post : Array β → Prop} (f : α → β)
    (each : ∀ x ∈ xs, ∀ ys, Returns (body x ys) (· = .yield (ys.push (f x)))) (last : post (xs.map f)) :
    Returns (forIn xs #[] body) post :=
  returns_for_items (fun seen ys => ys = seen.toArray.map f) (by simp)
    (fun _ x ys mem same => (each x mem ys).mono fun _ next => by simp [next, same])
    fun _ same => same ▸ last

theorem returns_any {xs : List α} {test : α → Option Bool} (p : α → Prop)
    (each : ∀ x ∈ xs, Returns (test x) (· ↔ p x)) :
    Returns (Rust.Iterator.any xs test) (· ↔ ∃ x ∈ xs, p x) := by
  unfold Rust.Iterator.any
  induction xs with
  | nil => simp
  | cons x xs ih =>
    obtain ⟨⟨_ | _, runs, first⟩, others⟩ := List.forall_mem_cons.1 each <;>
      simp_all [List.anyM]

theorem Returns.eq {m : Option α} {a : α} (h : Returns m (· = a)) : m = some a :=
  let ⟨_, runs, same⟩ := h
  same ▸ runs

theorem Returns.result {m : Option α} {p : α → Prop} {a : α} (h : Returns m p) (runs : m = some a) :
    p a :=
  returns_some.1 (runs ▸ h)

@[simp] theorem length_pieces {xs : Array α} {size count : Nat} :
    (pieces xs size count).length = count := by simp [pieces]

@[simp] theorem getElem_pieces {xs : Array α} {size count i : Nat} (h :
    i < (pieces xs size count).length) :
    (pieces xs size count)[i] = xs.extract (i * size) (i * size + size) := by simp [pieces]

theorem extracted [Inhabited α] {xs : Array α} {start stop i : Nat}
    (h : start + i < stop) (inside : stop ≤ xs.size) :
      (xs.extract start stop)[i]! = xs[start + i]! := by
  grind

end Machine
