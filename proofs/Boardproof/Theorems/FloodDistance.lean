import Boardproof.Spec.Flood
import Boardproof.Theorems.Answer

/-! Water and walker in terms of distances, which is how the solvers and the model see them. -/

namespace Flood

/-- `Path g k a c`: `k` steps lead from `a` to `c`, and none of the cells is a stone or `D`. -/
def Path (g : Grid) : Nat → Cell → Cell → Prop
  | 0, a, c => a = c ∧ Open g c
  | k + 1, a, c => ∃ b, Path g k a b ∧ Adjacent b c ∧ Open g c

/-- A path of `k` steps leads to `c` from a cell that holds `source` at second 0. -/
def From (g : Grid) (source : Tile) (k : Nat) (c : Cell) : Prop :=
  ∃ a, tile g a = source ∧ Path g k a c

/-- `c` is at distance `d` from `S`, and strictly further from all water. -/
def WalkerClaims (g : Grid) (d : Nat) (c : Cell) : Prop :=
  Least (From g .start · c) d ∧ ∀ k, From g .water k c → d < k

/-- `c` is at distance `d` from the nearest water, and no nearer to `S`. -/
def WaterClaims (g : Grid) (d : Nat) (c : Cell) : Prop :=
  Least (From g .water · c) d ∧ ∀ k, From g .start k c → d ≤ k

variable {g : Grid} {source : Tile} {i j t d : Nat} {b c : Cell}

theorem from_zero : From g source 0 c ↔ tile g c = source ∧ Open g c := by
  grind [From, Path]

theorem from_succ :
    From g source (t + 1) c ↔ ∃ b, From g source t b ∧ Adjacent b c ∧ Open g c :=
  ⟨fun ⟨a, ha, b, path, step⟩ => ⟨b, ⟨a, ha, path⟩, step⟩,
    fun ⟨b, ⟨a, ha, path⟩, step⟩ => ⟨a, ha, b, path, step⟩⟩

theorem From.open (h : From g source t c) : Open g c := by
  cases t <;> grind [From, Path]

theorem From.append (h : From g source i b) (path : Path g j b c) : From g source (i + j) c := by
  induction j generalizing c with
  | zero => exact path.1 ▸ h
  | succ j ih =>
    obtain ⟨middle, path, step⟩ := path
    exact from_succ.2 ⟨middle, ih path, step⟩

theorem Flooded.mono (h : Flooded g i c) (le : i ≤ j) : Flooded g j c := by
  induction le with
  | refl => exact h
  | step _ ih => exact .inl ih

/-- A cell is flooded at second `t` exactly if it is within `t` steps of the first water. -/
theorem flooded_iff_distance (g : Grid) (t : Nat) (c : Cell) :
    Flooded g t c ↔ ∃ k ≤ t, From g .water k c := by
  induction t generalizing c with
  | zero => simp +contextual [Flooded, from_zero, Open]
  | succ t ih =>
    simp only [Flooded, ih]
    constructor
    · rintro (⟨k, le, h⟩ | ⟨isOpen, b, adjacent, k, le, h⟩)
      · exact ⟨k, by omega, h⟩
      · exact ⟨k + 1, by omega, from_succ.2 ⟨b, h, adjacent, isOpen⟩⟩
    · rintro ⟨_ | k, le, h⟩
      · exact .inl ⟨0, by omega, h⟩
      · obtain ⟨b, h, adjacent, isOpen⟩ := from_succ.1 h
        exact .inr ⟨isOpen, b, adjacent, k, by omega, h⟩

theorem Flooded.open (h : Flooded g t c) : Open g c :=
  have ⟨_, _, path⟩ := (flooded_iff_distance g t c).1 h
  path.open

theorem step_to_destination (isGoal : tile g c = .destination) (off : tile g b ≠ .destination)
    (adjacent : Adjacent b c) : Step g t b c :=
  ⟨off, adjacent, by simp [isGoal], fun wet => wet.open.2 isGoal⟩

/-- Water is as fast as the walker, so a walk is safe if its last cell is. -/
theorem stands_iff (off : tile g c ≠ .destination) :
    Stands g t c ↔ From g .start t c ∧ ¬ Flooded g t c := by
  induction t generalizing c with
  | zero => grind [Stands, from_zero, Flooded, Open]
  | succ t ih =>
    constructor
    · intro ⟨b, stands, left, adjacent, free, dry⟩
      exact ⟨from_succ.2 ⟨b, ((ih left).1 stands).1, adjacent, free, off⟩, dry⟩
    · intro ⟨path, dry⟩
      obtain ⟨b, path, adjacent, isOpen⟩ := from_succ.1 path
      have stands := (ih path.open.2).2 ⟨path, fun wet => dry (.inr ⟨isOpen, b, adjacent, wet⟩)⟩
      exact ⟨b, stands, path.open.2, adjacent, isOpen.1, dry⟩

