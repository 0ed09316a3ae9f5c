import Boardproof.Correct.Library
import Boardproof.Theorems.BreadthFirst
import Boardproof.Theorems.SnakesGraph
import Generated.Solver

/-!
The textbook search in `textbook_bfs.rs` is right on every board. `proofs/check --solver` checks this.

`step_through` runs the code up to its next loop, and leaves a side condition for each operation that
could panic. Each loop gets an invariant from `Theorems/BreadthFirst.lean`.
-/

open Machine Snakes Graph

variable {board : Board} {s k before t : Nat} {dist : Array Int} {queue : List Nat}

/-- The search ends when the goal leaves the queue, so until then it is unlabelled or in the queue. -/
def Waits (board : Board) (dist : Array Int) (queue : List Nat) : Prop :=
  dist[goal board]! = -1 ∨ goal board ∈ queue

/-- The inner loop's invariant: the rolls from `s` that land before `t` have been followed. `dist` is
indexed by the squares' own numbers, so the places of the graph start at 0. -/
def Rolled (valid : Valid board) (s k before t : Nat) (dist : Array Int) (queue : List Nat) : Prop :=
  ∃ tried, (valid.graph 0).Scan s k before tried dist queue ∧ Waits board dist queue ∧
    ∀ landing, s < landing → landing < t → restAfter board landing ∈ tried

/-- One more roll, whether it leads to a new square or to an old one. -/
theorem Rolled.next {valid : Valid board} (h : Rolled valid s k before t dist queue)
    (roll : Roll board s t) (to : Nat)
    (leads : entry board t = -1 ∧ to = t ∨ ¬entry board t = -1 ∧ to = (entry board t).toNat) :
    (dist[to]! = -1 →
      Rolled valid s k before (t + 1) (dist.setIfInBounds to (k + 1)) (queue ++ [to])) ∧
    (¬dist[to]! = -1 → Rolled valid s k before (t + 1) dist queue) := by
  obtain ⟨tried, scan, waits, all⟩ := h
  have rests : restAfter board t = to := by grind [restAfter]
  unfold Waits at waits
  exact ⟨fun fresh => ⟨_, scan.visit ⟨t, roll, rests⟩ fresh, by unfold Waits; grind, by grind⟩,
    fun old => ⟨_, scan.skip fun _ => old, waits, by grind⟩⟩

theorem correct : Goal := by
  intro board valid
  show Returns (Code.min_rolls board) fun reply => Answer board (Reply.number reply)
  have bounds := valid.goal_bounds
  have places : (valid.graph 0).size = goal board + 1 := rfl
  unfold Code.min_rolls
  simp only [rust, Array.size_replicate, show board.size * board.size = goal board from rfl]
  repeat refine And.intro (by omega) ?_
  -- The outer loop. Its state is the early result, if there is one, and then `dist` and `queue`.
  refine returns_forever
    (fun (result, dist, queue) => result = none ∧ (valid.graph 0).Search dist queue ∧ Waits board dist queue)
    (fun (_, dist, queue) => work dist queue) ⟨rfl, .single (G := valid.graph 0) fun _ => .rfl, by unfold Waits; grind⟩ ?_
  rintro ⟨_, dist, _ | ⟨s, queue⟩⟩ ⟨rfl, search, waits⟩ <;>
    simp only [rust, List.head?_nil, List.head?_cons, List.tail_cons]
  · -- The queue is empty. It never held the goal, so the goal has no distance.
    have answer := search.distances.isAnswer (v := goal board) (by omega)
    exact valid.answer (first := 0) (waits.resolve_right nofun ▸ answer)
  obtain ⟨k, label, inside, small, scan⟩ := search.pop
  have size := search.size
  refine ⟨fun atGoal => ⟨by omega, valid.answer (first := 0) (atGoal ▸ search.isAnswer (.head _))⟩,
    fun _ => ⟨by omega, by omega, ?_⟩⟩
  -- The inner loop.
  refine returns_for_range (fun t (now, rest) => Rolled valid s k (work dist (s :: queue)) t now rest)
    (by omega) ⟨[], scan, by grind [Waits], by omega⟩ ?_ fun _ ⟨tried, scan, waits, all⟩ => ?_
  · rintro t ⟨now, rest⟩ low high rolled
    have next := rolled.next (by unfold Roll; omega)
    obtain ⟨_, scan, -⟩ := rolled
    have ⟨inRows, inRow, target⟩ := valid.cell (landing := t) (by omega) (by omega)
    have positive : 0 < board.size := by omega
    have row : (t - 1) / board.size < board.size := Nat.div_lt_of_lt_mul (show _ < goal board by omega)
    have column := Nat.mod_lt (t - 1) positive
    simp only [entry, cellOf] at next inRows inRow target
    simp only [rust, scan.label, scan.size, places]
    generalize (t - 1) / board.size = r, (t - 1) % board.size = c at *
    repeat refine And.intro (by omega) ?_
    -- The row runs one way or the other, and the square is plain or starts a jump.
    constructor <;> intro way <;> simp only [way, if_true, if_false] at next inRow target
    all_goals
      repeat refine And.intro (by omega) ?_
      refine ⟨fun plain => have ⟨visit, skip⟩ := next _ (.inl ⟨plain, rfl⟩); ?_,
        fun jump => have ⟨visit, skip⟩ := next _ (.inr ⟨jump, rfl⟩); ⟨by omega, ?_⟩⟩ <;>
      exact ⟨by omega, fun fresh => ⟨by omega, by omega, by omega, visit fresh⟩, skip⟩
  · have ⟨search, less⟩ := scan.finish fun v ⟨landing, ⟨_, _, _⟩, (rests : _ = v)⟩ =>
      rests ▸ all landing (by omega) (by omega)
    exact ⟨⟨trivial, search, waits⟩, less⟩
