import Boardproof.Correct.Flood.Bitboard
import Boardproof.Correct.Flood.Pack
import Boardproof.Correct.Flood.Queue
import Boardproof.Correct.Flood.Shape
import Boardproof.Correct.Flood.Tiny

/-! Whichever kernel is chosen, and whether or not the bitboards give up, the answer is right. -/

namespace Flood
open Machine

variable {rows : Rows}

/-- Any verdict will do, so long as the sample stays inside the rows. -/
private theorem has_open_ground_returns {columns : Nat} (rectangle : Rectangle rows columns) :
    Returns (Code.flood.has_open_ground rows.toList columns) fun _ => True := by
  have bounds := rectangle.shape.bounds
  step_through [Code.flood.has_open_ground]
  refine returns_forever (fun (sampled, stones) => stones ≤ sampled ∧ sampled < 64 + rows.size)
    (64 - ·.1) ⟨Nat.le_refl _, by omega⟩ ?_
  rintro ⟨earlier, stones⟩ ⟨few, small⟩
  step_through []
  refine ⟨fun more => ?_, fun _ => by omega⟩
  refine returns_for (fun seen (sampled, stones) => stones ≤ sampled ∧
    sampled = earlier + seen.length) ⟨few, rfl⟩ ?_ ?_
  · rintro seen cells after ⟨sampled, stones⟩ split ⟨few, counted⟩
    have size := rectangle.even cells (Array.mem_toList_iff.1 (by simp [split]))
    have length := congrArg List.length split
    simp only [Array.length_toList, List.length_append] at length
    step_through [List.length_append, List.length_singleton]
    have : (sampled.toUInt64 * 40503 &&& 65535).toNat ≤ 65535 := UInt64.and_le_right
    generalize sampled.toUInt64 * 40503 &&& 65535 = fraction at *
    have := Nat.mul_le_mul_right columns this
    have exact {n : Nat} (small : n < 2 ^ 64) : n % 2 ^ 64 = n := Nat.mod_eq_of_lt small
    simp (disch := omega) only [UInt64.toNat_shiftRight, UInt64.toNat_mul, Nat.toUInt64_eq,
      UInt64.toNat_ofNat', UInt64.reduceToNat, exact, Nat.reduceMod, Nat.shiftRight_eq_div_pow]
    split <;> omega
  · rintro ⟨sampled, stones⟩ ⟨few, counted⟩
    rw [Array.length_toList] at counted
    step_through []
    omega

theorem solve_returns :
    Returns (Code.flood.solve rows.toList) fun result => Solved rows (result.map (·.1)) := by
  step_through [Code.flood.solve]
  refine check_shape_returns.mono ?_
  rintro (_ | ⟨_, columns⟩) shape
  · exact returns_pure.2 shape
  obtain ⟨rfl, rectangle⟩ := shape
  have bounds := rectangle.shape.bounds
  step_through [Code.flood.fills_words, false_imp_iff, not_false_eq_true, true_imp_iff]
  have := Queue.paddedSize_small rectangle.shape
  unfold Queue.paddedSize at this
  refine ⟨by omega, by omega, by omega, fun tiny => (Tiny.solve_returns rectangle tiny).mono ?_,
    fun _ => ?_⟩
  · rintro (_ | _) solved <;> exact returns_pure.2 solved
  refine ⟨fun _ => (has_open_ground_returns rectangle).mono fun _ _ => ?_, fun _ => ?narrow⟩
  refine ⟨fun _ => ?_, fun _ => ?stony⟩
  obtain ⟨_ | ⟨ground, survey⟩, packs, verdict⟩ := Bitboard.pack_validates rectangle
  · step_through [packs]
    exact not_valid_of_illegal verdict
  obtain ⟨marked, few⟩ := verdict
  obtain ⟨g, spells, valid, rfl, isStart, isGoal⟩ := marked.valid rectangle
  have shows := Bitboard.pack_shows spells valid
  rw [packs, returns_some] at shows
  step_through [packs, Code.flood.detour_budget]
  refine ⟨by omega, (Bitboard.solve_returns isStart isGoal (shows _ _ rfl) few).mono ?_⟩
  rintro (_ | answer) correct <;> step_through []
  case ok => exact ⟨g, spells, valid, correct⟩
  all_goals
    refine (Queue.solve_returns rectangle).mono ?_
    rintro (_ | _) solved <;> exact returns_pure.2 solved

theorem min_seconds_returns : Returns (Code.flood.min_seconds rows) (Solved rows) := by
  step_through [Code.flood.min_seconds, map_as_ref]
  refine solve_returns.mono ?_
  rintro (_ | _) solved <;> exact returns_pure.2 solved

/-- Every `Grid` is `Built`: see `new_returns` and `from_cells_returns`. -/
theorem Built.min_seconds {grid : Code.flood.grid.Grid} (built : Built rows (.ok grid)) :
    Returns grid.min_seconds (Answered rows) := by
  step_through [Code.flood.grid.Grid.min_seconds, built.1.rows_eq]
  refine solve_returns.mono ?_
  rintro (_ | _) solved
  · exact (solved built.2).elim
  · step_through []
    exact solved

/-! ### From "each result is justified" to "each input gets its result" -/

theorem min_seconds_decides (rows : Rows) :
    (∀ g, Spells rows g → Valid g → ∃ answer, Code.flood.min_seconds rows = some (.ok answer) ∧
      Answer g (answer.elim (-1) Int.ofNat)) ∧
    ((¬∃ g, Spells rows g ∧ Valid g) → ∃ error, Code.flood.min_seconds rows = some (.error error)) := by
  obtain ⟨error | answer, runs, solved⟩ := min_seconds_returns (rows := rows)
  · exact ⟨fun g spells valid => (solved ⟨g, spells, valid⟩).elim, fun _ => ⟨error, runs⟩⟩
  · obtain ⟨g, spells, valid, right⟩ := solved
    exact ⟨fun _ same _ => ⟨answer, runs, spells.unique same ▸ right⟩, absurd ⟨g, spells, valid⟩⟩

open Code.flood.grid in
theorem grid_decides (rows : Rows) :
    (∀ g, Spells rows g → Valid g → ∃ grid, Grid.new rows = some (.ok grid) ∧
      ∃ answer, grid.min_seconds = some answer ∧ Answer g (answer.elim (-1) Int.ofNat)) ∧
    ((¬∃ g, Spells rows g ∧ Valid g) → ∃ error, Grid.new rows = some (.error error)) := by
  obtain ⟨error | grid, runs, built⟩ := new_returns (rows := rows)
  · exact ⟨fun g spells valid => (built ⟨g, spells, valid⟩).elim, fun _ => ⟨error, runs⟩⟩
  · obtain ⟨answer, solves, g, spells, -, right⟩ := built.min_seconds
    exact ⟨fun _ same _ => ⟨grid, runs, answer, solves, spells.unique same ▸ right⟩, absurd built.2⟩

end Flood
