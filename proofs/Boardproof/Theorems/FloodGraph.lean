import Boardproof.Correct.Flood.Grids
import Boardproof.Theorems.FloodVariants
import Boardproof.Theorems.Graph

/-! The water and the walker as `Graph`s. The places are the cells, row after row. -/

namespace Flood

def area (g : Grid) : Nat := g.size * width g

def cellAt (g : Grid) (v : Nat) : Cell := (v / width g, v % width g)

def placeOf (g : Grid) (c : Cell) : Nat := c.1 * width g + c.2

/-- The two places are on the grid, and share an edge. -/
def Near (g : Grid) (u v : Nat) : Prop :=
  u < area g ∧ v < area g ∧ Adjacent (cellAt g u) (cellAt g v)

def water (g : Grid) : Graph where
  size := area g
  start v := v < area g ∧ tile g (cellAt g v) = .water
  step _ u v := Near g u v ∧ Open g (cellAt g v)
  start_lt := And.left
  step_lt step := step.1.2.1
  earlier step _ := step

def walker (g : Grid) : Graph where
  size := area g
  start v := v < area g ∧ tile g (cellAt g v) = .start
  step t u v := Near g u v ∧ Step g t (cellAt g u) (cellAt g v)
  start_lt := And.left
  step_lt step := step.1.2.1
  earlier step le := ⟨step.1, step.2.earlier le⟩

/-- These are the true flood times, with -1 for never. -/
def Floods (g : Grid) (times : Array Int) : Prop :=
  ∀ (t : Nat), ∀ v < area g, Flooded g t (cellAt g v) ↔ 0 ≤ times[v]! ∧ times[v]! ≤ t

/-- The time at `v` follows from its neighbours' times. -/
def Due (g : Grid) (times : Array Int) (v : Nat) : Prop :=
  ∀ t : Nat, 0 ≤ times[v]! ∧ times[v]! ≤ t ↔ tile g (cellAt g v) = .water ∨
    Open g (cellAt g v) ∧ ∃ u, Near g v u ∧ 0 ≤ times[u]! ∧ times[u]! < t

variable {g : Grid} {c goal : Cell} {t u v : Nat} {times : Array Int}

theorem placeOf_cellAt : placeOf g (cellAt g v) = v := Nat.div_add_mod' v (width g)

theorem cellAt_injective : (cellAt g).Injective := fun u v same => by
  rw [← placeOf_cellAt (g := g) (v := u), same, placeOf_cellAt]

theorem cellAt_placeOf (along : c.2 < width g) : cellAt g (placeOf g c) = c := by
  simp [cellAt, placeOf, Nat.mul_comm c.1, Nat.mul_add_div (Nat.zero_lt_of_lt along),
    Nat.div_eq_of_lt along, Nat.mod_eq_of_lt along]

theorem placeOf_lt (inRows : c.1 < g.size) (along : c.2 < width g) : placeOf g c < area g := by
  have := Nat.mul_le_mul_right (width g) inRows
  rw [Nat.succ_mul] at this
  unfold placeOf area; omega

theorem cellAt_lt (inside : v < area g) : (cellAt g v).1 < g.size ∧ (cellAt g v).2 < width g :=
  have wide := Nat.pos_of_lt_mul_left inside
  ⟨(Nat.div_lt_iff_lt_mul wide).2 inside, Nat.mod_lt v wide⟩

theorem Valid.place (valid : Valid g) (passable : tile g c ≠ .stone) :
    placeOf g c < area g ∧ cellAt g (placeOf g c) = c :=
  have ⟨inRows, along⟩ := valid.inside passable
  ⟨placeOf_lt inRows along, cellAt_placeOf along⟩

/-- The one place that holds `kind`. -/
theorem Valid.only (valid : Valid g) {kind : Tile} (only : OnlyAt g kind c)
    (passable : kind ≠ .stone := by decide) (v : Nat) :
    v < area g ∧ tile g (cellAt g v) = kind ↔ v = placeOf g c := by
  have ⟨inside, back⟩ := valid.place (c := c) (only.holds ▸ passable)
  rw [only]
  exact ⟨fun ⟨_, same⟩ => same ▸ placeOf_cellAt.symm, fun same => same ▸ ⟨inside, back⟩⟩

theorem Near.symm (h : Near g u v) : Near g v u :=
  ⟨h.2.1, h.1, by have := h.2.2; unfold Adjacent at *; omega⟩

theorem Near.ne (h : Near g u v) : v ≠ u := by
  rintro rfl
  have := h.2.2; unfold Adjacent at this; omega

