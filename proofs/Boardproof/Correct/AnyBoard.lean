import Boardproof.Correct.Flood.Solve
import Boardproof.Correct.Snakes.Solver
import Boardproof.Generated.Evidence

/-! `AnyBoard::solve` answers whatever a constructor has made. -/

open Machine Code.any_board.solve

namespace Snakes

variable {board : Code.snakes.board.Board} {rows : Board}

theorem made_valid (made : Code.snakes.board.Board.new rows = some (.ok board)) :
    Valid rows ∧ board.rows = rows :=
  (new_decides rows).result made

theorem any_board_solves (made : Code.snakes.board.Board.new rows = some (.ok board)) :
    Returns (AnyBoard.Snakes board).solve fun answer => Answer rows (answer.elim (-1) Int.ofNat) := by
  step_through [AnyBoard.solve]
  exact ((Code.snakes.solver.board_decides rows).result made).2

end Snakes

namespace Flood

open Code.flood.grid

variable {grid : Code.flood.grid.Grid} {rows : Rows} {g : Flood.Grid}

theorem from_cells_decides (cells : Array Nat) (columns : Nat) :
    ((∃ g, Spells (rowsOf cells columns) g ∧ Valid g) →
      ∃ grid, Grid.from_cells cells columns = some (.ok grid)) ∧
    ((¬∃ g, Spells (rowsOf cells columns) g ∧ Valid g) →
      ∃ error, Grid.from_cells cells columns = some (.error error)) := by
  obtain ⟨error | grid, runs, built⟩ := from_cells_returns (cells := cells) (columns := columns)
  · exact ⟨(absurd · built), fun _ => ⟨error, runs⟩⟩
  · exact ⟨fun _ => ⟨grid, runs⟩, absurd built.2⟩

theorem built_of (made : Grid.new rows = some (.ok grid) ∨ ∃ cells columns,
    rows = rowsOf cells columns ∧ Grid.from_cells cells columns = some (.ok grid)) :
    Built rows (.ok grid) := by
  obtain made | ⟨_, _, rfl, made⟩ := made
  · exact new_returns.result made
  · exact from_cells_returns.result made

theorem Built.any_board_solves (built : Built rows (.ok grid)) (spells : Spells rows g) :
    Returns (AnyBoard.Flood grid).solve fun answer => Answer g (answer.elim (-1) Int.ofNat) := by
  step_through [AnyBoard.solve]
  exact built.min_seconds.mono fun _ ⟨_, same, _, right⟩ => spells.unique same ▸ right

end Flood
