import Boardproof.Correct.Flood.Route

/-! `src/flood/audit.rs` accepts exactly the evidence that is `Certified`. -/

namespace Flood

open Machine Graph Code.flood.audit Code.flood.evidence

variable {grid : Code.flood.grid.Grid} {g : Grid} {times labels pair : Array Int} {v : Nat}

private theorem due_time_returns (h : Holds grid g) (table : Table times (area g))
    (inside : v < area g) :
    Returns (due_time grid times v) fun due => (times[v]! % 2 ^ 32).toNat = due ↔ Due g times v := by
  have range := table.range inside
  step_through [due_time, h.size, inside, rank_eq (label := -1) (by omega), Due]
  have spring : grid.cells[v]! = WATER ↔ tile g (cellAt g v) = .water := by simp [h.bytes inside]
  simp +contextual only [spring, true_or, false_or, iff_true]
  refine ⟨fun _ => ⟨by omega, fun all => by have := all 0; omega⟩, fun _ => ⟨by omega,
    (h.may_flood_returns inside).mono fun may isOpen => ?_⟩⟩
  simp +contextual only [isOpen, true_and, false_and, iff_false]
  refine ⟨fun _ => (h.neighbours_returns inside).mono fun around ⟨only, all⟩ => ?_,
    fun _ => ⟨by omega, by omega, fun all => by have := all times[v]!.toNat; omega⟩⟩
  refine returns_for_items (fun seen (earliest : Nat) =>
    (∀ u ∈ seen, 0 ≤ times[u]! → earliest ≤ times[u]!) ∧
    (earliest = 2 ^ 32 - 2 ∨ earliest < 2 ^ 31 ∧ ∃ u ∈ around, times[u]! = earliest))
    ⟨nofun, .inl rfl⟩ (fun seen u earliest mem ⟨below, among⟩ => ?_) fun earliest ⟨below, among⟩ => ?_
  · have range := table.range (only u mem).1
    step_through [table.size, (only u mem).1, rank_eq range, List.forall_mem_append,
      List.forall_mem_singleton]
    refine ⟨⟨fun w mem _ => by have := below w mem; omega, by omega⟩, ?_⟩
    by_cases less : (times[u]! % 2 ^ 32).toNat < earliest
    · exact .inr ⟨by omega, u, mem, by omega⟩
    · rwa [Nat.min_eq_left (by omega)]
  replace below u (mem : u ∈ around) := below u (Array.mem_toList_iff.2 mem)
  refine ⟨by omega, fun same t => ⟨fun _ => ?_, fun ⟨u, near, _⟩ => ?_⟩, fun due => ?_⟩
  · obtain ⟨_, u, mem, _⟩ := among.resolve_left (by omega)
    exact ⟨u, (only u mem).2.resolve_left (by rintro rfl; omega), by omega⟩
  · have := below u (all u near); have := table.range near.2.1; omega
  have high : 0 ≤ times[v]! → earliest < times[v]! := fun _ => by
    obtain ⟨u, near, _⟩ := (due times[v]!.toNat).1 (by omega)
    have := below u (all u near); omega
  obtain _ | ⟨_, u, mem, _⟩ := among
  · omega
  have := (due (earliest + 1)).2 ⟨u, (only u mem).2.resolve_left (by rintro rfl; omega), by omega⟩
  omega

private theorem check_times_decides (h : Holds grid g) (table : Table times (area g)) :
    Decides (check_times grid times) (Floods g times) := by
  step_through [Decides, check_times, h.valid.floods_iff, ← table.size]
  refine returns_checks_at (Due g times) (fun v inside => ?_)
    (fun _ fault => by step_through []; exact fault) fun all => by step_through []; exact all
  rw [table.size] at inside
  step_through [rank_eq (table.range inside), h.place_eq inside]
  exact (due_time_returns h table inside).mono fun _ due =>
    ⟨mt due.2, fun same => due.1 (Decidable.not_not.1 same)⟩

private theorem check_labels_decides (h : Holds grid g) (wet : Table times (area g))
    (floods : Floods g times) (table : Table labels (area g)) :
    Decides (check_labels grid times labels) (∀ u < area g, (walker g).NotUndercut labels u) := by
  step_through [Decides, check_labels, ← table.size]
  refine returns_checks_at ((walker g).NotUndercut labels) (fun u inside => ?_)
    (fun _ fault => by step_through []; exact fault) fun all => by step_through []; exact all
  rw [table.size] at inside
  have range := table.range inside
  step_through [← Array.forIn_toList, rank_eq range]
  refine ⟨fun _ _ _ _ => by omega, fun _ => ?_⟩
  obtain ⟨k, label⟩ : ∃ k : Nat, labels[u]! = k := ⟨labels[u]!.toNat, by omega⟩
  have second : (labels[u]! % 2 ^ 32).toNat = k := by omega
  rw [second]
  refine ⟨by omega, (h.neighbours_returns inside).mono fun around ⟨only, all⟩ =>
    returns_checks (fun v => (walker g).step k u v → 0 ≤ labels[v]! ∧ labels[v]! ≤ k + 1)
      (fun v mem => ?_) (fun _ v _ fault => ?_) fun holds => ?_⟩
  · obtain ⟨next, beside⟩ := only v (Array.mem_toList_iff.1 mem)
    have := table.range next
    step_through [table.size, next, rank_eq this, h.place_eq inside, h.place_eq next, false_imp_iff,
      not_false_eq_true, true_imp_iff]
    refine ⟨fun _ => (h.may_step_returns wet floods inside next (by omega)).mono fun may right => ?_,
      fun _ _ => by omega⟩
    rw [right (beside.resolve_left (by rintro rfl; omega))]
    exact ⟨fun step holds => by have := holds step; omega, fun no step => (no step).elim⟩
  · step_through []
    exact fun holds => fault (holds k v label)
  · step_through []
    intro j v same step
    obtain rfl : j = k := by omega
    exact holds v (Array.mem_toList_iff.2 (all v step.1)) step

