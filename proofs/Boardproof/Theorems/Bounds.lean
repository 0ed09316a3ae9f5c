import Boardproof.Checker.Common

/-! The argument behind both checkers: labels bound the answer below, and a route above. -/

namespace Time

@[simp] theorem atMost_some {j k : Nat} : AtMost (some j) k ↔ j ≤ k := .rfl

@[simp] theorem atMost_none {k : Nat} : ¬ AtMost none k := id

theorem atMost_iff {t : Time} {k : Nat} : t.AtMost k ↔ ∃ j ≤ k, t = some j := by
  cases t <;> simp

theorem AtMost.mono {t : Time} {j k : Nat} (h : t.AtMost j) (le : j ≤ k) : t.AtMost k := by
  cases t <;> simp at h ⊢; omega

@[simp] theorem plusOne_atMost_zero {t : Time} : ¬ t.plusOne.AtMost 0 := by
  cases t <;> simp [plusOne]

@[simp] theorem plusOne_atMost_succ {t : Time} {k : Nat} :
    t.plusOne.AtMost (k + 1) ↔ t.AtMost k := by
  cases t <;> simp [plusOne]

theorem least_atMost {times : List Time} {k : Nat} :
    (least times).AtMost k ↔ ∃ t ∈ times, t.AtMost k := by
  induction times with
  | nil => simp [least]
  | cons t rest ih =>
    have step : least (t :: rest) = Option.merge min t (least rest) := rfl
    simp only [step, List.mem_cons, exists_eq_or_imp, ← ih]
    cases t <;> cases least rest <;> simp <;> omega

end Time

theorem require_holds {p : Prop} [Decidable p] {otherwise rest : Verdict}
    (h : require p otherwise rest = .holds) (fault : otherwise ≠ .holds := by simp) :
    p ∧ rest = .holds := by
  grind [require]

section
variable {α : Type} [DecidableEq α] {legal : Nat → α → α → Bool} {reaches : Nat → α → Prop}

theorem follows_reaches (step : ∀ k a b, reaches k a → legal k a b → reaches (k + 1) b)
    {goal here : α} {rest : List α} {k : Nat} (now : reaches k here)
    (h : follows legal goal k here rest) : reaches (k + rest.length) goal := by
  induction rest generalizing k here with
  | nil => exact (of_decide_eq_true h : here = goal) ▸ now
  | cons next rest ih =>
    simp [follows] at h
    simpa [Nat.add_assoc, Nat.add_comm 1] using ih (step _ _ _ now h.1) h.2

theorem answer_of_bounds {start goal : α} {answer : Int} {route : List α} {label : Time}
    (first : reaches 0 start) (step : ∀ k a b, reaches k a → legal k a b → reaches (k + 1) b)
    (upper : routeHolds legal start goal answer route)
    (lower : ∀ k, reaches k goal → label.AtMost k) (meet : label.toInt = answer) :
    IsAnswer (reaches · goal) answer := by
  subst meet
  match label, route with
  | none, _ => exact .inr ⟨rfl, lower⟩
  | some k, [] => simp [routeHolds, Time.toInt] at upper
  | some k, here :: rest =>
    simp [routeHolds, Time.toInt, Int.natCast_inj] at upper
    obtain ⟨⟨rfl, rfl⟩, walk⟩ := upper
    exact .inl ⟨_, rfl, by simpa using follows_reaches step first walk, lower⟩

end
