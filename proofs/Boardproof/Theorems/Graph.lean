import Boardproof.Theorems.Answer

/-!
Either puzzle as a graph, and what a table of labels and a route can show about it. A label is a
number of moves, or -1 for never.
-/

/-- A game on the places 0 to `size - 1`. -/
structure Graph where
  size : Nat
  start : Nat → Prop
  /-- `step k u v`: a player who is on `u` after `k` moves may move to `v`. -/
  step : Nat → Nat → Nat → Prop
  start_lt : ∀ {v}, start v → v < size
  step_lt : ∀ {k u v}, step k u v → v < size
  /-- It never hurts to be early. -/
  earlier : ∀ {j k u v}, step k u v → j ≤ k → step j u v

namespace Graph

variable {α β : Type} [Inhabited α] [Inhabited β] (G : Graph)

/-- `G.Reaches k v`: the player can be on `v` after exactly `k` moves. -/
def Reaches : Nat → Nat → Prop
  | 0, v => G.start v
  | k + 1, v => ∃ u, Reaches k u ∧ G.step k u v

/-- Each label is the fewest moves to its place. -/
structure Distances (labels : Array Int) : Prop where
  size : labels.size = G.size
  range : ∀ {v}, v < G.size → -1 ≤ labels[v]! ∧ labels[v]! < G.size
  reaches : ∀ {v k : Nat}, v < G.size → labels[v]! = k → G.Reaches k v
  least : ∀ {v k}, G.Reaches k v → 0 ≤ labels[v]! ∧ labels[v]! ≤ k

/-- No move from `u` ends on a label that is more than one higher. -/
def NotUndercut (labels : Array Int) (u : Nat) : Prop :=
  ∀ (k : Nat) v, labels[u]! = k → G.step k u v → 0 ≤ labels[v]! ∧ labels[v]! ≤ k + 1

/-- A move between places that are written by `name`. -/
def Move (name : Nat → α) (k : Nat) (a b : α) : Prop :=
  ∃ u v, a = name u ∧ b = name v ∧ G.step k u v

/-- Legal moves lead through `route`, from a start to `goal`. -/
structure Route (name : Nat → α) (goal : Nat) (route : Array α) : Prop where
  first : ∃ v, G.start v ∧ route[0]! = name v
  last : route[route.size - 1]! = name goal
  moves : ∀ i, i + 1 < route.size → G.Move name i route[i]! route[i + 1]!

/-- `route` has `moves` moves, or is empty if that is -1. -/
def Takes (name : Nat → α) (goal : Nat) (moves : Int) (route : Array α) : Prop :=
  route.size = moves + 1 ∧ (route.size ≠ 0 → G.Route name goal route)

/-- The conditions that an audit checks. -/
structure Certifies (name : Nat → α) (goal : Nat) (labels : Array Int) (route : Array α)
    (answer : Int) : Prop where
  size : labels.size = G.size
  low : ∀ v < G.size, -1 ≤ labels[v]!
  starts : ∀ v, G.start v → labels[v]! = 0
  steps : ∀ u < G.size, G.NotUndercut labels u
  label : labels[goal]! = answer
  takes : G.Takes name goal answer route

variable {G} {labels : Array Int} {name : Nat → α} {route : Array α} {goal k u v : Nat} {answer : Int}

theorem Reaches.lt (h : G.Reaches k v) : v < G.size :=
  match k, h with
  | 0, start => G.start_lt start
  | _ + 1, ⟨_, _, step⟩ => G.step_lt step

/-- Labels that no move undercuts are lower bounds. -/
theorem Reaches.label_le (h : G.Reaches k v) (starts : ∀ v, G.start v → labels[v]! = 0)
    (steps : ∀ u < G.size, G.NotUndercut labels u) : 0 ≤ labels[v]! ∧ labels[v]! ≤ k := by
  induction k generalizing v with
  | zero => simp [starts v h]
  | succ k ih =>
    obtain ⟨u, before, step⟩ := h
    have := ih before
    have := steps u before.lt labels[u]!.toNat v (by omega) (G.earlier step (by omega))
    omega

theorem Route.reaches (h : G.Route name goal route) (distinct : name.Injective) :
    G.Reaches (route.size - 1) goal := by
  have along i (le : i ≤ route.size - 1) : ∃ v, G.Reaches i v ∧ route[i]! = name v := by
    induction i with
    | zero => exact h.first
    | succ i ih =>
      obtain ⟨u, reaches, here⟩ := ih (by omega)
      obtain ⟨_, v, same, there, step⟩ := h.moves i (by omega)
      exact ⟨v, ⟨u, reaches, distinct (same.symm.trans here) ▸ step⟩, there⟩
  obtain ⟨v, reaches, here⟩ := along _ (Nat.le_refl _)
  exact distinct (here.symm.trans h.last) ▸ reaches

