/-! What the two puzzles have in common: cells, and what an answer means. -/

/-- `(row, column)`, counted from 0 at the top left. -/
abbrev Cell := Nat × Nat

/-- The two cells share an edge. -/
def Adjacent (a b : Cell) : Prop :=
  (a.1 = b.1 ∧ (a.2 + 1 = b.2 ∨ b.2 + 1 = a.2)) ∨ (a.2 = b.2 ∧ (a.1 + 1 = b.1 ∨ b.1 + 1 = a.1))

/-- The size of the largest valid board. -/
def maxCells : Nat := 2 ^ 24

/-- `k` is the least number with the property `p`. -/
def Least (p : Nat → Prop) (k : Nat) : Prop :=
  p k ∧ ∀ j, p j → k ≤ j

/-- `answer` is the least number of moves that `wins`, or -1 if no number does. -/
def IsAnswer (wins : Nat → Prop) (answer : Int) : Prop :=
  (∃ k : Nat, answer = k ∧ Least wins k) ∨ (answer = -1 ∧ ∀ k, ¬ wins k)

/-- A legal route that is as short as any, or `none` if no route is legal. -/
def IsShortest {α : Type} (legal : Array α → Prop) : Option (Array α) → Prop
  | some route => legal route ∧ ∀ other, legal other → route.size ≤ other.size
  | none => ∀ route, ¬ legal route
