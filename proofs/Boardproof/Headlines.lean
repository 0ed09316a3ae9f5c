import Boardproof.Correct.AnyBoard
import Boardproof.Correct.Flood.Audit
import Boardproof.Correct.Snakes.Audit
import Boardproof.Correct.Verdict

/-!
What is proved about the Rust. `boardproof.snakes.min_rolls` is `boardproof::snakes::min_rolls`, as
`proofs/translate` turns it into Lean, and so on. `Valid`, `Answer`, `Route`, `IsShortest`,
`Spells`, `rowsOf`, `cellOf` and `squareOf` are the rules, from `Spec/`.

A translated function gives `none` if the Rust could panic, overflow or run for ever. So `= some _`
says that it does none of these. `.ok` and `.error` are Rust's `Ok` and `Err`.
-/

open boardproof

/-- An answer as the rules write it, with -1 for `None`. -/
def asNumber (answer : Option Nat) : Int := answer.elim (-1) Int.ofNat

theorem min_rolls_correct (rows : Array (Array Int)) :
    (Snakes.Valid rows →
      ∃ answer, snakes.min_rolls rows = some (.ok answer) ∧ Snakes.Answer rows (asNumber answer)) ∧
    (¬Snakes.Valid rows → ∃ error, snakes.min_rolls rows = some (.error error)) :=
  Machine.either_way (Code.snakes.solver.min_rolls_decides rows)

/-- `rows` are bytes, and `Spells rows g` says that they are the letters of the grid `g`. -/
theorem min_seconds_correct (rows : Array (Array Nat)) :
    (∀ g, Flood.Spells rows g → Flood.Valid g →
      ∃ answer, flood.min_seconds rows = some (.ok answer) ∧ Flood.Answer g (asNumber answer)) ∧
    ((¬∃ g, Flood.Spells rows g ∧ Flood.Valid g) →
      ∃ error, flood.min_seconds rows = some (.error error)) :=
  Flood.min_seconds_decides rows

theorem square_to_cell_correct (n square : Nat) :
    snakes.square_to_cell n square =
      some (if 1 ≤ square ∧ square ≤ n * n then some (Snakes.cellOf n square) else none) :=
  Code.snakes.index.square_to_cell_eq n square

theorem cell_to_square_correct (n row column : Nat) (fits : n < 2 ^ 64) :
    snakes.cell_to_square n row column =
      some (if row < n ∧ column < n ∧ Snakes.squareOf n (row, column) < 2 ^ 64
        then some (Snakes.squareOf n (row, column)) else none) :=
  Code.snakes.index.cell_to_square_eq fits row column

/-! The command builds a board and then asks it. That gives the same answers, on the same inputs. -/

theorem board_min_rolls_correct (rows : Array (Array Int)) :
    (Snakes.Valid rows → ∃ board, snakes.Board.new rows = some (.ok board) ∧
      ∃ answer, snakes.Board.min_rolls board = some answer ∧ Snakes.Answer rows (asNumber answer)) ∧
    (¬Snakes.Valid rows → ∃ error, snakes.Board.new rows = some (.error error)) :=
  Machine.either_way (Code.snakes.solver.board_decides rows)

theorem grid_min_seconds_correct (rows : Array (Array Nat)) :
    (∀ g, Flood.Spells rows g → Flood.Valid g → ∃ grid, flood.Grid.new rows = some (.ok grid) ∧
      ∃ answer, flood.Grid.min_seconds grid = some answer ∧ Flood.Answer g (asNumber answer)) ∧
    ((¬∃ g, Flood.Spells rows g ∧ Flood.Valid g) →
      ∃ error, flood.Grid.new rows = some (.error error)) :=
  Flood.grid_decides rows

/-- The readers hand over all cells at once. `from_cells` is private, so it goes by its full path. -/
theorem grid_from_cells_correct (cells : Array Nat) (width : Nat) :
    ((∃ g, Flood.Spells (Flood.rowsOf cells width) g ∧ Flood.Valid g) →
      ∃ grid, Code.flood.grid.Grid.from_cells cells width = some (.ok grid)) ∧
    ((¬∃ g, Flood.Spells (Flood.rowsOf cells width) g ∧ Flood.Valid g) →
      ∃ error, Code.flood.grid.Grid.from_cells cells width = some (.error error)) :=
  Flood.from_cells_decides cells width

/-! The rest holds for a board from any constructor. -/

/-- The Rust made `board` of these rows. -/
def IsBoard (board : Code.snakes.board.Board) (rows : Snakes.Board) : Prop :=
  snakes.Board.new rows = some (.ok board)

