import Boardproof.Checker.Flood
import Boardproof.Theorems.Bounds
import Boardproof.Theorems.FloodVariants

/-! The flood checker accepts only true answers. -/

namespace Flood

variable {g : Grid} {time label : Cell → Time} {t : Nat} {b c : Cell}

theorem mem_neighbours : c ∈ neighbours b ↔ Adjacent b c := by
  obtain ⟨_, _⟩ := b
  obtain ⟨_, _⟩ := c
  simp [neighbours, Adjacent]
  omega

theorem adjacent_comm : Adjacent b c ↔ Adjacent c b := by
  unfold Adjacent
  omega

/-- A check of every cell covers the plane, as a matrix that fits has nothing outside them. -/
theorem EveryCell.or_outside {p : Cell → Prop} (h : EveryCell g p) (c : Cell) :
    p c ∨ ∀ {α : Type} {matrix : Array (Array α)},
      Fits g matrix → matrix[c.1]?.bind (·[c.2]?) = none := by
  by_cases inside : c.1 < g.size ∧ c.2 < width g
  · exact .inl (h _ inside.1 _ inside.2)
  · refine .inr fun {_ matrix} ⟨rows, columns⟩ => Option.bind_eq_none_iff.2 fun row eq => ?_
    have := columns row (Array.mem_of_getElem? eq)
    grind

theorem FoundOnly.onlyAt {kind : Tile} (h : FoundOnly g kind c) (fits : Fits g g)
    (notStone : kind ≠ .stone) : OnlyAt g kind c := by
  refine fun other => ⟨?_, fun eq => eq ▸ h.1⟩
  obtain only | outside := h.2.or_outside other
  · exact only
  · simp [tile, outside fits, notStone.symm]

/-- The equation has one solution: the true flood times. -/
theorem flooded_iff_time (equation : ∀ c, time c = dueTime g time c) :
    Flooded g t c ↔ (time c).AtMost t := by
  induction t generalizing c with
  | zero =>
    rw [equation c]
    cases kind : tile g c <;> simp [Flooded, dueTime, kind]
  | succ t ih =>
    have spreads : (Time.least ((neighbours c).map time)).AtMost t ↔
        ∃ b, Adjacent b c ∧ Flooded g t b := by
      simp only [Time.least_atMost, List.mem_map, mem_neighbours, ih, adjacent_comm (b := c)]
      grind
    have stays : Flooded g t c → (time c).AtMost (t + 1) := fun h => (ih.1 h).mono (by omega)
    rw [Flooded, ← spreads]
    rw [ih, equation c] at stays ⊢
    cases kind : tile g c <;> simp [dueTime, Open, kind] at stays ⊢ <;> exact stays

theorem legal_iff_step (equation : ∀ c, time c = dueTime g time c) :
    legal g time t b c ↔ Step g t b c := by
  simp only [legal, Step, mem_neighbours, flooded_iff_time equation, decide_eq_true_eq]

theorem label_le_seconds (equation : ∀ c, time c = dueTime g time c)
    (start : ∀ c, tile g c = .start → label c = some 0) (labels : ∀ c, notUndercut g time label c)
    (h : Stands g t c) : (label c).AtMost t := by
  induction t generalizing c with
  | zero => simp [start c h]
  | succ t ih =>
    obtain ⟨b, stands, step⟩ := h
    obtain ⟨k, le, eq⟩ := Time.atMost_iff.1 (ih stands)
    have move := (legal_iff_step equation).2 (step.earlier le)
    exact (of_decide_eq_true (labels b) k eq c (mem_neighbours.2 step.2.1) move).mono (by omega)

theorem checkEvidence_sound {start goal : Cell} {answer : Int} {e : Evidence} (fits : Fits g g)
    (isStart : OnlyAt g .start start) (isGoal : OnlyAt g .destination goal)
    (h : checkEvidence g start goal answer e = .holds) : Answer g answer := by
  obtain ⟨⟨labelsFit, timesFit⟩, h⟩ := require_holds h
  obtain ⟨times, h⟩ := require_holds h
  obtain ⟨startLabel, h⟩ := require_holds h
  obtain ⟨labels, h⟩ := require_holds h
  obtain ⟨meet, h⟩ := require_holds h
  obtain ⟨upper, -⟩ := require_holds h
  have equation c : e.floodTimes.at c = dueTime g e.floodTimes.at c :=
    (times.or_outside c).elim id fun outside => by
      simp [Times.at, dueTime, tile, outside fits, outside timesFit]
  have labels c : notUndercut g e.floodTimes.at e.labels.at c :=
    (labels.or_outside c).elim id fun outside => by
      simp [notUndercut, Times.at, outside labelsFit]
  simp only [Answer, isGoal _, exists_eq_left]
  refine answer_of_bounds (reaches := Stands g) ((isStart start).2 rfl) ?_ upper ?_ meet
  · exact fun _ b _ stands move => ⟨b, stands, (legal_iff_step equation).1 move⟩
  · exact fun _ => label_le_seconds equation (fun c h => (isStart c).1 h ▸ startLabel) labels

/-- If the checker accepts, the grid is valid and the answer is the true one. -/
theorem check_sound (c : Certificate) (h : check c = .holds) :
    Valid c.board ∧ Answer c.board c.answer := by
  obtain ⟨⟨fits, size, start, goal⟩, h⟩ := require_holds h
  have isStart := start.onlyAt fits nofun
  have isGoal := goal.onlyAt fits nofun
  refine ⟨⟨fits.2, size, ⟨_, isStart⟩, ⟨_, isGoal⟩⟩, ?_⟩
  split at h
  · contradiction
  · exact checkEvidence_sound fits isStart isGoal h

end Flood
