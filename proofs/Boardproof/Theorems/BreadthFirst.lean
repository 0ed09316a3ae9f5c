import Boardproof.Theorems.Graph

/-!
The invariants of a breadth-first search, for any graph. Each line has its lemma:

```text
label each start 0, and queue it              Search.single, or Search.many
while the queue has a head u:                 Search, with `work` as the measure
    take u out; its label is k                Search.pop
    for each v that may be next:              Scan
        if u leads to v, and v is unlabelled:
            label v with k + 1, and queue it  Scan.visit, or else Scan.skip
                                              Scan.finish
the labels are the distances                  Search.distances, or Search.isAnswer for an early exit
```
-/

namespace Graph

variable {α : Type} [Inhabited α] (G : Graph)

/-- Each round of the search lowers this. -/
def work (labels : Array Int) (queue : List Nat) : Nat := labels.count (-1) + queue.length

/-- Each label so far is final, and only the places in `queue` may lead to an unlabelled one. -/
structure Search (labels : Array Int) (queue : List Nat) : Prop where
  size : labels.size = G.size
  /-- A label is below the number of labelled places, so it cannot overflow. -/
  range : ∀ {v}, v < G.size → -1 ≤ labels[v]! ∧ labels[v]! + labels.count (-1) < G.size
  reaches : ∀ {v k : Nat}, v < G.size → labels[v]! = k → G.Reaches k v
  least : ∀ {v k}, G.Reaches k v → labels[v]! ≤ k
  starts : ∀ {v}, G.start v → labels[v]! ≠ -1
  closed : ∀ {u v k : Nat}, u < G.size → u ∉ queue → labels[u]! = k → G.step k u v → labels[v]! ≠ -1
  queued : ∀ u ∈ queue, u < G.size ∧ 0 ≤ labels[u]!
  sorted : queue.Pairwise fun a b => labels[a]! ≤ labels[b]! ∧ labels[b]! ≤ labels[a]! + 1

/-- `u`, whose label is `k`, has been taken out of the queue, and its moves to `tried` have been
followed. The round began with `before` as its `work`. -/
structure Scan (u k before : Nat) (tried : List Nat) (labels : Array Int) (queue : List Nat) :
    Prop where
  search : G.Search labels (u :: queue)
  label : labels[u]! = k
  labelled : ∀ v ∈ tried, G.step k u v → labels[v]! ≠ -1
  progress : work labels queue < before

variable {G} {labels : Array Int} {queue tried : List Nat} {u v k before : Nat}

theorem Search.many (size : labels.size = G.size) (starts : ∀ v, v ∈ queue ↔ G.start v)
    (blank : ∀ v < G.size, labels[v]! = if v ∈ queue then 0 else -1) : G.Search labels queue := by
  have zero v (mem : v ∈ queue) : v < G.size ∧ labels[v]! = 0 :=
    have inside := G.start_lt ((starts v).1 mem)
    ⟨inside, by rw [blank v inside, if_pos mem]⟩
  refine ⟨size, fun {v} inside => ?_, fun {v k} inside label => ?_, fun {v k} reaches => ?_,
    by grind, by grind, by grind, List.pairwise_of_forall_mem_list (by grind)⟩
  · have := Array.count_le_size (a := -1) (xs := labels)
    have full (all : labels.count (-1) = labels.size) : -1 = labels[v]! :=
      Array.count_eq_size.1 all _ (by simp [size, inside])
    have := blank v inside
    omega
  · obtain ⟨rfl, mem⟩ : k = 0 ∧ v ∈ queue := by grind
    exact (starts v).1 mem
  · have := blank v reaches.lt
    omega

theorem Search.single (only : ∀ v, G.start v ↔ v = u) :
    G.Search ((Array.replicate G.size (-1)).setIfInBounds u 0) [u] :=
  .many (by simp) (by simp [only]) (by grind)

