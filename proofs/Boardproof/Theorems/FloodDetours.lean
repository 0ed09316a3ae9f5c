import Boardproof.Theorems.FloodDistance

/-! Counting the steps that lead away from the goal, in place of seconds. -/

namespace Flood

/-- Subtraction stops at 0, so each bracket is an absolute difference. -/
def manhattan (a b : Cell) : Nat :=
  (a.1 - b.1 + (b.1 - a.1)) + (a.2 - b.2 + (b.2 - a.2))

/-- `Detours g goal a t k v`: a path of `t` steps from `a` to `v`, of which `k` lead away from
`goal`. -/
inductive Detours (g : Grid) (goal a : Cell) : Nat → Nat → Cell → Prop
  | start : Open g a → Detours g goal a 0 0 a
  | step {t k b c} : Detours g goal a t k b → Adjacent b c → Open g c →
    Detours g goal a (t + 1) (if manhattan b goal < manhattan c goal then k + 1 else k) c

variable {g : Grid} {goal a v : Cell} {t k : Nat}

/-- These are the very paths that decide `Flooded` and `Stands`. -/
theorem path_iff_detours : Path g t a v ↔ ∃ k, Detours g goal a t k v := by
  constructor
  · intro path
    induction t generalizing v with
    | zero => obtain ⟨rfl, isOpen⟩ := path; exact ⟨0, .start isOpen⟩
    | succ t ih =>
      obtain ⟨b, path, adjacent, isOpen⟩ := path
      exact ⟨_, (ih path).choose_spec.step adjacent isOpen⟩
  · intro ⟨k, h⟩
    induction h with
    | start isOpen => exact ⟨rfl, isOpen⟩
    | step _ adjacent isOpen ih => exact ⟨_, ih, adjacent, isOpen⟩

private theorem Detours.length (h : Detours g goal a t k v) :
    t + manhattan v goal = manhattan a goal + 2 * k := by
  induction h with
  | start => omega
  | @step t k b c _ adjacent _ ih =>
    have : manhattan c goal = manhattan b goal + 1 ∨ manhattan b goal = manhattan c goal + 1 := by
      unfold manhattan
      obtain ⟨same, _⟩ | ⟨same, _⟩ := adjacent <;> rw [same] <;> omega
    split <;> omega

/-- Detours fix the length of a path. So they tell, without a clock, whether water from `w` after
`j` detours is on a cell no later than the walker from `s` after `k`. -/
theorem detours_order_arrivals (g : Grid) (goal : Cell) :
    (∀ a v t k, Detours g goal a t k v → t + manhattan v goal = manhattan a goal + 2 * k) ∧
    (∀ w s v waterTime walkerTime j k,
      Detours g goal w waterTime j v → Detours g goal s walkerTime k v →
      (waterTime ≤ walkerTime ↔ manhattan w goal + 2 * j ≤ manhattan s goal + 2 * k)) := by
  refine ⟨fun _ _ _ _ => Detours.length, fun _ _ _ _ _ _ _ water walker => ?_⟩
  have := water.length
  have := walker.length
  omega

end Flood
