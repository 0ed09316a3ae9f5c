import Boardproof.Correct.Snakes.Moves

/-! `src/snakes/evidence.rs` finds every square's distance, and a shortest route. -/

namespace Code.snakes.evidence

open Machine Snakes Graph moves

/-- Each labelled place but the start remembers where it was reached from. -/
private def Traced (G : Graph) (labels : Array Int) (cameFrom : Array Nat) : Prop :=
  cameFrom.size = G.size ∧ ∀ v < G.size, ∀ k : Nat, labels[v]! = k + 1 →
    cameFrom[v]! < G.size ∧ labels[cameFrom[v]!]! = k ∧ G.step k cameFrom[v]! v

variable {board : board.Board} (valid : Valid board.rows)

private theorem search_returns : Returns (search board) fun (labels, cameFrom) =>
    (valid.graph 1).Distances labels ∧ Traced (valid.graph 1) labels cameFrom := by
  have := valid.goal_bounds
  have places : (valid.graph 1).size = goal board.rows := rfl
  step_through [search, goal_eq valid, Array.size_replicate]
  refine (of_returns valid).mono fun moves lists => ⟨by omega, by omega, by omega, returns_forever
    (fun (labels, cameFrom, queue) => (valid.graph 1).Search labels queue ∧
      Traced (valid.graph 1) labels cameFrom)
    (fun (labels, _, queue) => work labels queue)
    ⟨.single (G := valid.graph 1) (u := 0) fun _ => Nat.add_eq_right, by simp [places], by grind⟩ ?_⟩
  rintro ⟨labels, cameFrom, _ | ⟨u, queue⟩⟩ ⟨search, traced⟩ <;>
    step_through [List.head?_nil, List.head?_cons, List.tail_cons]
  · exact ⟨search.distances, traced⟩
  obtain ⟨k, label, inside, small, scan⟩ := search.pop
  rw [label, search.size]
  refine ⟨inside, by omega, (after_returns valid lists inside).mono fun ends leads => returns_for_items
    (fun tried (now, cameFrom, rest) =>
      (valid.graph 1).Scan u k (work labels (u :: queue)) tried now rest ∧
      Traced (valid.graph 1) now cameFrom) ⟨scan, traced⟩ ?_ fun _ ⟨scan, traced⟩ => ?_⟩
  · rintro tried v ⟨now, cameFrom, rest⟩ mem ⟨scan, size, traced⟩
    have step := (leads k v).1 mem
    have next := (valid.graph 1).step_lt step
    step_through [scan.size, size, next]
    refine ⟨fun fresh => ⟨scan.visit step fresh, by simp [size], fun w lt j => ?_⟩,
      fun old => ⟨scan.skip fun _ => old, size, traced⟩⟩
    have := traced w lt j; have := scan.label
    simp only [stored (scan.size ▸ next), stored (size ▸ next)]
    clear traced leads; grind
  · have ⟨search, less⟩ := scan.finish fun v step => Array.mem_toList_iff.2 ((leads k v).2 step)
    exact ⟨⟨search, traced⟩, less⟩

private theorem walk_back_returns {G : Graph} {labels : Array Int} {cameFrom : Array Nat}
    (distances : G.Distances labels) (traced : Traced G labels cameFrom)
    (bounds : 4 ≤ G.size ∧ G.size ≤ 2 ^ 24) :
    Returns (walk_back labels cameFrom) (G.Takes (· + 1) (G.size - 1) labels[G.size - 1]!) := by
  have last : G.size - 1 < G.size := by omega
  have := distances.range last
  step_through [walk_back, distances.size]
  refine ⟨by omega, last, by omega, by omega, by omega, by omega, returns_forever
    (fun (v, route) => G.Back (· + 1) (G.size - 1) labels v route) (labels[·.1]!.toNat)
    (distances.back last) ?_⟩
  rintro ⟨v, route⟩ (back : G.Back ..)
  step_through [distances.size, traced.1, back.inside]
  refine ⟨fun _ => ?_, back.finish distances⟩
  obtain ⟨k, label⟩ : ∃ k : Nat, labels[v]! = k + 1 := ⟨labels[v]!.toNat - 1, by omega⟩
  obtain ⟨inside, lower, step⟩ := traced.2 v back.inside k label
  have := back.within
  rw [lower, Int.toNat_natCast]
  exact ⟨inside, by omega, by omega, by omega, back.step inside lower label step, by omega⟩

theorem shortest_route_returns (valid : Valid board.rows) : Returns board.shortest_route fun route =>
    IsShortest (Route board.rows) route ∧ Answer board.rows (route.elim (-1) (·.size - 1)) := by
  have bounds := valid.goal_bounds
  step_through [snakes.board.Board.shortest_route, shortest_route]
  refine (search_returns valid).mono fun _ ⟨distances, traced⟩ =>
    (walk_back_returns distances traced bounds).mono fun route takes =>
    ⟨distances.shortest (fun _ _ => Nat.add_right_cancel) valid.route_iff takes, ?_⟩
  exact takes.moves ▸ valid.answer (distances.isAnswer (Nat.sub_lt (by omega : 0 < goal _) Nat.one_pos))

/-- A square's number, as a certificate holds it. -/
def numberOf (v : Nat) : Int := (v + 1 : Nat)

theorem of_certifies : Returns (Evidence.of board) fun evidence =>
    Table evidence.labels (goal board.rows) ∧ ∃ answer,
      (valid.graph 1).Certifies numberOf (goal board.rows - 1)
        evidence.labels evidence.route answer := by
  have bounds := valid.goal_bounds
  have places : (valid.graph 1).size = goal board.rows := rfl
  step_through [Evidence.of]
  refine (search_returns valid).mono fun _ ⟨distances, traced⟩ =>
    (walk_back_returns distances traced bounds).mono fun route takes => ?_
  have := distances.range (v := (valid.graph 1).size - 1) (by omega)
  have := takes.1
  refine ⟨by omega, returns_pushes Int.ofNat (fun _ mem _ => ?_)
    ⟨distances.table bounds.2, _, distances.certifies (takes.map Int.ofNat)⟩⟩
  obtain ⟨v, _, rfl⟩ := takes.named mem
  step_through []
  omega

end Code.snakes.evidence