/-- The number of moves, as a caller who gets `none` for the empty route would count it. -/
theorem Takes.moves (h : G.Takes name goal answer route) :
    (if route.size = 0 then none else some route).elim (-1) (·.size - 1 : Array α → Int) = answer := by
  have := h.1
  split <;> simp only [Option.elim] <;> omega

theorem Takes.named (h : G.Takes name goal answer route) {a : α} (mem : a ∈ route) :
    ∃ v < G.size, a = name v := by
  obtain ⟨i, lt, rfl⟩ := Array.mem_iff_getElem.1 mem
  rw [← getElem!_pos route i lt]
  obtain ⟨⟨v, start, first⟩, -, moves⟩ := h.2 (by omega)
  obtain _ | i := i
  · exact ⟨v, G.start_lt start, first⟩
  · obtain ⟨_, v, -, there, step⟩ := moves i lt
    exact ⟨v, G.step_lt step, there⟩

theorem Takes.map (h : G.Takes name goal answer route) (f : α → β) :
    G.Takes (f ∘ name) goal answer (route.map f) := by
  rw [Takes, Array.size_map]
  refine ⟨h.1, fun long => ?_⟩
  obtain ⟨⟨v, start, first⟩, last, moves⟩ := h.2 long
  have mapped i (lt : i < route.size) : (route.map f)[i]! = f route[i]! := by simp [lt]
  refine ⟨⟨v, start, ?_⟩, ?_, fun i lt => ?_⟩
  · rw [mapped 0 (by omega), first]; rfl
  · rw [Array.size_map, mapped _ (by omega), last]; rfl
  · rw [Array.size_map] at lt
    obtain ⟨u, v, here, there, step⟩ := moves i lt
    exact ⟨u, v, by rw [mapped i (by omega), here]; rfl, by rw [mapped _ lt, there]; rfl, step⟩

/-- The labels bound the answer below, and the route above. -/
theorem Certifies.sound (h : G.Certifies name goal labels route answer) (distinct : name.Injective) :
    IsAnswer (G.Reaches · goal) answer := by
  have lower k (reaches : G.Reaches k goal) := h.label ▸ reaches.label_le h.starts h.steps
  obtain ⟨length, legal⟩ := h.takes
  by_cases empty : route.size = 0
  · exact .inr ⟨by omega, fun k reaches => by have := lower k reaches; omega⟩
  · exact .inl ⟨_, by omega, (legal empty).reaches distinct,
      fun k reaches => by have := lower k reaches; omega⟩

namespace Distances

theorem starts (h : G.Distances labels) (v : Nat) (start : G.start v) : labels[v]! = 0 := by
  have := h.least (k := 0) start
  omega

theorem steps (h : G.Distances labels) (u : Nat) (inside : u < G.size) : G.NotUndercut labels u :=
  fun k _ label step => h.least (k := k + 1) ⟨u, h.reaches inside label, step⟩

theorem isAnswer (h : G.Distances labels) (inside : v < G.size) :
    IsAnswer (G.Reaches · v) labels[v]! := by
  have := h.range inside
  by_cases never : labels[v]! = -1
  · exact .inr ⟨never, fun _ reaches => by have := h.least reaches; omega⟩
  · exact .inl ⟨labels[v]!.toNat, by omega, h.reaches inside (by omega),
      fun _ reaches => by have := h.least reaches; omega⟩

/-- Each place but a start is one move from a place whose label is one lower. -/
theorem before (h : G.Distances labels) (inside : v < G.size) (label : labels[v]! = k + 1) :
    ∃ u < G.size, labels[u]! = k ∧ G.step k u v := by
  obtain ⟨u, reaches, step⟩ := h.reaches (k := k + 1) inside label
  have := h.least reaches
  have := h.steps u reaches.lt labels[u]!.toNat v (by omega) (G.earlier step (by omega))
  exact ⟨u, reaches.lt, by omega, step⟩

theorem certifies (h : G.Distances labels) (takes : G.Takes name goal labels[goal]! route) :
    G.Certifies name goal labels route labels[goal]! :=
  ⟨h.size, fun _ inside => (h.range inside).1, h.starts, h.steps, rfl, takes⟩

/-- No route is shorter than one that takes the goal's label. -/
theorem shortest (h : G.Distances labels) (distinct : name.Injective) {legal : Array α → Prop}
    (same : ∀ route, legal route ↔ route.size ≠ 0 ∧ G.Route name goal route)
    (takes : G.Takes name goal labels[goal]! route) :
    IsShortest legal (if route.size = 0 then none else some route) := by
  have lower other (isLegal : legal other) : route.size ≠ 0 ∧ route.size ≤ other.size := by
    obtain ⟨_, isRoute⟩ := (same other).1 isLegal
    have := h.least (isRoute.reaches distinct)
    have := takes.1
    omega
  split
  next empty => exact fun other isLegal => (lower other isLegal).1 empty
  next long => exact ⟨(same _).2 ⟨long, takes.2 long⟩, fun other isLegal => (lower other isLegal).2⟩

end Distances

end Graph
