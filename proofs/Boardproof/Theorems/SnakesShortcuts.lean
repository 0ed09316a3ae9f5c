import Boardproof.Spec.Snakes
import Boardproof.Theorems.Answer

/-! The rolls that a snakes solver may ignore without changing any answer. -/

namespace Snakes

/-- `keep k square landing`: after `k` rolls, a solver follows the roll from `square` to `landing`. -/
abbrev Policy := Nat → Nat → Nat → Prop

/-- `Rests`, with only the rolls that a policy keeps. -/
inductive RestsKeeping (b : Board) (keep : Policy) : Nat → Nat → Prop
  | start : RestsKeeping b keep 0 1
  | roll {k square landing} : RestsKeeping b keep k square → Roll b square landing →
    keep k square landing → RestsKeeping b keep (k + 1) (restAfter b landing)

/-- With only the rolls that `keep` keeps, the game has the same answer. -/
def Suffices (b : Board) (keep : Policy) : Prop :=
  ∀ a, IsAnswer (fun k => RestsKeeping b keep k (goal b)) a ↔ Answer b a

/-- No game lands on this square at an earlier roll. -/
def FirstLanding (b : Board) : Policy := fun k _ landing =>
  ∀ j square, Rests b j square → Roll b square landing → k ≤ j

/-- The square holds -1 or a jump to itself. -/
def Plain (b : Board) (square : Nat) : Prop := restAfter b square = square

/-- The roll lands on a jump, or on the furthest plain square in reach. -/
def JumpOrFurthest (b : Board) : Policy := fun _ square landing =>
  Plain b landing → ∀ other, Roll b square other → Plain b other → other ≤ landing

variable {b : Board} {keep : Policy} {k square landing : Nat}

theorem RestsKeeping.rests (h : RestsKeeping b keep k square) : Rests b k square := by
  induction h with
  | start => exact .start
  | roll _ roll _ ih => exact ih.roll roll

theorem RestsKeeping.mono {more : Policy} (sub : ∀ k s l, keep k s l → more k s l)
    (h : RestsKeeping b keep k square) : RestsKeeping b more k square := by
  induction h with
  | start => exact .start
  | roll _ roll kept ih => exact ih.roll roll (sub _ _ _ kept)

/-- A shortest way to any square is made of first landings. -/
theorem RestsKeeping.first_landings (h : RestsKeeping b keep k square)
    (shortest : ∀ j, Rests b j square → k ≤ j) :
    RestsKeeping b (fun k s l => FirstLanding b k s l ∧ keep k s l) k square := by
  induction h with
  | start => exact .start
  | @roll k square landing _ roll kept ih =>
    have first : FirstLanding b k square landing := fun j _ rests other =>
      Nat.le_of_succ_le_succ (shortest _ (rests.roll other))
    exact (ih fun j rests => first j _ rests roll).roll roll ⟨first, kept⟩

private theorem exists_furthest (roll : Roll b square landing) (plain : Plain b landing) :
    ∃ far, landing ≤ far ∧ Roll b square far ∧ Plain b far ∧ JumpOrFurthest b k square far := by
  obtain ⟨_, _, ⟨far, farRoll, farPlain, rfl⟩, least⟩ := exists_least
    (p := fun gap => ∃ far, Roll b square far ∧ Plain b far ∧ gap = goal b - far)
    ⟨landing, roll, plain, rfl⟩
  have furthest other (roll : Roll b square other) (plain : Plain b other) : other ≤ far := by
    have := least _ ⟨other, roll, plain, rfl⟩
    grind [Roll]
  exact ⟨far, furthest _ roll plain, farRoll, farPlain, fun _ => furthest⟩

