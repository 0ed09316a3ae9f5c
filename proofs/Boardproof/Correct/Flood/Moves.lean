import Boardproof.Correct.Evidence
import Boardproof.Correct.Flood.Shape
import Boardproof.Theorems.FloodGraph

/-! `src/flood/moves.rs` gives exactly the rules' moves. -/

namespace Flood

open Machine Code.flood.moves

/-- The Rust's `grid` is the valid grid `g`. -/
structure Holds (grid : Code.flood.grid.Grid) (g : Grid) : Prop where
  valid : Valid g
  columns : grid.width = width g
  size : grid.cells.size = area g
  bytes : ∀ {v}, v < area g → grid.cells[v]! = (tile g (cellAt g v)).byte
  start : OnlyAt g .start grid.start
  goal : OnlyAt g .destination grid.destination

/-- A cell's row and column, as a certificate holds them. -/
def pairOf (g : Grid) (v : Nat) : Array Int := #[(cellAt g v).1, (cellAt g v).2]

variable {grid : Code.flood.grid.Grid} {g : Grid} {rows : Rows} {times : Array Int} {c : Cell}
  {t u v : Nat}

theorem Built.holds (built : Built rows (.ok grid)) (spells : Spells rows g) : Holds grid g := by
  obtain ⟨⟨size, pieces, rectangle, marked⟩, _, same, valid⟩ := built
  obtain rfl := spells.unique same
  have columns := (spells.width rectangle).symm
  rw [columns, spells.size] at size
  refine ⟨valid, columns, size, fun {v} inside => ?_, (spells.marked.1 marked).1,
    (spells.marked.1 marked).2⟩
  have whole : placeOf g (cellAt g v) = v := placeOf_cellAt
  obtain ⟨inRows, along⟩ := cellAt_lt inside
  generalize cellAt g v = c at *
  obtain ⟨r, x⟩ := c
  rw [columns] at pieces
  have row := List.getElem_of_eq pieces (i := r) (by simpa [spells.size] using inRows)
  rw [getElem_pieces, Array.getElem_toList] at row
  rw [← spells.byteAt, byteAt_eq (spells.size ▸ inRows), ← row]
  simp only [placeOf, area, ← size] at whole inside along
  rw [Array.getD_eq_getD_getElem?, Array.getElem?_extract, if_pos (by omega), whole]
  simp [inside]

theorem pairOf_injective : (pairOf g).Injective := fun _ _ same =>
  cellAt_injective (g := g) (by simpa [pairOf, Int.natCast_inj, Prod.ext_iff] using same)

open Code.flood.grid in
attribute [rust] Grid.width' Grid.cells' Grid.start' Grid.destination'

namespace Holds

theorem bounds (h : Holds grid g) : 0 < width g ∧ width g ≤ 2 ^ 24 ∧ area g ≤ 2 ^ 24 :=
  have ⟨_, wide, small, _, narrow⟩ := h.valid.bounds
  ⟨wide, narrow, small⟩

theorem start_lt (h : Holds grid g) : placeOf g grid.start < area g :=
  ((h.valid.only h.start (by decide) _).2 rfl).1

theorem goal_lt (h : Holds grid g) : placeOf g grid.destination < area g :=
  ((h.valid.only h.goal (by decide) _).2 rfl).1

theorem starts (h : Holds grid g) : (walker g).start v ↔ v = placeOf g grid.start :=
  h.valid.only h.start (by decide) v

theorem index_eq (h : Holds grid g) (inside : placeOf g c < area g) :
    index grid c = some (placeOf g c) := Returns.eq <| by
  have := h.bounds
  unfold placeOf at *
  step_through [index, h.columns]
  omega

theorem place_eq (h : Holds grid g) (inside : v < area g) : place grid v = some (pairOf g v) :=
  Returns.eq <| by
    have := h.bounds; have := Nat.div_le_self v (width g); have := Nat.mod_le v (width g)
    step_through [place, h.columns, pairOf, cellAt]
    generalize v / width g = row, v % width g = column at *
    omega

theorem neighbours_returns (h : Holds grid g) (inside : u < area g) :
    Returns (neighbours grid u) fun around =>
      (∀ v ∈ around, v < area g ∧ (v = u ∨ Near g u v)) ∧ ∀ v, Near g u v → v ∈ around := by
  have := h.bounds; have := Nat.mod_le u (width g)
  have runs : Returns (neighbours grid u) (· = #[if u ≥ width g then u - width g else u,
      if u + width g < area g then u + width g else u, if u % width g > 0 then u - 1 else u,
      if u % width g + 1 < width g then u + 1 else u]) := by
    have fits : u + width g < 2 ^ 64 ∧ u + 1 < 2 ^ 64 ∧ u % width g + 1 < 2 ^ 64 := by omega
    have left : u % width g > 0 → 1 ≤ u := by omega
    step_through [neighbours, h.columns, h.size, fits, h.bounds.1]
    simp +contextual only [if_true, if_false, and_true, implies_true, left]
  rw [runs.eq, returns_some]
  suffices ∀ v, v ≠ u → (v ∈ (_ : Array Nat) ↔ Near g u v) from
    ⟨fun v mem => if same : v = u then ⟨same ▸ inside, .inl same⟩ else
      have near := (this v same).1 mem; ⟨near.2.1, .inr near⟩, fun v near => (this v near.ne).2 near⟩
  intro v other
  simp only [near_iff inside, List.mem_toArray, List.mem_cons, List.not_mem_nil, or_false]
  clear runs
  refine or_congr ?_ (or_congr ?_ (or_congr ?_ ?_)) <;> split <;> omega

theorem may_flood_returns (h : Holds grid g) (inside : v < area g) :
    Returns (may_flood grid.cells[v]!) (· ↔ Open g (cellAt g v)) := by
  simp [may_flood, h.bytes inside, Open]

theorem may_step_returns (h : Holds grid g) (table : Table times (area g)) (floods : Floods g times)
    (left : u < area g) (right : v < area g) (small : t < 2 ^ 31) :
    Returns (may_step grid times u v (t + 1)) fun may =>
      Near g u v → (may ↔ (walker g).step t u v) := by
  have range := table.range right
  have dry : t + 1 < (times[v]! % 2 ^ 32).toNat ↔ ¬Flooded g (t + 1) (cellAt g v) := by
    rw [floods _ v right]; omega
  step_through [may_step, h.size, table.size, left, right, h.bytes, rank_eq range, dry, ne_eq,
    Tile.byte_eq, walker, Step]
  have : Near g u v → Adjacent (cellAt g u) (cellAt g v) := (·.2.2)
  clear dry; grind

end Holds

end Flood