theorem near_iff (inside : u < area g) : Near g u v ↔ v + width g = u ∨ v = u + width g ∧ v < area g ∨
    v + 1 = u ∧ 0 < u % width g ∨ v = u + 1 ∧ u % width g + 1 < width g := by
  obtain ⟨inRows, along⟩ := cellAt_lt inside
  have whole : placeOf g (cellAt g u) = u := placeOf_cellAt
  change _ ↔ _ ∨ _ ∨ _ ∧ 0 < (cellAt g u).2 ∨ _ ∧ (cellAt g u).2 + 1 < _
  rw [Near, and_iff_right inside]
  generalize cellAt g u = c at *
  obtain ⟨r, x⟩ := c
  simp only [placeOf] at whole inRows along ⊢
  constructor
  · rintro ⟨_, adjacent⟩
    have other : placeOf g (cellAt g v) = v := placeOf_cellAt
    have := (cellAt_lt ‹v < _›).2
    generalize cellAt g v = c at *
    obtain ⟨_, _⟩ := c
    simp only [Adjacent, placeOf] at adjacent other this
    obtain ⟨rfl, rfl | rfl⟩ | ⟨rfl, rfl | rfl⟩ := adjacent <;> (try rw [Nat.succ_mul] at *) <;> omega
  have found (row column : Nat) (lt : column < width g) (same : v = row * width g + column) :
      cellAt g v = (row, column) := same ▸ cellAt_placeOf (c := (row, column)) lt
  rintro (_ | _ | _ | _)
  · obtain _ | r := r
    · omega
    rw [Nat.succ_mul] at whole
    exact ⟨by omega, by simp [Adjacent, found r x along (by omega)]⟩
  · exact ⟨by omega, by simp [Adjacent, found (r + 1) x along (by rw [Nat.succ_mul]; omega)]⟩
  · exact ⟨by omega, by simp [Adjacent, found r (x - 1) (by omega) (by omega)]; omega⟩
  · have : r * width g + (x + 1) < area g := placeOf_lt (c := (r, x + 1)) inRows (by omega)
    exact ⟨by omega, by simp [Adjacent, found r (x + 1) (by omega) (by omega)]⟩

theorem Valid.water_reaches (valid : Valid g) :
    (water g).Reaches t v ↔ v < area g ∧ From g .water t (cellAt g v) := by
  induction t generalizing v with
  | zero => simp +contextual [Graph.Reaches, water, from_zero, Open]
  | succ t ih =>
    simp only [Graph.Reaches, ih, from_succ]
    refine ⟨fun ⟨u, before, near, isOpen⟩ => ⟨near.2.1, _, before.2, near.2.2, isOpen⟩,
      fun ⟨inside, b, path, adjacent, isOpen⟩ => ⟨placeOf g b, ?_⟩⟩
    have ⟨lt, back⟩ := valid.place path.open.1
    exact ⟨⟨lt, back.symm ▸ path⟩, ⟨lt, inside, back.symm ▸ adjacent⟩, isOpen⟩

theorem Stands.passable (h : Stands g t c) : tile g c ≠ .stone :=
  match t, h with
  | 0, (start : _ = _) => by simp [start]
  | _ + 1, ⟨_, _, step⟩ => step.2.2.1

theorem Valid.walker_reaches (valid : Valid g) :
    (walker g).Reaches t v ↔ v < area g ∧ Stands g t (cellAt g v) := by
  induction t generalizing v with
  | zero => rfl
  | succ t ih =>
    simp only [Graph.Reaches, ih]
    refine ⟨fun ⟨u, before, near, step⟩ => ⟨near.2.1, _, before.2, step⟩,
      fun ⟨inside, b, stands, step⟩ => ⟨placeOf g b, ?_⟩⟩
    have ⟨lt, back⟩ := valid.place stands.passable
    exact ⟨⟨lt, back.symm ▸ stands⟩, ⟨lt, inside, back.symm ▸ step.2.1⟩, back.symm ▸ step⟩

theorem Valid.answer (valid : Valid g) (isGoal : OnlyAt g .destination goal) {answer : Int}
    (h : IsAnswer ((walker g).Reaches · (placeOf g goal)) answer) : Answer g answer := by
  have ⟨inside, back⟩ := valid.place (c := goal) (by simp [isGoal.holds])
  simpa only [Answer, isGoal _, exists_eq_left, valid.walker_reaches, inside, back, true_and] using h