theorem WalkerClaims.stands (h : WalkerClaims g d c) : Stands g d c := by
  refine (stands_iff h.1.1.open.2).2 ⟨h.1.1, fun wet => ?_⟩
  obtain ⟨k, le, path⟩ := (flooded_iff_distance g d c).1 wet
  exact Nat.not_lt.2 le (h.2 k path)

theorem Stands.claims (h : Stands g t c) (off : tile g c ≠ .destination) :
    ∃ d ≤ t, WalkerClaims g d c := by
  obtain ⟨path, dry⟩ := (stands_iff off).1 h
  obtain ⟨d, le, least⟩ := exists_least (p := (From g .start · c)) path
  rw [flooded_iff_distance] at dry
  exact ⟨d, le, least, by grind⟩

theorem earliest_iff_claims (off : tile g c ≠ .destination) :
    Least (Stands g · c) d ↔ WalkerClaims g d c := by
  constructor
  · intro ⟨stands, least⟩
    obtain ⟨e, le, claims⟩ := stands.claims off
    exact Nat.le_antisymm le (least e claims.stands) ▸ claims
  · exact fun h => ⟨h.stands, fun t stands => h.1.2 t ((stands_iff off).1 stands).1⟩

/-- A solver may give each cell to whoever comes first, ties to the water, and let neither side
pass through the other's cells.
1. The walker can stand on a cell other than `D` exactly if it is strictly nearer to `S` than to
   any water.
2. The earliest second to stand there is its distance from `S`.
3. Every cell on a shortest path from `S` to a cell of the walker's is the walker's.
4. Every cell on a shortest path from the nearest water to a cell of the water's is the water's. -/
theorem first_come_claims (g : Grid) :
    (∀ c, tile g c ≠ .destination → ((∃ t, Stands g t c) ↔ ∃ d, WalkerClaims g d c)) ∧
    (∀ c d, tile g c ≠ .destination → (Least (Stands g · c) d ↔ WalkerClaims g d c)) ∧
    (∀ i j b c, From g .start i b → Path g j b c → WalkerClaims g (i + j) c → WalkerClaims g i b) ∧
    (∀ i j b c, From g .water i b → Path g j b c → WaterClaims g (i + j) c → WaterClaims g i b) := by
  refine ⟨fun c off => ⟨?_, ?_⟩, fun _ _ => earliest_iff_claims, ?_, ?_⟩
  · exact fun ⟨_, stands⟩ => (stands.claims off).imp fun _ => And.right
  · exact fun ⟨d, claims⟩ => ⟨d, claims.stands⟩
  all_goals
    intro i j b c before after ⟨⟨_, least⟩, rival⟩
    refine ⟨⟨before, fun k h => ?_⟩, fun k h => ?_⟩
    · have := least _ (h.append after); omega
    · have := rival _ (h.append after); omega

/-- The answer is 1 plus the least distance from `S` to a neighbour of `D` that is strictly nearer
to `S` than to any water, and -1 if `D` has no such neighbour. -/
theorem last_cell_decides (g : Grid) (a : Int) :
    IsAnswer (fun t => ∃ d last goal,
      t = d + 1 ∧ WalkerClaims g d last ∧ Adjacent last goal ∧ tile g goal = .destination) a ↔
    Answer g a := by
  refine answer_of_subgame ?_ ?_ a
  · rintro _ ⟨d, last, goal, rfl, claims, adjacent, isGoal⟩
    exact ⟨goal, isGoal, last, claims.stands, step_to_destination isGoal claims.1.1.open.2 adjacent⟩
  · rintro (_ | t) ⟨goal, isGoal, stands⟩
    · simp [Stands, isGoal] at stands
    · obtain ⟨last, stands, off, adjacent, -⟩ := stands
      obtain ⟨d, le, claims⟩ := stands.claims off
      exact ⟨d + 1, by omega, d, last, goal, rfl, claims, adjacent, isGoal⟩

/-- Once water holds every open neighbour of `D`, nobody arrives later: a search can stop. -/
theorem surrounded_is_final {goal : Cell}
    (surrounded : ∀ c, Adjacent c goal → Open g c → Flooded g t c) (h : Stands g d goal) :
    d ≤ t := by
  cases d with
  | zero => omega
  | succ d =>
    obtain ⟨last, stands, off, adjacent, -⟩ := h
    obtain ⟨path, dry⟩ := (stands_iff off).1 stands
    exact Nat.lt_of_not_le fun le => dry ((surrounded last adjacent path.open).mono le)

end Flood
