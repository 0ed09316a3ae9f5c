import Boardproof.Correct.Library
import Boardproof.Generated.Evidence
import Boardproof.Theorems.BreadthFirst

/-! `src/evidence.rs`, and the rules for code that returns at the first fault. -/

namespace Machine

open Code.evidence

variable {α ε : Type}

/-- The check ends, and passes exactly if `p` holds. -/
def Decides (check : Option (Except ε Unit)) (p : Prop) : Prop := Returns check fun r => r.isOk ↔ p

@[simp, rust] theorem isOk_ok {p : Prop} : ((.ok () : Except ε Unit).isOk ↔ p) ↔ p := by
  simp [Except.isOk, Except.toBool]

@[simp, rust] theorem isOk_error {e : ε} {p : Prop} : ((.error e : Except ε Unit).isOk ↔ p) ↔ ¬p := by
  simp [Except.isOk, Except.toBool]

/-- The rule for `check()?`. -/
theorem Decides.cases {check : Option (Except ε Unit)} {p : Prop} {post : Except ε Unit → Prop}
    (h : Decides check p) (fails : ∀ e, ¬p → post (.error e)) (passes : p → post (.ok ())) :
    Returns check post :=
  h.mono fun
    | .ok (), h => passes (isOk_ok.1 h)
    | .error e, h => fails e (isOk_error.1 h)

theorem Decides.passes {check : Option (Except ε Unit)} {p : Prop} (h : Decides check p) (holds : p) :
    check = some (.ok ()) :=
  Returns.eq (h.cases (fun _ fault => (fault holds).elim) fun _ => rfl)

/-- One pass of a loop that returns an error unless `p` holds. -/
def Checked (p : Prop) : ForInStep (Option (Except ε Unit) × Unit) → Prop
  | .yield (none, _) => p
  | .done (some (.error _), _) => ¬p
  | _ => False

@[rust] theorem checked_yield {p : Prop} {u : Unit} : Checked (ε := ε) p (.yield (none, u)) ↔ p := .rfl

@[rust] theorem checked_done {p : Prop} {e : ε} {u : Unit} :
    Checked p (.done (some (.error e), u)) ↔ ¬p := .rfl

section
variable {post : Option (Except ε Unit) × Unit → Prop}

/-- The rule for such a loop over a list. -/
theorem returns_checks {xs : List α} {body : α → _ → Option _} (p : α → Prop)
    (each : ∀ x ∈ xs, Returns (body x (none, ())) (Checked (p x)))
    (fails : ∀ e, ∀ x ∈ xs, ¬p x → post (some (.error e), ()))
    (passes : (∀ x ∈ xs, p x) → post (none, ())) : Returns (forIn xs (none, ()) body) post := by
  refine returns_for (fun seen s => s = (none, ()) ∧ ∀ x ∈ seen, p x) ⟨rfl, nofun⟩ ?_
    fun _ ⟨same, all⟩ => same ▸ passes all
  rintro seen x _ _ split ⟨rfl, all⟩
  have mem : x ∈ xs := by simp [split]
  refine (each x mem).mono fun
    | .yield (none, ()), (holds : p x) => ⟨rfl, by grind⟩
    | .done (some (.error e), ()), fault => fails e x mem fault

/-- The same over a table and its indices. -/
theorem returns_checks_at [Inhabited α] {xs : Array α} {body : Nat × α → _ → Option _} (p : Nat → Prop)
    (each : ∀ i < xs.size, Returns (body (i, xs[i]!) (none, ())) (Checked (p i)))
    (fails : ∀ e, ¬(∀ i < xs.size, p i) → post (some (.error e), ()))
    (passes : (∀ i < xs.size, p i) → post (none, ())) :
    Returns (forIn (Rust.Iterator.enumerate xs.toList) (none, ()) body) post := by
  have mem {entry} :
      entry ∈ Rust.Iterator.enumerate xs.toList ↔ ∃ i < xs.size, (i, xs[i]!) = entry := by
    simp only [Rust.Iterator.enumerate, List.mem_mapIdx]; grind
  exact returns_checks (p ·.1) (fun _ h => let ⟨i, lt, same⟩ := mem.1 h; same ▸ each i lt)
    (fun e _ h fault => fails e fun all => let ⟨i, lt, same⟩ := mem.1 h; fault (same ▸ all i lt))
    fun all => passes fun i lt => all _ (mem.2 ⟨i, lt, rfl⟩)
end

/-- One label or time for each of `places`, as an `i32` holds it. -/
structure Table (table : Array Int) (places : Nat) : Prop where
  size : table.size = places
  range : ∀ {v}, v < places → -1 ≤ table[v]! ∧ table[v]! < 2 ^ 31

theorem _root_.Graph.Distances.table {G : Graph} {labels : Array Int} (h : G.Distances labels)
    (small : G.size ≤ 2 ^ 24) : Table labels G.size :=
  ⟨h.size, fun inside => by have := h.range inside; omega⟩

theorem Table.of_small {table : Array Int} {places : Nat} (size : table.size = places)
    (low : ∀ v < places, -1 ≤ table[v]!) (small : ∀ entry ∈ table, entry < 2 ^ 31) :
    Table table places :=
  ⟨size, fun inside => ⟨low _ inside, small _ (by simp [size, inside])⟩⟩

theorem Table.small {table : Array Int} {places : Nat} (h : Table table places) :
    ∀ entry ∈ table, entry < 2 ^ 31 := by
  have := @h.range; have := h.size
  simp only [Array.forall_mem_iff_forall_getElem]; grind

theorem rank_eq {label : Int} (range : -1 ≤ label ∧ label < 2 ^ 31) :
    rank label = some (label % 2 ^ 32).toNat := Returns.eq <| by
  step_through [rank]
  omega

theorem check_table_decides {key : Rust.str} {table : Array Int} {places : Nat}
    (small : ∀ entry ∈ table, entry < 2 ^ 31) :
    Decides (check_table key table places) (Table table places) := by
  step_through [Decides, check_table, ← Array.forIn_toList]
  refine ⟨fun other h => other h.size, fun size => returns_checks (-1 ≤ ·) (fun _ _ => ?_)
    (fun _ entry mem low => ?_) fun all => ?_⟩ <;> step_through []
  · omega
  · obtain ⟨v, inside, rfl⟩ := Array.mem_iff_getElem.1 (Array.mem_toList_iff.1 mem)
    exact fun h => by have := @h.range v; grind
  · exact .of_small (by omega) (fun v _ => all _ (by grind)) small

theorem check_answer_decides {answer label : Int} {found : Nat} (range : -1 ≤ label ∧ label < 2 ^ 31) :
    Decides (check_answer answer label found) (label = answer ∧ found = answer + 1) := by
  step_through [Decides, check_answer]
  refine ⟨by omega, fun _ => ⟨by omega, by omega, ?_⟩⟩
  split <;> step_through [] <;> omega

end Machine
