import Boardproof.Correct.Evidence
import Boardproof.Correct.Snakes.Conversion
import Boardproof.Theorems.SnakesGraph

/-! `src/snakes/moves.rs` gives exactly the rules' moves. -/

namespace Code.snakes.moves

open Machine Snakes

variable {board : board.Board} (valid : Valid board.rows)

include valid in
theorem goal_eq : board.goal = some (goal board.rows) := by
  have : board.rows.size * board.rows.size < 2 ^ 64 := Nat.lt_of_le_of_lt valid.2.1 (by decide)
  simp [snakes.board.Board.goal, snakes.board.Board.side, usize, goal, this]

/-- `moves` holds where the player rests after each landing. -/
def Moves.Of (moves : Moves) (b : Snakes.Board) : Prop :=
  moves.resting.size = goal b ∧ ∀ i < goal b, restAfter b (i + 1) = moves.resting[i]! + 1

theorem after_returns {moves : Moves} {u : Nat} (h : moves.Of board.rows)
    (inside : u < goal board.rows) :
    Returns (moves.after u) fun ends => ∀ k v, v ∈ ends ↔ (valid.graph 1).step k u v := by
  obtain ⟨resting⟩ := moves
  obtain ⟨size, rests⟩ := h
  dsimp only at size rests
  have := valid.goal_bounds
  have window {v stop : Nat} (near : stop = min (u + 7) resting.size) :
      v ∈ resting.extract (u + 1) stop ↔ (valid.graph 1).step 0 u v := by
    simp only [Array.mem_extract_iff_getElem, Valid.graph, Roll]
    refine ⟨fun ⟨i, _, same⟩ => ⟨u + 1 + i + 1, by omega, ?_⟩, fun ⟨landing, _, same⟩ => ?_⟩
    · rw [rests _ (by omega), ← same, getElem!_pos]
    obtain ⟨i, rfl⟩ : ∃ i, landing = u + 1 + i + 1 := ⟨landing - u - 2, by omega⟩
    rw [rests _ (by omega), getElem!_pos resting _ (by omega)] at same
    exact ⟨i, by omega, Nat.add_right_cancel same⟩
  step_through [Moves.after, Array.size_extract, Array.extract_extract, Nat.add_zero]
  exact ⟨by omega, by omega, fun _ => ⟨by omega, fun _ _ => window (by omega)⟩,
    fun _ _ _ => window (by omega)⟩

include valid in
theorem of_returns : Returns (Moves.of board) (·.Of board.rows) := by
  have := valid.goal_bounds
  step_through [Moves.of, goal_eq valid]
  refine ⟨by omega, returns_for_range (fun next resting => resting.size = goal board.rows ∧
    ∀ i < next, restAfter board.rows (i + 1) = resting[i]! + 1) (by omega) ⟨by simp, nofun⟩ ?_
    fun _ => id⟩
  rintro i resting - inside ⟨size, rests⟩
  obtain ⟨inRows, inRow, range⟩ := valid.cell (landing := i + 1) (by omega) inside
  have onBoard : 1 ≤ i + 1 ∧ i + 1 ≤ board.rows.size * board.rows.size := ⟨by omega, inside⟩
  step_through [snakes.board.Board.jump, snakes.board.Board.side, index.square_to_cell_eq,
    if_pos onBoard, inRows, inRow, Array.size_setIfInBounds, Nat.forall_lt_succ_right]
  rw [show board.rows[(cellOf _ (i + 1)).1]![(cellOf _ (i + 1)).2]! = entry board.rows (i + 1) from rfl]
  have : restAfter board.rows (i + 1) = _ := restAfter.eq_1 ..
  grind

end Code.snakes.moves