theorem Valid.floods (valid : Valid g) (h : (water g).Distances times) : Floods g times := by
  intro t v inside
  rw [flooded_iff_distance]
  refine ⟨fun ⟨k, _, path⟩ => ?_, fun ⟨_, _⟩ => ⟨times[v]!.toNat, by omega,
    (valid.water_reaches.1 (h.reaches inside (by omega))).2⟩⟩
  have := h.least (valid.water_reaches.2 ⟨inside, path⟩)
  omega

private theorem Valid.flooded_iff (valid : Valid g) (inside : v < area g) :
    Flooded g t (cellAt g v) ↔ tile g (cellAt g v) = .water ∨
      Open g (cellAt g v) ∧ ∃ u, Near g v u ∧ ∃ s < t, Flooded g s (cellAt g u) := by
  constructor
  · intro wet
    induction t with
    | zero => exact .inl wet
    | succ t ih =>
      obtain before | ⟨isOpen, b, adjacent, wet⟩ := wet
      · exact (ih before).imp_right fun ⟨isOpen, u, near, s, _, wet⟩ =>
          ⟨isOpen, u, near, s, by omega, wet⟩
      have ⟨lt, back⟩ := valid.place wet.open.1
      exact .inr ⟨isOpen, _, Near.symm ⟨lt, inside, back.symm ▸ adjacent⟩, t, by omega, back.symm ▸ wet⟩
  · rintro (spring | ⟨isOpen, u, near, s, lt, wet⟩)
    · exact Flooded.mono (i := 0) spring (by omega)
    · exact Flooded.mono (i := s + 1) (.inr ⟨isOpen, _, near.symm.2.2, wet⟩) lt

/-- The true flood times are the only ones that all follow from their neighbours' times. -/
theorem Valid.floods_iff (valid : Valid g) : Floods g times ↔ ∀ v < area g, Due g times v := by
  have unfolded t v (inside : v < area g)
      (earlier : ∀ s < t, ∀ u < area g, Flooded g s (cellAt g u) ↔ 0 ≤ times[u]! ∧ times[u]! ≤ s) :
      Flooded g t (cellAt g v) ↔ tile g (cellAt g v) = .water ∨
        Open g (cellAt g v) ∧ ∃ u, Near g v u ∧ 0 ≤ times[u]! ∧ times[u]! < t := by
    refine (valid.flooded_iff inside).trans (or_congr_right (and_congr_right fun _ =>
      exists_congr fun u => and_congr_right fun near => ⟨fun ⟨s, lt, wet⟩ => ?_, fun _ => ?_⟩))
    · have := (earlier s lt u near.2.1).1 wet; omega
    · exact ⟨t - 1, by omega, (earlier _ (by omega) u near.2.1).2 (by omega)⟩
  refine ⟨fun h v inside t => (h t v inside).symm.trans (unfolded t v inside fun s _ => h s),
    fun due t => ?_⟩
  induction t using Nat.strongRecOn with
  | _ t ih => exact fun v inside => (unfolded t v inside ih).trans (due v inside t).symm

theorem Valid.route_iff (valid : Valid g) (isGoal : OnlyAt g .destination goal) (route : Array Cell) :
    Route g route ↔ route.size ≠ 0 ∧ (walker g).Route (cellAt g) (placeOf g goal) route := by
  have ⟨_, back⟩ := valid.place (c := goal) (by simp [isGoal.holds])
  refine and_congr_right fun _ => ⟨fun ⟨start, last, moves⟩ => ?_,
    fun ⟨⟨v, start, first⟩, last, moves⟩ =>
      ⟨first ▸ start.2, by rw [last, back, isGoal], fun i lt => ?_⟩⟩
  · have place i (lt : i < route.size) := valid.place (c := route[i]!) <|
      match i with
      | 0 => by simp [start]
      | i + 1 => (moves i lt).2.2.1
    have ⟨inside, first⟩ := place 0 (by omega)
    refine ⟨⟨_, ⟨inside, first.symm ▸ start⟩, first.symm⟩, by rwa [back, ← isGoal], fun i lt => ?_⟩
    have ⟨left, here⟩ := place i (by omega)
    have ⟨right, there⟩ := place _ lt
    refine ⟨_, _, here.symm, there.symm, ⟨left, right, ?_⟩, ?_⟩ <;> rw [here, there]
    · exact (moves i lt).2.1
    · exact moves i lt
  · obtain ⟨u, v, here, there, step⟩ := moves i lt
    exact here ▸ there ▸ step.2

end Flood