/-- The Rust made `grid` of the letters of `g`. Whatever a constructor accepts spells some `g`. -/
def IsGrid (grid : Code.flood.grid.Grid) (g : Flood.Grid) : Prop :=
  ∃ rows, Flood.Spells rows g ∧ (flood.Grid.new rows = some (.ok grid) ∨ ∃ cells width,
    rows = Flood.rowsOf cells width ∧ Code.flood.grid.Grid.from_cells cells width = some (.ok grid))

theorem any_board_solve_correct :
    (∀ board rows, IsBoard board rows →
      ∃ answer, AnyBoard.solve (.Snakes board) = some answer ∧ Snakes.Answer rows (asNumber answer)) ∧
    (∀ grid g, IsGrid grid g →
      ∃ answer, AnyBoard.solve (.Flood grid) = some answer ∧ Flood.Answer g (asNumber answer)) :=
  ⟨fun _ _ => Snakes.any_board_solves,
    fun _ _ ⟨_, spells, made⟩ => (Flood.built_of made).any_board_solves spells⟩

/-- The moves of a route, with -1 for `None`. -/
def movesOf {α : Type} (route : Option (Array α)) : Int := route.elim (-1) (·.size - 1)

theorem snakes_route_correct {board rows} (made : IsBoard board rows) :
    ∃ route, snakes.Board.shortest_route board = some route ∧
      IsShortest (Snakes.Route rows) route ∧ Snakes.Answer rows (movesOf route) := by
  obtain ⟨valid, rfl⟩ := Snakes.made_valid made
  exact Code.snakes.evidence.shortest_route_returns valid

theorem flood_route_correct {grid g} (made : IsGrid grid g) :
    ∃ route, flood.Grid.shortest_route grid = some route ∧
      IsShortest (Flood.Route g) route ∧ Flood.Answer g (movesOf route) :=
  have ⟨_, spells, made⟩ := made
  Flood.shortest_route_returns ((Flood.built_of made).holds spells)

/-! An audit may be given any evidence of the Rust's types. Lean's `Int` has no bounds and its
`Array` no fixed size, so the hypotheses say that a label is an `i32` and a cell an `[i64; 2]`. -/

theorem snakes_audit_sound {board rows} (made : IsBoard board rows) (answer : Int)
    (evidence : Code.snakes.evidence.Evidence) (labels : ∀ label ∈ evidence.labels, label < 2 ^ 31) :
    ∃ verdict, snakes.audit.audit board answer evidence = some verdict ∧
      (verdict = .ok () → Snakes.Answer rows answer) := by
  obtain ⟨valid, rfl⟩ := Snakes.made_valid made
  exact Code.snakes.audit.audit_sound valid answer labels

theorem flood_audit_sound {grid g} (made : IsGrid grid g) (answer : Int)
    (evidence : Code.flood.evidence.Evidence) (labels : ∀ label ∈ evidence.labels, label < 2 ^ 31)
    (times : ∀ time ∈ evidence.flood_times, time < 2 ^ 31)
    (cells : ∀ cell ∈ evidence.route, cell.size = 2) :
    ∃ verdict, flood.audit.audit grid answer evidence = some verdict ∧
      (verdict = .ok () → Flood.Answer g answer) :=
  have ⟨_, spells, made⟩ := made
  Flood.audit_sound ((Flood.built_of made).holds spells) answer labels times cells

/-! Our own certificate holds: the solver's answer, with the evidence of the plain search. -/

theorem snakes_audit_complete {board rows} (made : IsBoard board rows) :
    ∃ answer evidence, AnyBoard.solve (.Snakes board) = some answer ∧
      snakes.Evidence.of board = some evidence ∧
      snakes.audit.audit board (asNumber answer) evidence = some (.ok ()) := by
  obtain ⟨answer, solves, right⟩ := any_board_solve_correct.1 board rows made
  obtain ⟨valid, rfl⟩ := Snakes.made_valid made
  obtain ⟨evidence, accepted⟩ := Code.snakes.audit.audit_complete valid right
  exact ⟨answer, evidence, solves, accepted⟩

theorem flood_audit_complete {grid g} (made : IsGrid grid g) :
    ∃ answer evidence, AnyBoard.solve (.Flood grid) = some answer ∧
      flood.Evidence.of grid = some evidence ∧
      flood.audit.audit grid (asNumber answer) evidence = some (.ok ()) := by
  obtain ⟨answer, solves, right⟩ := any_board_solve_correct.2 grid g made
  obtain ⟨_, spells, made⟩ := made
  obtain ⟨evidence, accepted⟩ := Flood.audit_complete ((Flood.built_of made).holds spells) right
  exact ⟨answer, evidence, solves, accepted⟩
