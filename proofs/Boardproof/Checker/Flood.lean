import Boardproof.Checker.Common
import Boardproof.Spec.Flood

/-! The checker for flood escape. -/

namespace Flood

abbrev Times := Array (Array Time)

structure Evidence where
  route : List Cell
  labels : Times
  floodTimes : Times

structure Certificate where
  board : Grid
  answer : Int
  /-- `none` if a part is missing or has the wrong type. -/
  evidence : Option Evidence

/-- Outside the matrix the time is never. -/
def Times.at (times : Times) (c : Cell) : Time := (times[c.1]?.bind (·[c.2]?)).join

abbrev Fits {α} (g : Grid) (matrix : Array (Array α)) : Prop :=
  matrix.size = g.size ∧ ∀ row ∈ matrix, row.size = width g

abbrev EveryCell (g : Grid) (p : Cell → Prop) : Prop :=
  ∀ row < g.size, ∀ column < width g, p (row, column)

/-- The first cell that holds `t`, if any does. `FoundOnly` checks the result. -/
def find (g : Grid) (t : Tile) : Cell :=
  let row := g.findIdx (·.contains t)
  (row, (g.getD row #[]).idxOf t)

abbrev FoundOnly (g : Grid) (t : Tile) (c : Cell) : Prop :=
  tile g c = t ∧ EveryCell g fun other => tile g other = t → other = c

abbrev ValidWith (g : Grid) (start goal : Cell) : Prop :=
  Fits g g ∧ g.size * width g ≤ maxCells ∧ FoundOnly g .start start ∧ FoundOnly g .destination goal

def neighbours : Cell → List Cell
  | (row, column) =>
    (row + 1, column) :: (row, column + 1) ::
      ((if row = 0 then [] else [(row - 1, column)]) ++
        (if column = 0 then [] else [(row, column - 1)]))

/-- The right-hand side of the equation in the condition `flood-times`. -/
def dueTime (g : Grid) (time : Cell → Time) (c : Cell) : Time :=
  match tile g c with
  | .water => some 0
  | .stone | .destination => none
  | .empty | .start => (Time.least ((neighbours c).map time)).plusOne

/-- `Step`, with flood times in place of the simulated water. -/
def legal (g : Grid) (time : Cell → Time) (t : Nat) (b c : Cell) : Bool :=
  tile g b ≠ .destination ∧ c ∈ neighbours b ∧ tile g c ≠ .stone ∧ ¬ (time c).AtMost (t + 1)

/-- The condition `labels` at one cell. -/
def notUndercut (g : Grid) (time label : Cell → Time) (b : Cell) : Bool :=
  ∀ k ∈ label b, ∀ c ∈ neighbours b, legal g time k b c → (label c).AtMost (k + 1)

def checkEvidence (g : Grid) (start goal : Cell) (answer : Int) (e : Evidence) : Verdict :=
  let time := e.floodTimes.at
  let label := e.labels.at
  require (Fits g e.labels ∧ Fits g e.floodTimes) (.fails .evidence) <|
  require (EveryCell g fun c => time c = dueTime g time c) (.fails .floodTimes) <|
  require (label start = some 0) (.fails .startLabel) <|
  require (EveryCell g fun c => notUndercut g time label c) (.fails .labels) <|
  require ((label goal).toInt = answer) (.fails .goalLabel) <|
  require (routeHolds (legal g time) start goal answer e.route) (.fails .route) .holds

def check (c : Certificate) : Verdict :=
  let start := find c.board .start
  let goal := find c.board .destination
  require (ValidWith c.board start goal) (.invalid "the board is invalid") <|
  match c.evidence with
  | none => .fails .evidence
  | some e => checkEvidence c.board start goal c.answer e

end Flood
