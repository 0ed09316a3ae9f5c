import Boardproof.Correct.Snakes.Route

/-! `src/snakes/audit.rs` accepts exactly the evidence that `Certifies` the answer. -/

namespace Code.snakes.audit

open Machine Snakes Graph moves snakes.evidence

variable {board : board.Board} (valid : Valid board.rows) {moves : Moves}

private theorem check_labels_decides {labels : Array Int} (lists : moves.Of board.rows)
    (table : Table labels (goal board.rows)) :
    Decides (check_labels moves labels)
      (∀ u < goal board.rows, (valid.graph 1).NotUndercut labels u) := by
  have := valid.goal_bounds
  step_through [Decides, check_labels, ← table.size]
  refine returns_checks_at ((valid.graph 1).NotUndercut labels) (fun u inside => ?_)
    (fun _ fault => by step_through []; exact fault) fun all => by step_through []; exact all
  rw [table.size] at inside
  have range := table.range inside
  step_through [← Array.forIn_toList]
  refine ⟨fun _ _ _ _ => by omega, fun _ => (after_returns valid lists inside).mono fun ends leads =>
    returns_checks (fun v => 0 ≤ labels[v]! ∧ labels[v]! ≤ labels[u]! + 1) (fun v mem => ?_)
      (fun _ v mem fault => ?_) fun all => ?_⟩
  · have next : v < goal board.rows :=
      (valid.graph 1).step_lt ((leads 0 v).1 (Array.mem_toList_iff.1 mem))
    have := table.range next
    step_through [rank_eq range, rank_eq this, table.size]
    omega
  · step_through []
    intro holds
    have := holds labels[u]!.toNat v (by omega) ((leads _ v).1 (Array.mem_toList_iff.1 mem))
    omega
  · step_through []
    exact fun k v label step => label ▸ all v (Array.mem_toList_iff.2 ((leads k v).2 step))

private theorem numberOf_injective : numberOf.Injective := fun _ _ => by unfold numberOf; omega

private theorem check_route_decides {route : Array Int} (lists : moves.Of board.rows) :
    Decides (check_route moves route (goal board.rows))
      (route.size ≠ 0 → (valid.graph 1).Route numberOf (goal board.rows - 1) route) := by
  have := valid.goal_bounds
  have number v : numberOf v = v + 1 := rfl
  step_through [Decides, check_route]
  refine ⟨fun empty long => (long empty).elim, fun long => ⟨by omega, by omega, by omega,
    fun _ h => ?_, fun _ => ⟨fun _ h => ?_, fun _ => ?_⟩⟩⟩
  · obtain ⟨v, (_ : v + 1 = 1), first⟩ := (h long).first
    rw [number] at first; omega
  · have last := (h long).last
    rw [number] at last; omega
  refine returns_for_range (fun next s => s.1 = none ∧
    (∃ u < goal board.rows, route[next - 1]! = numberOf u) ∧
    ∀ i < next - 1, (valid.graph 1).Move numberOf i route[i]! route[i + 1]!) (by omega)
    ⟨rfl, ⟨0, by omega, by rw [number, Nat.sub_self]; omega⟩, nofun⟩ ?_ ?_
  · rintro (_ | i) _ _ lt ⟨-, ⟨u, inside, here⟩, moves⟩
    · omega
    rw [Nat.add_sub_cancel] at here moves
    step_through [Nat.add_sub_cancel, show route[i]!.toNat - 1 = u by rw [here, number]; omega]
    have := number u
    refine ⟨by omega, by omega, lt, by omega, by omega,
      (after_returns valid lists inside).mono fun ends leads =>
      (returns_any (route[i + 1]! = numberOf ·) fun v mem => ?_).mono fun _ found =>
      ⟨fun no h => ?_, fun yes => ?_⟩⟩
    · have : v < goal board.rows :=
        (valid.graph 1).step_lt ((leads 0 v).1 (Array.mem_toList_iff.1 mem))
      step_through [number]
      omega
    · obtain ⟨_, v, same, there, step⟩ := (h long).moves i lt
      obtain rfl := numberOf_injective (same.symm.trans here)
      exact no (found.2 ⟨v, Array.mem_toList_iff.2 ((leads i v).2 step), there⟩)
    · obtain ⟨v, mem, there⟩ := found.1 (Decidable.not_not.1 yes)
      have step := (leads i v).1 (Array.mem_toList_iff.1 mem)
      exact ⟨⟨v, (valid.graph 1).step_lt step, there⟩,
        Nat.forall_lt_succ_right.2 ⟨moves, u, v, here, there, step⟩⟩
  · rintro ⟨_, _⟩ ⟨rfl, -, moves⟩
    step_through []
    exact fun _ => ⟨⟨0, rfl, by rw [number]; omega⟩, by rw [number]; omega,
      fun i _ => moves i (by omega)⟩

private theorem audit_decides (valid : Valid board.rows) (answer : Int) {evidence : Evidence}
    (small : ∀ label ∈ evidence.labels, label < 2 ^ 31) : Decides (audit board answer evidence)
      ((valid.graph 1).Certifies numberOf (goal board.rows - 1)
        evidence.labels evidence.route answer) := by
  have := valid.goal_bounds
  obtain ⟨route, labels⟩ := evidence
  step_through [Decides, audit, goal_eq valid]
  refine (check_table_decides small).cases (fun _ fault => ?_) fun table => ?_ <;> step_through []
  · exact fun h => fault (.of_small h.size h.low small)
  rw [table.size]
  refine ⟨by omega, fun fault => ⟨by omega, fun h => fault (h.starts 0 rfl)⟩, fun start =>
    (of_returns valid).mono fun moves lists =>
    (check_labels_decides valid lists table).cases (fun _ fault => ?_) fun steps => ?_⟩ <;>
    step_through []
  · exact fun h => fault h.steps
  refine ⟨by omega, by rw [table.size]; omega, (check_answer_decides (table.range (by omega))).cases
    (fun _ fault => ?_) fun ⟨label, length⟩ => ?_⟩ <;> step_through []
  · exact fun h => fault ⟨h.label, h.takes.1⟩
  refine ⟨by omega, (check_route_decides valid lists).mono fun _ passes => passes.trans
    ⟨fun legal => ⟨table.size, fun _ inside => (table.range inside).1, ?_, steps, label, length, legal⟩,
      (·.takes.2)⟩⟩
  exact fun v one => Nat.add_eq_right.1 one ▸ Decidable.not_not.1 start

theorem audit_sound (valid : Valid board.rows) (answer : Int) {evidence : Evidence}
    (small : ∀ label ∈ evidence.labels, label < 2 ^ 31) :
    Returns (audit board answer evidence) fun verdict => verdict = .ok () → Answer board.rows answer :=
  (audit_decides valid answer small).mono fun _ passes ok =>
    valid.answer ((passes.1 (ok ▸ rfl)).sound numberOf_injective)

theorem audit_complete (valid : Valid board.rows) {answer : Int} (right : Answer board.rows answer) :
    Returns (Evidence.of board) fun evidence => audit board answer evidence = some (.ok ()) :=
  (of_certifies valid).mono fun _ ⟨table, _, certifies⟩ =>
    (audit_decides valid answer table.small).passes <|
      IsAnswer.unique (valid.answer (certifies.sound numberOf_injective)) right ▸ certifies

end Code.snakes.audit
