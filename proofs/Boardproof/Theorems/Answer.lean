import Boardproof.Spec.Common

/-! Facts about least numbers and answers that hold for any game. -/

theorem exists_least {p : Nat → Prop} {k : Nat} (h : p k) : ∃ j ≤ k, Least p j := by
  induction k using Nat.strongRecOn with
  | ind k ih =>
    by_cases smaller : ∃ j < k, p j
    · obtain ⟨j, hj, hp⟩ := smaller
      obtain ⟨i, hi, least⟩ := ih j hj hp
      exact ⟨i, by omega, least⟩
    · exact ⟨k, Nat.le_refl k, h, by grind⟩

/-- Every game has exactly one answer, so the specifications are neither empty nor loose. -/
theorem answer_exists_unique (wins : Nat → Prop) : ∃ a, ∀ b, IsAnswer wins b ↔ b = a := by
  by_cases h : ∃ k, wins k
  · obtain ⟨k, -, least⟩ := exists_least h.choose_spec
    refine ⟨k, fun b => ⟨?_, fun eq => .inl ⟨k, eq, least⟩⟩⟩
    rintro (⟨j, rfl, other⟩ | ⟨-, never⟩)
    · have := least.2 j other.1
      have := other.2 k least.1
      omega
    · exact absurd least.1 (never k)
  · exact ⟨-1, by grind [IsAnswer, Least]⟩

theorem IsAnswer.unique {wins : Nat → Prop} {a b : Int} (ha : IsAnswer wins a) (hb : IsAnswer wins b) :
    a = b :=
  have ⟨_, only⟩ := answer_exists_unique wins
  ((only a).1 ha).trans ((only b).1 hb).symm

/-- A game with fewer ways to win has the same answer if it keeps the fastest. -/
theorem answer_of_subgame {part whole : Nat → Prop} (sub : ∀ k, part k → whole k)
    (keeps : ∀ k, whole k → ∃ j ≤ k, part j) (a : Int) : IsAnswer part a ↔ IsAnswer whole a := by
  have least k : Least part k ↔ Least whole k := by
    constructor
    · refine fun h => ⟨sub k h.1, fun j hj => ?_⟩
      obtain ⟨i, hi, hp⟩ := keeps j hj
      exact Nat.le_trans (h.2 i hp) hi
    · intro h
      obtain ⟨i, hi, hp⟩ := keeps k h.1
      obtain rfl := Nat.le_antisymm hi (h.2 i (sub i hp))
      exact ⟨hp, fun j hj => h.2 j (sub j hj)⟩
  have never : (∀ k, ¬ part k) ↔ ∀ k, ¬ whole k := by grind
  simp only [IsAnswer, least, never]
