import Boardproof.Correct.Flood.Survey

/-! `check_shape` accepts exactly the rectangles, and a `Grid` gives back the rows that made it. -/

namespace Flood
open Machine Code.flood.grid

variable {rows : Rows} {cells : Array Nat} {columns count : Nat}

theorem check_shape_returns : Returns (check_shape rows.toList) fun
    | .ok (height, columns) => height = rows.size ∧ Rectangle rows columns
    | .error _ => ¬∃ g, Spells rows g ∧ Valid g := by
  suffices Returns (check_shape rows.toList) fun
      | .ok (height, columns) => height = rows.size ∧ Rectangle rows columns
      | .error _ => ∀ columns, ¬Rectangle rows columns by
    refine this.mono ?_
    rintro (_ | _) h
    · exact fun ⟨_, spells, valid⟩ => h _ (spells.rectangle valid)
    · exact h
  obtain rfl | tall := rows.size.eq_zero_or_pos.imp_left Array.eq_empty_of_size_eq_zero
  · exact ⟨_, rfl, fun _ h => Nat.lt_irrefl 0 h.shape.1⟩
  obtain ⟨top, isTop, mem⟩ : ∃ top, rows.toList.head? = some top ∧ top ∈ rows :=
    ⟨rows[0], by simp [List.head?_eq_getElem?], by simp⟩
  have first {columns} (h : Rectangle rows columns) : top.size = columns := h.even _ mem
  step_through [check_shape, isTop, Array.length_toList]
  refine ⟨fun empty _ h => by have := first h; have := h.shape.2.1; omega, fun _ =>
    returns_for_rows (fun row s => s.1 = none ∧ ∀ i (_ : i < rows.size), i < row →
      rows[i].size = top.size) ⟨rfl, nofun⟩ ?_ ?_⟩
  · rintro row _ inRows ⟨-, even⟩
    step_through []
    exact ⟨fun ragged _ h => ragged (first h ▸ h.row_size inRows), by grind⟩
  · rintro ⟨_, _⟩ ⟨rfl, even⟩
    step_through []
    refine ⟨fun large _ h => by have := first h ▸ h.shape.2.2; omega,
      fun _ => ⟨⟨tall, by omega, by omega⟩, fun _ mem => ?_⟩⟩
    obtain ⟨i, inRows, rfl⟩ := Array.mem_iff_getElem.1 mem
    exact even i inRows inRows

private theorem flatten_pieces :
    (Rust.pieces cells columns count).toArray.flatten = cells.extract 0 (count * columns) := by
  induction count with
  | zero => simp [Rust.pieces]
  | succ count ih =>
    unfold Rust.pieces at *
    rw [List.range_succ, List.map_append, ← List.append_toArray, Array.flatten_append, ih]
    simp [Nat.succ_mul]

private theorem pieces_flatten (even : ∀ cells ∈ rows, cells.size = columns) :
    rows.flatten.size = rows.size * columns ∧
      Rust.pieces rows.flatten columns rows.size = rows.toList := by
  obtain ⟨rows⟩ := rows
  induction rows with
  | nil => exact ⟨by simp, rfl⟩
  | cons top others ih =>
    obtain ⟨size, pieces⟩ := ih fun cells mem => even cells (by simp_all)
    obtain rfl : top.size = columns := even top (by simp)
    rw [show (Array.mk (top :: others)).flatten = top ++ (Array.mk others).flatten by
      apply Array.toList_inj.1; simp]
    generalize (Array.mk others).flatten = rest at *
    refine ⟨by simp [size, Nat.succ_mul, Nat.add_comm], ?_⟩
    simp only [Rust.pieces, List.size_toArray, List.length_cons, List.range_succ_eq_map,
      List.map_cons, List.map_map] at pieces ⊢
    refine congr (congrArg _ (by simp)) (.trans (List.map_congr_left fun i _ => ?_) pieces)
    simp [Nat.succ_mul, Array.extract_eq_empty_of_le]