/-- What a dropped plain square could land on, the furthest one or the roll before it can. -/
private theorem landings_kept (h : Rests b k square) (roll : Roll b square landing) :
    ∃ j ≤ k, ∃ kept, RestsKeeping b (JumpOrFurthest b) j kept ∧ Roll b kept landing := by
  induction h generalizing landing with
  | start => exact ⟨0, Nat.le_refl 0, 1, .start, roll⟩
  | @roll k _ middle _ before ih =>
    obtain ⟨j, le, kept, rests, keptRoll⟩ := ih before
    by_cases plain : Plain b middle
    · obtain ⟨far, _, farRoll, farPlain, furthest⟩ := exists_furthest (k := j) keptRoll plain
      by_cases far < landing
      · exact ⟨j + 1, by omega, _, rests.roll farRoll furthest, by grind [Roll, Plain]⟩
      · exact ⟨j, by omega, kept, rests, by grind [Roll, Plain]⟩
    · exact ⟨j + 1, by omega, _, rests.roll keptRoll (absurd · plain), roll⟩

private theorem goal_kept (h : Rests b k square) (isGoal : square = goal b) :
    ∃ j ≤ k, RestsKeeping b (JumpOrFurthest b) j square := by
  cases h with
  | start => exact ⟨0, Nat.le_refl 0, .start⟩
  | roll rests roll =>
    obtain ⟨j, le, kept, rests, roll⟩ := landings_kept rests roll
    exact ⟨j + 1, by omega, rests.roll roll (by grind [JumpOrFurthest, Plain, Roll])⟩

/-- A solver may take both shortcuts below at once, and may keep any further rolls it likes. -/
theorem shortcuts_combine (b : Board) (keep : Policy)
    (keeps : ∀ k s l, FirstLanding b k s l ∧ JumpOrFurthest b k s l → keep k s l) :
    Suffices b keep := by
  refine answer_of_subgame (fun _ => RestsKeeping.rests) fun k wins => ?_
  obtain ⟨least, _, wins, shortest⟩ := exists_least (p := (Rests b · (goal b))) wins
  obtain ⟨j, le, kept⟩ := goal_kept wins rfl
  exact ⟨j, by omega, (kept.first_landings fun i h => Nat.le_trans le (shortest i h)).mono keeps⟩

/-- A solver need only land on each square at the earliest roll that can. Indeed, whichever
shortest game `game` picks out, every landing in it is the first. -/
theorem first_landing_suffices (b : Board) :
    Suffices b (FirstLanding b) ∧
    ∀ game k, Least (Rests b · (goal b)) k → RestsKeeping b game k (goal b) →
      RestsKeeping b (fun k s l => FirstLanding b k s l ∧ game k s l) k (goal b) :=
  ⟨shortcuts_combine b _ fun _ _ _ => And.left, fun _ _ least h => h.first_landings least.2⟩

/-- Of the plain squares that one roll reaches, a solver need only keep the furthest. -/
theorem furthest_plain_suffices (b : Board) : Suffices b (JumpOrFurthest b) :=
  shortcuts_combine b _ fun _ _ _ => And.right

private theorem Rests.transfer {other : Board} (same : goal other = goal b)
    (ends : ∀ s, 1 ≤ s → s ≤ goal b → restAfter other s = restAfter b s) (h : Rests b k square) :
    Rests other k square := by
  induction h with
  | start => exact .start
  | @roll _ _ landing _ roll ih =>
    rw [← ends landing (by grind [Roll]) roll.2.2]
    exact ih.roll (by grind [Roll])

/-- Writing -1 over any of the jumps that lead to their own square changes no answer. -/
theorem self_loop_is_plain {b erased : Board} (size : erased.size = b.size)
    (entries : ∀ s ≤ goal b, 1 ≤ s →
      entry erased s = entry b s ∨ (entry b s = s ∧ entry erased s = -1)) (a : Int) :
    Answer erased a ↔ Answer b a := by
  have same : goal erased = goal b := by simp [goal, size]
  have ends s (low : 1 ≤ s) (high : s ≤ goal b) : restAfter erased s = restAfter b s := by
    have := entries s high low
    grind [restAfter]
  have rests k s : Rests erased k s ↔ Rests b k s :=
    ⟨Rests.transfer same.symm (by grind), Rests.transfer same ends⟩
  simp only [Answer, rests, same]

end Snakes
