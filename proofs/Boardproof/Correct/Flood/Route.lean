import Boardproof.Correct.Flood.Moves

/-! `src/flood/evidence.rs` finds the flood times, every cell's distance, and a shortest route. -/

namespace Flood

open Machine Graph Code.flood.evidence

variable {grid : Code.flood.grid.Grid} {g : Grid}

private theorem springs_returns {cells : Array Nat} (small : cells.size ≤ 2 ^ 24) :
    Returns (springs cells) fun found => ∀ v, v ∈ found ↔ cells.getD v STONE = WATER := by
  have inside v (wet : cells.getD v STONE = WATER) : v < cells.size := by grind
  step_through [springs]
  refine returns_for_range
    (fun word found => ∀ v, v ∈ found ↔ v < word * 64 ∧ cells.getD v STONE = WATER)
    (by omega) (by simp) (fun word found _ _ before => ?_)
    fun _ all v => (all v).trans (and_iff_right_of_imp fun wet => by have := inside v wet; omega)
  step_through []
  refine ⟨by omega, (classify_from_returns (by omega) (by omega) (by omega)).mono ?_⟩
  rintro ⟨_, water, _⟩ classified
  have wet i := (classified i).2.1
  dsimp only at wet
  refine returns_forever (fun (found, unread) => (∀ i, unread.bit i → water.bit i) ∧
    ∀ v, v ∈ found ↔ cells.getD v STONE = WATER ∧
      (v < word * 64 ∨ v < word * 64 + 64 ∧ ¬unread.bit (v - word * 64)))
    (·.2.toNat) ⟨fun _ => id, fun v => ?_⟩ ?_
  · rw [before, wet]
    by_cases low : v < word * 64
    · simp only [low, true_and, true_or, and_true]
    · rw [Nat.add_sub_cancel' (by omega)]; omega
  rintro ⟨found, unread⟩ ⟨among, listed⟩
  refine returns_bind.2 (pop_lowest_returns ?_ fun bit rest set cleared fewer => ?_)
  · rintro rfl
    step_through [listed, bit_zero, not_false_eq_true]
    omega
  obtain ⟨_, spring⟩ := (wet bit).1 (among bit set)
  step_through [Array.mem_push, listed, cleared]
  refine ⟨by omega, by omega, by omega, ⟨fun i h => among i h.1, fun v => ?_⟩, fewer⟩
  by_cases same : v = word * 64 + bit
  · simp only [same, spring, Nat.add_sub_cancel_left]; simp; omega
  · by_cases low : v < word * 64
    · simp only [same, low, true_or, or_false]
    · simp only [same, or_false, ne_eq, show ¬v - word * 64 = bit by omega, not_false_eq_true, and_true]

private theorem distances_returns (h : Holds grid g) {G : Graph} {sources : Array Nat}
    {times : Option (Array Int)} (places : G.size = area g) (starts : ∀ v, v ∈ sources ↔ G.start v)
    (near : ∀ {k u v}, G.step k u v → Near g u v)
    (moves : ∀ k < area g, ∀ u < area g, ∀ v < area g,
      Returns (may_move grid times u v (k + 1)) fun may => Near g u v → (may ↔ G.step k u v)) :
    Returns (distances grid sources times) G.Distances := by
  have := h.bounds
  step_through [distances, h.size]
  refine ⟨by omega, returns_for_items (fun seen (labels, queue) => queue = seen ∧ labels.size = G.size ∧
    ∀ v < G.size, labels[v]! = if v ∈ seen then 0 else -1) (by simp +contextual [places]) ?_ ?_⟩
  · rintro seen v ⟨labels, _⟩ mem ⟨rfl, size, blank⟩
    have inside := size ▸ G.start_lt ((starts v).1 mem)
    step_through [Array.size_setIfInBounds, stored inside]
    exact ⟨inside, size, fun w lt => by simp [blank w lt]; grind⟩
  rintro ⟨labels, _⟩ ⟨rfl, size, blank⟩
  refine returns_forever (fun (labels, queue) => G.Search labels queue)
    (fun (labels, queue) => work labels queue) (.many size (by simpa using starts) blank) ?_
  rintro ⟨labels, _ | ⟨u, queue⟩⟩ (search : G.Search ..) <;>
    step_through [List.head?_nil, List.head?_cons, List.tail_cons]
  · exact search.distances
  obtain ⟨k, label, inside, small, scan⟩ := search.pop
  rw [label, search.size]
  rw [places] at inside small ⊢
  refine ⟨inside, by omega, (h.neighbours_returns inside).mono fun around ⟨only, all⟩ =>
    returns_for_items (fun tried (now, rest) => G.Scan u k (work labels (u :: queue)) tried now rest)
      scan ?_ fun _ scan => scan.finish fun v step => Array.mem_toList_iff.2 (all v (near step))⟩
  rintro tried v ⟨now, rest⟩ mem (scan : G.Scan ..)
  obtain ⟨next, beside⟩ := only v mem
  step_through [scan.size, places, next, false_imp_iff, not_false_eq_true, true_imp_iff]
  refine ⟨fun fresh => (moves k small u inside v next).mono fun may right => ?_,
    fun old => scan.skip fun _ => old⟩
  replace right := right (beside.resolve_left fun same => by have := same ▸ scan.label; omega)
  exact ⟨fun yes => ⟨by omega, scan.visit (right.1 yes) fresh⟩,
    fun no => scan.skip fun step => (no (right.2 step)).elim⟩

private theorem search_returns (h : Holds grid g) : Returns (search grid) fun (times, labels) =>
    (water g).Distances times ∧ (walker g).Distances labels := by
  have bounds := h.bounds; have := h.start_lt
  step_through [search, h.index_eq h.start_lt]
  refine (springs_returns (h.size ▸ bounds.2.2)).mono fun found listed =>
    (distances_returns h (G := water g) rfl (fun v => ?_) And.left fun k _ u _ v inside => ?_).mono
    fun times flood => ⟨by omega, (distances_returns h (G := walker g) rfl (by simp [h.starts]) And.left
      fun k _ u left v right => ?_).mono fun _ => And.intro flood⟩
  · by_cases inside : v < area g
    · have := h.bytes inside
      simp only [listed, water, inside, true_and, ← Tile.byte_eq.2.2.2.2, ← this]
      simp [h.size, inside]
    · simp [listed, water, h.size, inside]
  · step_through [may_move, h.size, inside]
    exact (h.may_flood_returns inside).mono fun _ may near => may.trans (and_iff_right near).symm
  · step_through [may_move]
    exact ⟨by omega, h.may_step_returns (flood.table bounds.2.2) (h.valid.floods flood) left right
      (by omega)⟩

private theorem walk_back_returns (h : Holds grid g) {labels : Array Int}
    (distances : (walker g).Distances labels) : Returns (walk_back grid labels)
      ((walker g).Takes id (placeOf g grid.destination) labels[placeOf g grid.destination]!) := by
  have := h.bounds; have last := h.goal_lt
  have places : (walker g).size = area g := rfl
  have := distances.range last
  step_through [walk_back, h.index_eq last, distances.size, places]
  refine ⟨last, by omega, by omega, by omega, by omega, returns_forever
    (fun (v, route) => (walker g).Back id (placeOf g grid.destination) labels v route)
    (labels[·.1]!.toNat) (distances.back last) ?_⟩
  rintro ⟨v, route⟩ (back : (walker g).Back ..)
  have inside : v < area g := back.inside
  step_through [distances.size, places, inside]
  refine ⟨fun _ => ?_, back.finish distances⟩
  obtain ⟨k, label⟩ : ∃ k : Nat, labels[v]! = k + 1 := ⟨labels[v]!.toNat - 1, by omega⟩
  obtain ⟨first, _, lower, step⟩ := distances.before inside label
  have := distances.range inside; have := back.within
  rw [label, Int.add_sub_cancel, Int.toNat_natCast]
  refine ⟨by omega, (h.neighbours_returns inside).mono fun around ⟨only, all⟩ => returns_for_items
    (fun seen u => u = area g ∧ first ∉ seen ∨ u < area g ∧ u ∈ around ∧ labels[u]! = k)
    (.inl ⟨rfl, nofun⟩) (fun seen w u mem found => ?_) fun u found => ?_⟩
  · have := (only w mem).1
    step_through [distances.size, places]
    clear only all; grind
  obtain ⟨lt, mem, same⟩ := found.resolve_left (·.2 (Array.mem_toList_iff.2 (all _ step.1.symm)))
  have near := ((only u mem).2.resolve_left (by rintro rfl; omega)).symm
  refine ⟨by omega, by omega, by omega,
    back.step lt same label ⟨near, ?_, near.2.2, step.2.2.2⟩, by omega⟩
  -- `D` has the goal's label, which is higher.
  intro isGoal
  have := (h.valid.only h.goal (by decide) u).1 ⟨lt, isGoal⟩ ▸ back.size
  omega

theorem shortest_route_returns (h : Holds grid g) : Returns grid.shortest_route fun route =>
    IsShortest (Route g) route ∧ Answer g (route.elim (-1) (·.size - 1)) := by
  have bounds := h.bounds
  step_through [Code.flood.grid.Grid.shortest_route, shortest_route]
  refine (search_returns h).mono fun _ ⟨_, distances⟩ =>
    (walk_back_returns h distances).mono fun route takes => ?_
  have := (distances.table bounds.2.2).range h.goal_lt; have := takes.1
  replace takes := takes.map (cellAt g)
  refine ⟨by omega, returns_pushes (cellAt g) (fun _ _ _ => ?_)
    ⟨distances.shortest cellAt_injective (h.valid.route_iff h.goal) takes, ?_⟩⟩
  · step_through [h.columns, bounds.1, cellAt]
  · exact takes.moves ▸ h.valid.answer h.goal (distances.isAnswer h.goal_lt)

/-- What an audit has to establish. -/
def Certified (grid : Code.flood.grid.Grid) (g : Grid) (evidence : Evidence) (answer : Int) : Prop :=
  Table evidence.flood_times (area g) ∧ Floods g evidence.flood_times ∧
    (walker g).Certifies (pairOf g) (placeOf g grid.destination) evidence.labels evidence.route answer

theorem of_certified (h : Holds grid g) : Returns (Evidence.of grid) fun evidence =>
    Table evidence.labels (area g) ∧ ∃ answer, Certified grid g evidence answer := by
  have small := h.bounds.2.2
  step_through [Evidence.of]
  refine (search_returns h).mono fun _ ⟨flood, distances⟩ =>
    (walk_back_returns h distances).mono fun route takes => ?_
  have := (distances.table small).range h.goal_lt; have := takes.1
  refine ⟨by omega, returns_pushes (pairOf g) (fun _ mem _ => ?_) ⟨distances.table small, _,
    flood.table small, h.valid.floods flood, distances.certifies (takes.map (pairOf g))⟩⟩
  obtain ⟨v, inside, rfl⟩ := takes.named mem
  step_through [id, h.place_eq inside]

end Flood