/-- The way to an unlabelled place leads through the queue. -/
theorem Search.beyond (h : G.Search labels queue) (reaches : G.Reaches k v)
    (fresh : labels[v]! = -1) : ∃ u ∈ queue, labels[u]! < k := by
  induction k generalizing v with
  | zero => exact (h.starts reaches fresh).elim
  | succ k ih =>
    obtain ⟨u, reaches, step⟩ := reaches
    by_cases far : labels[u]! = -1
    · obtain ⟨w, mem, _⟩ := ih reaches far
      exact ⟨w, mem, by omega⟩
    have := h.least reaches
    have := h.range reaches.lt
    refine ⟨u, Decidable.by_contra fun out => ?_, by omega⟩
    exact h.closed (k := labels[u]!.toNat) reaches.lt out (by omega) (G.earlier step (by omega)) fresh

theorem Search.distances (h : G.Search labels []) : G.Distances labels := by
  refine ⟨h.size, fun inside => by have := h.range inside; omega, h.reaches,
    fun reaches => ⟨?_, h.least reaches⟩⟩
  have := h.range reaches.lt
  have := h.beyond reaches
  grind

/-- A search may stop as soon as the goal is in the queue. -/
theorem Search.isAnswer (h : G.Search labels queue) (mem : v ∈ queue) :
    IsAnswer (G.Reaches · v) labels[v]! := by
  obtain ⟨inside, _⟩ := h.queued v mem
  exact .inl ⟨labels[v]!.toNat, by omega, h.reaches inside (by omega),
    fun _ reaches => by have := h.least reaches; omega⟩

theorem Search.pop (h : G.Search labels (u :: queue)) : ∃ k : Nat, labels[u]! = k ∧ u < G.size ∧
    k < G.size ∧ G.Scan u k (work labels (u :: queue)) [] labels queue := by
  obtain ⟨inside, _⟩ := h.queued u (by simp)
  have := h.range inside
  exact ⟨labels[u]!.toNat, by omega, inside, by omega, h, by omega, nofun, by simp [work]⟩

theorem Scan.size (h : G.Scan u k before tried labels queue) : labels.size = G.size := h.search.size

theorem Scan.skip (h : G.Scan u k before tried labels queue) (old : G.step k u v → labels[v]! ≠ -1) :
    G.Scan u k before (tried ++ [v]) labels queue :=
  { h with labelled := by have := h.labelled; grind }

theorem Scan.visit (h : G.Scan u k before tried labels queue) (step : G.step k u v)
    (fresh : labels[v]! = -1) :
    G.Scan u k before (tried ++ [v]) (labels.setIfInBounds v (k + 1)) (queue ++ [v]) := by
  obtain ⟨search, label, labelled, progress⟩ := h
  have inside : v < labels.size := search.size ▸ G.step_lt step
  have fewer : (labels.setIfInBounds v (k + 1)).count (-1) + 1 = labels.count (-1) := by
    rw [getElem!_pos labels v inside] at fresh
    have := Array.count_pos_iff.2 (fresh ▸ Array.getElem_mem inside)
    simp only [Array.setIfInBounds, inside, dite_true, Array.count_set, fresh]
    grind
  have size : (labels.setIfInBounds v (k + 1)).size = G.size := by simp [search.size]
  have new w : (labels.setIfInBounds v (k + 1))[w]! = if w = v then (k + 1 : Int) else labels[w]! := by
    clear fewer size; grind
  generalize labels.setIfInBounds v (k + 1) = after at *
  have queued := search.queued
  have same w (mem : w ∈ u :: queue) : after[w]! = labels[w]! := by grind
  have near w (mem : w ∈ u :: queue) : k ≤ labels[w]! ∧ labels[w]! ≤ k + 1 := by
    have := (List.pairwise_cons.1 search.sorted).1 w
    grind
  have head := (queued u (by simp)).1
  refine ⟨⟨size, fun {w} lt => ?_, fun {w j} lt => ?_, fun {w j} reaches => ?_, fun {w} start => ?_,
    fun {a b j} lt out => ?_, ?_, ?_⟩, by grind, by grind, by simp [work] at *; omega⟩
  · have := search.range lt; have := search.range head; rw [new]; omega
  · rw [new]; split
    · exact fun eq => (show k + 1 = j by omega) ▸ ‹w = v› ▸ ⟨u, search.reaches head label, step⟩
    · exact search.reaches lt
  · rw [new]; split
    · obtain ⟨x, mem, _⟩ := search.beyond reaches (‹w = v› ▸ fresh)
      have := near x mem; omega
    · exact search.least reaches
  · have := search.starts start; rw [new]; omega
  · have := @search.closed a b j lt; grind
  · have := G.step_lt step; grind
  · rw [← List.cons_append, List.pairwise_append]
    refine ⟨search.sorted.imp_of_mem fun left right => by rw [same _ left, same _ right]; exact id,
      by simp, fun a mem b last => ?_⟩
    have := near a mem
    rw [same a mem, new, if_pos (List.mem_singleton.1 last)]; omega

