import Boardproof.Theorems.FloodDistance

/-! Readings of the flood rules that differ from the specification and give the same answers. -/

namespace Flood

variable {g : Grid} {t k early : Nat} {b c : Cell}

theorem Step.earlier (h : Step g t b c) (le : early ≤ t) : Step g early b c :=
  ⟨h.1, h.2.1, h.2.2.1, fun wet => h.2.2.2 (wet.mono (by omega))⟩

/-- `Continues g t b k c`: a walker on `b` at second `t` can be on `c` after `k` more seconds. -/
def Continues (g : Grid) (t : Nat) (b : Cell) : Nat → Cell → Prop
  | 0, c => b = c
  | k + 1, c => ∃ last, Continues g t b k last ∧ Step g (t + k) last c

/-- The walks of the specification are exactly those that continue from second `t`. -/
theorem stands_add : Stands g (t + k) c ↔ ∃ b, Stands g t b ∧ Continues g t b k c := by
  induction k generalizing c with
  | zero => simp [Continues]
  | succ k ih =>
    rw [← Nat.add_assoc]
    simp only [Stands, Continues, ih]
    grind

/-- Wherever a walker on `b` at second `t` can go, one who got to `b` earlier gets as much earlier.
So a solver need only visit each cell once. -/
theorem earlier_is_never_worse (stands : Stands g early b) (le : early ≤ t)
    (h : Continues g t b k c) : Stands g (early + k) c := by
  induction k generalizing c with
  | zero => exact (show b = c from h) ▸ stands
  | succ k ih =>
    obtain ⟨last, before, step⟩ := h
    exact ⟨last, ih before, step.earlier (Nat.add_le_add_right le k)⟩

/-- `Stands`, for a walker who may also wait on a cell that stays dry. -/
def StandsWaiting (g : Grid) : Nat → Cell → Prop
  | 0, c => tile g c = .start
  | t + 1, c =>
    (∃ b, StandsWaiting g t b ∧ Step g t b c) ∨ (StandsWaiting g t c ∧ ¬ Flooded g (t + 1) c)

private theorem Stands.waiting (h : Stands g t c) : StandsWaiting g t c := by
  induction t generalizing c with
  | zero => exact h
  | succ t ih => exact .inl (h.imp fun _ => And.imp_left ih)

private theorem StandsWaiting.hurry (h : StandsWaiting g t c) : ∃ j ≤ t, Stands g j c := by
  induction t generalizing c with
  | zero => exact ⟨0, Nat.le_refl 0, h⟩
  | succ t ih =>
    obtain ⟨b, before, step⟩ | ⟨before, -⟩ := h <;> obtain ⟨j, le, stands⟩ := ih before
    · exact ⟨j + 1, by omega, b, stands, step.earlier le⟩
    · exact ⟨j, by omega, stands⟩

/-- A looser rule for the walker keeps the answer if it gets the walker nowhere sooner. -/
private theorem answer_of_looser {loose : Nat → Cell → Prop}
    (sub : ∀ {t c}, Stands g t c → loose t c)
    (noSooner : ∀ {t c}, loose t c → ∃ j ≤ t, Stands g j c) (a : Int) :
    Answer g a ↔ IsAnswer (fun t => ∃ c, tile g c = .destination ∧ loose t c) a := by
  refine answer_of_subgame (fun _ ⟨c, isGoal, h⟩ => ⟨c, isGoal, sub h⟩) (fun _ ⟨c, isGoal, h⟩ => ?_) a
  obtain ⟨j, le, stands⟩ := noSooner h
  exact ⟨j, le, c, isGoal, stands⟩

/-- The answer is the same if the walker may wait. -/
theorem waiting_never_helps (g : Grid) (a : Int) :
    Answer g a ↔ IsAnswer (fun t => ∃ c, tile g c = .destination ∧ StandsWaiting g t c) a :=
  answer_of_looser Stands.waiting StandsWaiting.hurry a

