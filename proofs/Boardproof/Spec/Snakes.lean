import Boardproof.Spec.Common

/-! The rules of snakes and ladders. -/

namespace Snakes

/-- LeetCode's matrix, top row first. -/
abbrev Board := Array (Array Int)

/-- Squares count from 1 at the bottom left, and the direction turns at each row. -/
def cellOf (n square : Nat) : Cell :=
  let rowsBelow := (square - 1) / n
  let along := (square - 1) % n
  (n - 1 - rowsBelow, if rowsBelow % 2 = 0 then along else n - 1 - along)

/-- The inverse of `cellOf`. -/
def squareOf (n : Nat) (c : Cell) : Nat :=
  let rowsBelow := n - 1 - c.1
  n * rowsBelow + (if rowsBelow % 2 = 0 then c.2 else n - 1 - c.2) + 1

/-- The last square, n². -/
def goal (b : Board) : Nat := b.size * b.size

/-- What the matrix holds on a square: -1, or the square that its jump leads to. -/
def entry (b : Board) (square : Nat) : Int :=
  let (row, column) := cellOf b.size square
  b[row]![column]!

/-- The matrix is n × n with n ≥ 2, jumps end on the board, and none starts on 1 or n². -/
def Valid (b : Board) : Prop :=
  2 ≤ b.size ∧ goal b ≤ maxCells ∧
  (∀ row ∈ b, row.size = b.size ∧ ∀ e ∈ row, e = -1 ∨ (1 ≤ e ∧ e ≤ goal b)) ∧
  entry b 1 = -1 ∧ entry b (goal b) = -1

/-- A roll of 1 to 6 from `square` lands on `landing`, and never past the goal. -/
def Roll (b : Board) (square landing : Nat) : Prop :=
  square < landing ∧ landing ≤ square + 6 ∧ landing ≤ goal b

/-- Where the player rests after landing on a square. A jump is forced, and only one is taken. -/
def restAfter (b : Board) (landing : Nat) : Nat :=
  if entry b landing = -1 then landing else (entry b landing).toNat

/-- `Rests b k square`: the player can rest on `square` after exactly `k` rolls. -/
inductive Rests (b : Board) : Nat → Nat → Prop
  | start : Rests b 0 1
  | roll {k square landing} :
    Rests b k square → Roll b square landing → Rests b (k + 1) (restAfter b landing)

/-- `Answer b a`: `a` is the fewest rolls that end on the goal, or -1 if none do. -/
def Answer (b : Board) : Int → Prop :=
  IsAnswer fun k => Rests b k (goal b)

/-- `route` lists the squares rested on in a game, from 1 to the goal. -/
def Route (b : Board) (route : Array Nat) : Prop :=
  route.size ≠ 0 ∧ route[0]! = 1 ∧ route[route.size - 1]! = goal b ∧
  ∀ k, k + 1 < route.size → ∃ landing, Roll b route[k]! landing ∧ restAfter b landing = route[k + 1]!

end Snakes
