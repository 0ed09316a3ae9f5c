import Boardproof.Checker.Common
import Boardproof.Spec.Snakes

/-! The checker for snakes and ladders. -/

namespace Snakes

structure Evidence where
  route : List Nat
  labels : Array Time

structure Certificate where
  board : Board
  answer : Int
  /-- `none` if a part is missing or has the wrong type. -/
  evidence : Option Evidence

instance (b : Board) : Decidable (Valid b) := by unfold Valid; infer_instance

def Evidence.label (e : Evidence) (square : Nat) : Time := e.labels[square - 1]!

/-- The squares that one roll and its jump can end on. -/
def moves (b : Board) (square : Nat) : List Nat :=
  ((List.range' (square + 1) 6).filter (· ≤ goal b)).map (restAfter b)

/-- The condition `labels`. -/
abbrev NotUndercut (b : Board) (label : Nat → Time) : Prop :=
  ∀ i < goal b, ∀ k ∈ label (i + 1), ∀ next ∈ moves b (i + 1), (label next).AtMost (k + 1)

def legal (b : Board) (_roll square next : Nat) : Bool := next ∈ moves b square

def checkEvidence (b : Board) (answer : Int) (label : Nat → Time) (route : List Nat) : Verdict :=
  require (label 1 = some 0) (.fails .startLabel) <|
  require (NotUndercut b label) (.fails .labels) <|
  require ((label (goal b)).toInt = answer) (.fails .goalLabel) <|
  require (routeHolds (legal b) 1 (goal b) answer route) (.fails .route) .holds

def check (c : Certificate) : Verdict :=
  require (Valid c.board) (.invalid "the board is invalid") <|
  match c.evidence with
  | none => .fails .evidence
  | some e =>
    require (e.labels.size = goal c.board) (.fails .evidence) <|
    checkEvidence c.board c.answer e.label e.route

end Snakes