private theorem two_entries (two : pair.size = 2) : ∃ row column, pair = #[row, column] :=
  match pair, two with
  | ⟨[row, column]⟩, _ => ⟨row, column, rfl⟩

private theorem names_returns (h : Holds grid g) (two : pair.size = 2) (inside : v < area g) :
    Returns (names grid pair v) (· ↔ pair = pairOf g v) := by
  obtain ⟨row, column, rfl⟩ := two_entries two
  step_through [names, h.place_eq inside]
  simp +contextual [pairOf]

private theorem cell_at_returns (h : Holds grid g) (two : pair.size = 2) :
    Returns (cell_at grid pair) fun found => ∀ v, found = some v ↔ v < area g ∧ pair = pairOf g v := by
  obtain ⟨row, column, rfl⟩ := two_entries two
  have bounds := h.valid.bounds
  have height : area g / width g = g.size := Nat.mul_div_cancel _ bounds.2.1
  step_through [cell_at, Code.flood.grid.Grid.height, h.size, h.columns, height,
    show #[row, column][0]! = row from rfl, show #[row, column][1]! = column from rfl, two]
  by_cases onGrid : 0 ≤ row ∧ row < g.size ∧ 0 ≤ column ∧ column < width g
  · have inside := @placeOf_lt g (row.toNat, column.toNat) (by omega) (by omega)
    have same : #[row, column] = pairOf g (placeOf g (row.toNat, column.toNat)) := by
      rw [pairOf, cellAt_placeOf (by omega)]; simp; omega
    have found v : some (placeOf g (row.toNat, column.toNat)) = some v ↔
        v < area g ∧ #[row, column] = pairOf g v := by
      rw [same, pairOf_injective.eq_iff]; grind
    simp only [h.index_eq inside, returns_some, ← found]
    simp; omega
  · have none v : ¬(v < area g ∧ #[row, column] = pairOf g v) := fun ⟨inside, same⟩ => by
      have := cellAt_lt inside
      simp only [pairOf, Array.mk.injEq, List.cons.injEq] at same
      omega
    simp only [none]
    simp; grind

private theorem check_route_decides (h : Holds grid g) (wet : Table times (area g))
    (floods : Floods g times) {route : Array (Array Int)} (pairs : ∀ pair ∈ route, pair.size = 2)
    (short : route.size ≤ 2 ^ 31) :
    Decides (check_route grid times route (placeOf g grid.start) (placeOf g grid.destination))
      (route.size ≠ 0 → (walker g).Route (pairOf g) (placeOf g grid.destination) route) := by
  have two i (lt : i < route.size) : route[i]!.size = 2 := pairs _ (by simp [lt])
  step_through [Decides, check_route, h.place_eq h.start_lt, h.place_eq h.goal_lt]
  refine ⟨fun empty long => (long empty).elim, fun long => ⟨by omega, by omega, by omega,
    (names_returns h (two 0 (by omega)) h.start_lt).mono fun _ first =>
    ⟨fun no legal => ?_, fun starts =>
    (names_returns h (two _ (by omega)) h.goal_lt).mono fun _ last =>
      ⟨fun no legal => no (last.2 (legal long).last), fun ends => ?_⟩⟩⟩⟩
  · obtain ⟨v, start, same⟩ := (legal long).first
    exact no (first.2 (h.starts.1 start ▸ same))
  replace first := first.1 (Decidable.not_not.1 starts)
  refine returns_for_range (fun next (result, u) => result = none ∧ u < area g ∧
    route[next - 1]! = pairOf g u ∧
    ∀ i < next - 1, (walker g).Move (pairOf g) i route[i]! route[i + 1]!)
    (by omega) ⟨rfl, h.start_lt, first, nofun⟩ ?_ ?_
  · rintro (_ | i) ⟨_, u⟩ _ lt ⟨-, inside, here, moves⟩
    · omega
    rw [Nat.add_sub_cancel] at here moves
    step_through [lt]
    refine (cell_at_returns h (two _ lt)).mono fun found names => ?_
    have illegal (stuck : ∀ v, found = some v → ¬(walker g).step i u v) :
        ¬(route.size ≠ 0 → (walker g).Route (pairOf g) (placeOf g grid.destination) route) := by
      intro legal
      obtain ⟨_, v, same, there, step⟩ := (legal long).moves i lt
      obtain rfl := pairOf_injective (same.symm.trans here)
      exact stuck v ((names v).2 ⟨step.1.2.1, there⟩) step
    obtain _ | v := found <;>
      step_through [lt, Nat.add_sub_cancel, Nat.le_add_left, Nat.lt_of_succ_lt lt]
    · exact illegal nofun
    obtain ⟨next, there⟩ := (names v).1 rfl
    simp only [Option.some.injEq, forall_eq'] at illegal
    refine ⟨fun other => (h.neighbours_returns inside).mono fun around ⟨only, all⟩ =>
      ⟨fun mem => ⟨by omega, ?_⟩, fun far => illegal fun step => far (by simpa using all v step.1)⟩,
      fun same => illegal fun step => same step.1.ne⟩
    refine (h.may_step_returns wet floods inside next (by omega)).mono fun may right => ?_
    rw [right ((only v (by simpa using mem)).2.resolve_left other)]
    exact ⟨fun step =>
      ⟨next, there, Nat.forall_lt_succ_right.2 ⟨moves, u, v, here, there, step⟩⟩, illegal⟩
  · rintro ⟨_, _⟩ ⟨rfl, -, -, moves⟩
    step_through []
    exact fun _ => ⟨⟨_, h.starts.2 rfl, first⟩, last.1 (Decidable.not_not.1 ends),
      fun i _ => moves i (by omega)⟩

variable {evidence : Evidence}

private theorem audit_decides (h : Holds grid g) (answer : Int)
    (small : ∀ label ∈ evidence.labels, label < 2 ^ 31)
    (early : ∀ time ∈ evidence.flood_times, time < 2 ^ 31)
    (pairs : ∀ pair ∈ evidence.route, pair.size = 2) :
    Decides (audit grid answer evidence) (Certified grid g evidence answer) := by
  obtain ⟨route, labels, times⟩ := evidence
  step_through [Decides, audit, h.index_eq h.start_lt, h.index_eq h.goal_lt, h.size, Certified]
  refine (check_table_decides small).cases (fun _ fault => ?_) fun table => ?_
  · step_through []
    exact fun ⟨_, _, all⟩ => fault (.of_small all.size all.low small)
  step_through [h.size]
  refine (check_table_decides early).cases (fun _ fault => ?_) fun wet => ?_ <;> step_through []
  · exact (fault ·.1)
  refine (check_times_decides h wet).cases (fun _ fault => ?_) fun floods => ?_
  · step_through []
    exact (fault ·.2.1)
  step_through [table.size, h.start_lt, wet, floods]
  refine ⟨fun fault all => fault (all.starts _ (h.starts.2 rfl)), fun start =>
    (check_labels_decides h wet floods table).cases (fun _ fault => ?_) fun steps => ?_⟩
  · step_through []
    exact (fault ·.steps)
  step_through [table.size, h.goal_lt]
  have range := table.range h.goal_lt
  refine (check_answer_decides range).cases (fun _ fault => ?_) fun ⟨label, length⟩ => ?_ <;>
    step_through []
  · exact fun all => fault ⟨all.label, all.takes.1⟩
  refine (check_route_decides h wet floods pairs (by dsimp only at *; omega)).mono fun _ passes =>
    passes.trans ⟨fun legal =>
      ⟨table.size, fun _ inside => (table.range inside).1, ?_, steps, label, length, legal⟩,
      (·.takes.2)⟩
  exact fun v isStart => h.starts.1 isStart ▸ Decidable.not_not.1 start

private theorem Certified.sound {answer : Int} (h : Holds grid g)
    (certified : Certified grid g evidence answer) : Answer g answer :=
  h.valid.answer h.goal (certified.2.2.sound pairOf_injective)

theorem audit_sound (h : Holds grid g) (answer : Int)
    (small : ∀ label ∈ evidence.labels, label < 2 ^ 31)
    (early : ∀ time ∈ evidence.flood_times, time < 2 ^ 31)
    (pairs : ∀ pair ∈ evidence.route, pair.size = 2) :
    Returns (audit grid answer evidence) fun verdict => verdict = .ok () → Answer g answer :=
  (audit_decides h answer small early pairs).mono fun _ passes ok => (passes.1 (ok ▸ rfl)).sound h

theorem audit_complete (h : Holds grid g) {answer : Int} (right : Answer g answer) :
    Returns (Evidence.of grid) fun evidence => audit grid answer evidence = some (.ok ()) := by
  refine (of_certified h).mono fun _ ⟨table, _, certified⟩ =>
    (audit_decides h answer table.small certified.1.small fun _ mem => ?_).passes
      (IsAnswer.unique (certified.sound h) right ▸ certified)
  obtain ⟨_, _, rfl⟩ := certified.2.2.takes.named mem
  rfl

end Flood
