import Boardproof.Spec.Common

/-! The rules of flood escape, second by second. -/

namespace Flood

inductive Tile
  | start | destination | empty | stone | water
  deriving DecidableEq

def Tile.ofChar? : Char → Option Tile
  | 'S' => some .start
  | 'D' => some .destination
  | '.' => some .empty
  | 'X' => some .stone
  | '*' => some .water
  | _ => none

/-- The grid at second 0, top row first. -/
abbrev Grid := Array (Array Tile)

def Tile.byte : Tile → Nat
  | .start => 'S'.toNat
  | .destination => 'D'.toNat
  | .empty => '.'.toNat
  | .stone => 'X'.toNat
  | .water => '*'.toNat

/-- These rows of bytes spell the grid `g`. -/
def Spells (rows : Array (Array Nat)) (g : Grid) : Prop := rows = g.map (·.map Tile.byte)

/-- Cuts bytes into rows of `columns`, or of 1 if that is 0. The last row may be short. -/
def rowsOf (cells : Array Nat) (columns : Nat) : Array (Array Nat) :=
  let size := max columns 1
  ((List.range ((cells.size + size - 1) / size)).map fun i =>
    cells.extract (i * size) (i * size + size)).toArray

def width (g : Grid) : Nat := (g.getD 0 #[]).size

/-- What a cell holds at second 0. Everything outside the grid is stone. -/
def tile (g : Grid) (c : Cell) : Tile :=
  (g[c.1]?.bind (·[c.2]?)).getD .stone

/-- `c` is the one and only cell that holds `t`. -/
def OnlyAt (g : Grid) (t : Tile) (c : Cell) : Prop :=
  ∀ other, tile g other = t ↔ other = c

/-- The grid is a rectangle with one start and one destination. -/
def Valid (g : Grid) : Prop :=
  (∀ row ∈ g, row.size = width g) ∧ g.size * width g ≤ maxCells ∧
  (∃ c, OnlyAt g .start c) ∧ (∃ c, OnlyAt g .destination c)

/-- Water can be on any cell but a stone or the destination. So it may enter the start. -/
def Open (g : Grid) (c : Cell) : Prop :=
  tile g c ≠ .stone ∧ tile g c ≠ .destination

/-- `Flooded g t c`: `c` is under water at second `t`. -/
def Flooded (g : Grid) : Nat → Cell → Prop
  | 0, c => tile g c = .water
  | t + 1, c => Flooded g t c ∨ (Open g c ∧ ∃ b, Adjacent b c ∧ Flooded g t b)

/-- The walker may leave `b` at second `t` and be on `c` at second `t + 1`.
A tie goes to the water, and the walk ends on the destination. -/
def Step (g : Grid) (t : Nat) (b c : Cell) : Prop :=
  tile g b ≠ .destination ∧ Adjacent b c ∧ tile g c ≠ .stone ∧ ¬ Flooded g (t + 1) c

/-- `Stands g t c`: the walker, who steps every second, can be on `c` at second `t`. -/
def Stands (g : Grid) : Nat → Cell → Prop
  | 0, c => tile g c = .start
  | t + 1, c => ∃ b, Stands g t b ∧ Step g t b c

/-- `Answer g a`: `a` is the fewest seconds to the destination, or -1 if there is no way. -/
def Answer (g : Grid) : Int → Prop :=
  IsAnswer fun t => ∃ c, tile g c = .destination ∧ Stands g t c

/-- `route` lists the walker's cell at each second, from the start to the destination. -/
def Route (g : Grid) (route : Array Cell) : Prop :=
  route.size ≠ 0 ∧ tile g route[0]! = .start ∧ tile g route[route.size - 1]! = .destination ∧
  ∀ t, t + 1 < route.size → Step g t route[t]! route[t + 1]!

end Flood