theorem Scan.finish (h : G.Scan u k before tried labels queue) (all : ∀ v, G.step k u v → v ∈ tried) :
    G.Search labels queue ∧ work labels queue < before := by
  refine ⟨{ h.search with
    closed := fun {a b j} inside out label step => ?_
    queued := fun w mem => h.search.queued w (.tail _ mem)
    sorted := h.search.sorted.tail }, h.progress⟩
  by_cases head : a = u
  · obtain rfl : j = k := by have := h.label; grind
    exact h.labelled b (all b (head ▸ step)) (head ▸ step)
  · exact h.search.closed inside (by simp [head, out]) label step

/-! ### Walking back from the goal, along falling labels -/

variable (G) in
/-- `route` is right from `here` on. It is empty if the goal is out of reach. -/
structure Back (name : Nat → α) (goal : Nat) (labels : Array Int) (here : Nat) (route : Array α) :
    Prop where
  inside : here < G.size
  size : route.size = labels[goal]! + 1
  within : labels[here]! < route.size
  ends : route.size ≠ 0 → 0 ≤ labels[here]! ∧ route[labels[here]!.toNat]! = name here ∧
    route[route.size - 1]! = name goal
  moves : ∀ i : Nat, labels[here]! ≤ i → i + 1 < route.size → G.Move name i route[i]! route[i + 1]!

variable {name : Nat → α} {goal : Nat} {route : Array α}

theorem Distances.back (h : G.Distances labels) (inside : goal < G.size) :
    G.Back name goal labels goal (.replicate (labels[goal]! + 1).toNat (name goal)) := by
  have := h.range inside
  generalize length : (labels[goal]! + 1).toNat = count
  refine ⟨inside, ?_, ?_, fun _ => ⟨?_, ?_, ?_⟩, fun _ _ _ => ?_⟩ <;> grind

theorem Back.step (h : G.Back name goal labels v route) (inside : u < G.size)
    (lower : labels[u]! = k) (label : labels[v]! = k + 1) (step : G.step k u v) :
    G.Back name goal labels u (route.setIfInBounds k (name u)) := by
  obtain ⟨-, size, within, ends, moves⟩ := h
  obtain ⟨-, here, last⟩ := ends (by omega)
  rw [show labels[v]!.toNat = k + 1 by omega] at here
  have new i : (route.setIfInBounds k (name u))[i]! = if i = k then name u else route[i]! := by
    have : k < route.size := by omega
    clear here last moves ends; grind
  refine ⟨inside, ?_, ?_, ?_, ?_⟩ <;> simp only [Array.size_setIfInBounds, new]
  · exact size
  · omega
  · exact fun _ => ⟨by omega, if_pos (by omega), by rw [if_neg (by omega), last]⟩
  · intro i low high
    rw [if_neg (c := i + 1 = k) (by omega)]
    split
    next first => exact first ▸ ⟨u, v, rfl, here, step⟩
    next => exact moves i (by omega) high

theorem Back.finish (h : G.Back name goal labels v route) (distances : G.Distances labels)
    (first : ¬labels[v]! > 0) : G.Takes name goal labels[goal]! route := by
  refine ⟨h.size, fun long => ?_⟩
  obtain ⟨_, here, last⟩ := h.ends long
  rw [show labels[v]!.toNat = 0 by omega] at here
  exact ⟨⟨v, distances.reaches (k := 0) h.inside (by omega), here⟩, last,
    fun i => h.moves i (by omega)⟩

end Graph
