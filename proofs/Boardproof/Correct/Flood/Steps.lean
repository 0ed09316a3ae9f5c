import Boardproof.Correct.Library

/-! Additions to `Library.lean` that only flood needs. -/

namespace Machine

variable {α σ : Type}

/-- `returns_for_enumerate`, for the items of an array. -/
theorem returns_for_rows {xs : Array α} {body : Nat × α → σ → Option (ForInStep σ)} {start : σ}
    {post : σ → Prop} (invariant : Nat → σ → Prop) (first : invariant 0 start)
    (step : ∀ i s (h : i < xs.size), invariant i s →
      Returns (body (i, xs[i]) s) (Pass (invariant (i + 1)) post))
    (last : ∀ s, invariant xs.size s → post s) :
    Returns (forIn (Rust.Iterator.enumerate xs.toList) start body) post :=
  returns_for_enumerate invariant first step last

/-- What an array holds after a `splice`. -/
theorem spliced [Inhabited α] {xs part : Array α} {first i : Nat} (h : first + part.size ≤ xs.size) :
    (xs.extract 0 first ++ part ++ xs.extract (first + part.size) xs.size)[i]! =
      if first ≤ i ∧ i < first + part.size then part[i - first]! else xs[i]! := by
  simp only [Array.getElem!_eq_getD, Array.getD_eq_getD_getElem?, Array.getElem?_append,
    Array.getElem?_extract, Array.size_append, Array.size_extract, Nat.min_self,
    Nat.min_eq_left (show first ≤ xs.size by omega), Nat.sub_zero, Nat.zero_add]
  grind

theorem returns_filter {xs : List α} {test : α → Option Bool} (meaning : α → Bool)
    (h : ∀ x ∈ xs, Returns (test x) (· = meaning x)) :
    Returns (Rust.Iterator.filter xs test) (· = xs.filter meaning) := by
  suffices ∀ kept, xs.filterAuxM test kept = some ((xs.filter meaning).reverse ++ kept) by
    simp [Rust.Iterator.filter, List.filterM, this]
  induction xs with
  | nil => simp [List.filterAuxM]
  | cons x xs ih =>
    obtain ⟨⟨_, first, rfl⟩, others⟩ := List.forall_mem_cons.1 h
    cases keeps : meaning x <;> simp [List.filterAuxM, first, ih others, keeps]

end Machine
