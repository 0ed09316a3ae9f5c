import Boardproof.Theorems.Graph
import Boardproof.Theorems.Numbering

/-! A snakes board as a `Graph`. -/

namespace Snakes

variable {b : Board} {first k v landing : Nat}

theorem Valid.goal_bounds (valid : Valid b) : 4 ≤ goal b ∧ goal b ≤ 2 ^ 24 :=
  ⟨Nat.mul_le_mul valid.1 valid.1, valid.2.1⟩

/-- A square's cell is inside the matrix, and holds -1 or a square. -/
theorem Valid.cell (valid : Valid b) (low : 1 ≤ landing) (high : landing ≤ goal b) :
    (cellOf b.size landing).1 < b.size ∧
    (cellOf b.size landing).2 < b[(cellOf b.size landing).1]!.size ∧
    (entry b landing = -1 ∨ 1 ≤ entry b landing ∧ entry b landing ≤ goal b) := by
  obtain ⟨inRows, inColumns, -⟩ := (square_cell_bijection b.size).1 landing low high
  obtain ⟨row, inBoard, inRow⟩ := entry_mem valid low high
  refine ⟨inRows, ?_, (valid.2.2.1 row inBoard).2 _ inRow⟩
  rwa [getElem!_pos b _ inRows, (valid.2.2.1 _ (Array.getElem_mem inRows)).1]

theorem Valid.rests (valid : Valid b) (low : 1 ≤ landing) (high : landing ≤ goal b) :
    1 ≤ restAfter b landing ∧ restAfter b landing ≤ goal b := by
  have := (valid.cell low high).2.2
  unfold restAfter; split <;> omega

/-- Place 0 is the square `first`: 1 for a table with no spare entry, or 0 for a table that is
indexed by the squares' own numbers. -/
def Valid.graph (valid : Valid b) (first : Nat) : Graph where
  size := goal b + 1 - first
  start v := v + first = 1
  step _ u v := ∃ landing, Roll b (u + first) landing ∧ restAfter b landing = v + first
  start_lt _ := by have := valid.goal_bounds; omega
  step_lt := fun ⟨landing, ⟨_, _, high⟩, _⟩ => by have := valid.rests (by omega) high; omega
  earlier step _ := step

theorem Valid.reaches_iff (valid : Valid b) (low : first ≤ 1) :
    (valid.graph first).Reaches k v ↔ Rests b k (v + first) := by
  induction k generalizing v with
  | zero =>
    change v + first = 1 ↔ _
    generalize v + first = square
    exact ⟨fun one => one ▸ .start, fun .start => rfl⟩
  | succ k ih =>
    refine ⟨fun ⟨u, reaches, landing, roll, rest⟩ => rest ▸ (ih.1 reaches).roll roll, fun rests => ?_⟩
    generalize same : v + first = square at rests
    obtain _ | @⟨_, before, landing, rests, roll⟩ := rests
    have : 1 ≤ before := by
      obtain _ | ⟨_, _, _, high⟩ := rests
      · omega
      · exact (valid.rests (by omega) high).1
    obtain ⟨u, rfl⟩ : ∃ u, before = u + first := ⟨before - first, by omega⟩
    exact ⟨u, ih.2 rests, landing, roll, same.symm⟩

theorem Valid.answer (valid : Valid b) {answer : Int}
    (h : IsAnswer ((valid.graph first).Reaches · (goal b - first)) answer)
    (low : first ≤ 1 := by omega) : Answer b answer := by
  have := valid.goal_bounds
  simpa only [Answer, valid.reaches_iff low, Nat.sub_add_cancel (show first ≤ goal b by omega)] using h

theorem Valid.route_iff (valid : Valid b) (route : Array Nat) :
    Route b route ↔ route.size ≠ 0 ∧ (valid.graph 1).Route (· + 1) (goal b - 1) route := by
  have := valid.goal_bounds
  refine and_congr_right fun _ => ⟨fun ⟨start, last, moves⟩ => ⟨⟨0, rfl, start⟩, by omega, ?_⟩,
    fun ⟨⟨v, (start : v + 1 = 1), _⟩, _, moves⟩ => ⟨by omega, by omega, fun i lt => ?_⟩⟩
  · have positive i (lt : i < route.size) : route[i]! - 1 + 1 = route[i]! := by
      obtain _ | i := i
      · omega
      obtain ⟨landing, ⟨_, _, high⟩, _⟩ := moves i lt
      have := valid.rests (by omega) high
      omega
    refine fun i lt => ⟨_, _, (positive i (by omega)).symm, (positive _ lt).symm, ?_⟩
    simpa only [Valid.graph, positive i (by omega), positive _ lt] using moves i lt
  · obtain ⟨u, v, here, there, step⟩ := moves i lt
    exact here ▸ there ▸ step

end Snakes