/-- `Flooded`, for water that spreads to empty cells only and so never enters `S`. -/
def FloodedDryStart (g : Grid) : Nat → Cell → Prop
  | 0, c => tile g c = .water
  | t + 1, c =>
    FloodedDryStart g t c ∨ (tile g c = .empty ∧ ∃ b, Adjacent b c ∧ FloodedDryStart g t b)

/-- `Stands`, against that water. -/
def StandsDryStart (g : Grid) : Nat → Cell → Prop
  | 0, c => tile g c = .start
  | t + 1, c => ∃ b, StandsDryStart g t b ∧
    tile g b ≠ .destination ∧ Adjacent b c ∧ tile g c ≠ .stone ∧ ¬ FloodedDryStart g (t + 1) c

private theorem FloodedDryStart.mono (h : FloodedDryStart g early c) (le : early ≤ t) :
    FloodedDryStart g t c := by
  induction le with
  | refl => exact h
  | step _ ih => exact .inl ih

private theorem FloodedDryStart.flooded (h : FloodedDryStart g t c) : Flooded g t c := by
  induction t generalizing c with
  | zero => exact h
  | succ t ih =>
    exact h.imp ih fun ⟨empty, b, adjacent, wet⟩ => ⟨by simp [Open, empty], b, adjacent, ih wet⟩

/-- Water that came through `S` is behind the walker. -/
private theorem Flooded.behind (h : Flooded g t c) :
    FloodedDryStart g t c ∨ ∃ j < t, From g .start j c := by
  induction t generalizing c with
  | zero => exact .inl h
  | succ t ih =>
    obtain wet | ⟨isOpen, b, adjacent, wet⟩ := h
    · exact (ih wet).imp .inl fun ⟨j, _, path⟩ => ⟨j, by omega, path⟩
    · obtain wet | ⟨j, _, path⟩ := ih wet
      · match kind : tile g c with
        | .empty => exact .inl (.inr ⟨kind, b, adjacent, wet⟩)
        | .water => exact .inl (FloodedDryStart.mono (early := 0) kind (by omega))
        | .start => exact .inr ⟨0, by omega, from_zero.2 ⟨kind, isOpen⟩⟩
        | .stone | .destination => simp [Open, kind] at isOpen
      · exact .inr ⟨j + 1, by omega, from_succ.2 ⟨b, path, adjacent, isOpen⟩⟩

private theorem Stands.dryStart (h : Stands g t c) : StandsDryStart g t c := by
  induction t generalizing c with
  | zero => exact h
  | succ t ih =>
    obtain ⟨b, stands, off, adjacent, free, dry⟩ := h
    exact ⟨b, ih stands, off, adjacent, free, fun wet => dry wet.flooded⟩

private theorem StandsDryStart.hurry (h : StandsDryStart g t c) : ∃ j ≤ t, Stands g j c := by
  induction t generalizing c with
  | zero => exact ⟨0, Nat.le_refl 0, h⟩
  | succ t ih =>
    obtain ⟨b, before, off, adjacent, free, dry⟩ := h
    obtain ⟨j, _, stands⟩ := ih before
    by_cases isGoal : tile g c = .destination
    · exact ⟨j + 1, by omega, b, stands, step_to_destination isGoal off adjacent⟩
    · obtain ⟨d, _, path, least⟩ := exists_least (p := (From g .start · c))
        (from_succ.2 ⟨b, ((stands_iff off).1 stands).1, adjacent, free, isGoal⟩)
      refine ⟨d, by omega, (stands_iff isGoal).2 ⟨path, fun wet => ?_⟩⟩
      obtain wet | ⟨i, lt, shorter⟩ := wet.behind
      · exact dry (wet.mono (by omega))
      · exact Nat.not_le.2 lt (least i shorter)

/-- The answer is the same if water never enters `S`. -/
theorem water_in_start_changes_nothing (g : Grid) (a : Int) :
    Answer g a ↔ IsAnswer (fun t => ∃ c, tile g c = .destination ∧ StandsDryStart g t c) a :=
  answer_of_looser Stands.dryStart StandsDryStart.hurry a

end Flood