/-- `grid` holds these rows, and knows where their `S` and `D` are. -/
structure Keeps (grid : Code.flood.grid.Grid) (rows : Rows) : Prop where
  size : grid.cells.size = rows.size * grid.width
  pieces : Rust.pieces grid.cells grid.width rows.size = rows.toList
  rectangle : Rectangle rows grid.width
  marked : Marked rows grid.start grid.destination

theorem Keeps.rows_eq {grid : Code.flood.grid.Grid} (h : Keeps grid rows) :
    grid.rows = some rows.toList := by
  simp [Grid.rows, Rust.slice.chunks_exact, div, h.rectangle.shape.2.1, h.size, h.pieces]

/-- What a constructor has to make of any rows. -/
def Built (rows : Rows) : Except Code.flood.error.GridError Code.flood.grid.Grid → Prop
  | .ok grid => Keeps grid rows ∧ ∃ g, Spells rows g ∧ Valid g
  | .error _ => ¬∃ g, Spells rows g ∧ Valid g

private theorem rowsOf_eq : rowsOf cells columns =
    (Rust.pieces cells (max columns 1) ((cells.size + max columns 1 - 1) / max columns 1)).toArray :=
  rfl

theorem from_cells_returns :
    Returns (Grid.from_cells cells columns) (Built (rowsOf cells columns)) := by
  have positive : 0 < max columns 1 := by omega
  have whole : (rowsOf cells columns).flatten = cells := by
    rw [rowsOf_eq, flatten_pieces]
    have := Nat.lt_div_mul_add (a := cells.size + max columns 1 - 1) positive
    exact Array.extract_eq_self_of_le (by omega)
  step_through [Grid.from_cells]
  refine ⟨positive, (check_shape_returns (rows := rowsOf cells columns)).mono ?_⟩
  rintro (_ | ⟨_, width⟩) shape <;> step_through []
  · exact shape
  refine (survey_validates shape.2).mono ?_
  rintro ⟨_ | _, _⟩ verdict <;> step_through []
  · exact not_valid_of_illegal verdict
  obtain ⟨g, spells, valid, -⟩ := Marked.valid verdict shape.2
  obtain ⟨size, pieces⟩ := whole ▸ pieces_flatten shape.2.even
  exact ⟨⟨size, pieces, shape.2, verdict⟩, g, spells, valid⟩

/-- The closure `AsRef::as_ref`, on each row. -/
theorem map_as_ref : Rust.Iterator.map rows.toList (fun row => pure row) = some rows.toList := by
  rw [Rust.Iterator.map, List.mapM_pure]
  exact congrArg some (List.map_id _)

theorem new_returns : Returns (Grid.new rows) (Built rows) := by
  step_through [Grid.new, map_as_ref]
  refine check_shape_returns.mono ?_
  rintro (_ | ⟨_, columns⟩) shape <;> step_through []
  · exact shape
  obtain ⟨rfl, rectangle⟩ := shape
  have bounds := rectangle.shape.bounds
  obtain ⟨size, pieces⟩ := pieces_flatten rectangle.even
  have same : rowsOf rows.flatten columns = rows := by
    rw [rowsOf_eq, Nat.max_eq_left bounds.2.1, size, Nat.add_sub_assoc bounds.2.1, Nat.add_comm,
      Nat.add_mul_div_right _ _ bounds.2.1, Nat.div_eq_of_lt (by omega), Nat.zero_add, pieces]
  refine ⟨by omega, by omega, returns_for (fun done cells => cells = done.toArray.flatten)
    (by simp) ?_ ?_⟩
  · rintro done row _ _ - rfl
    step_through []
    apply Array.toList_inj.1; simp
  · rintro _ rfl
    exact (from_cells_returns (cells := rows.flatten)).mono fun _ built => same ▸ built

end Flood
