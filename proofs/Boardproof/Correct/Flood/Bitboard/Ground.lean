import Boardproof.Correct.Flood.Bitboard.Masks

/-! The array of free words as a set of cells. -/

namespace Flood.Bitboard

open Machine Code.flood.bitboard.packed

abbrev Packed := Code.flood.bitboard.packed.Packed

/-- `bits` is what the word at `row` and `word` holds of `free`. The border holds nothing. -/
def WordOf (free : Cell → Prop) (row word : Nat) (bits : UInt64) : Prop :=
  ∀ i, bits.bit i ↔ i < 64 ∧ 1 ≤ row ∧ 1 ≤ word ∧ free (row - 1, (word - 1) * 64 + i)

/-- The set bits of `ground` are the cells of `free`. -/
structure Packed.Holds (ground : Packed) (g : Grid) (free : Cell → Prop) : Prop where
  valid : Valid g
  stride : ground.stride = (width g + 63) / 64 + 1
  size : ground.free.size = (g.size + 2) * ground.stride
  passable : ∀ c, free c → tile g c ≠ .stone
  words : ∀ row word, word < ground.stride →
    WordOf free row word ground.free[row * ground.stride + word]!

/-- The word is in the grid or its border, which on the right is the next row's first word. -/
def Bordered (g : Grid) (row word : Nat) : Prop :=
  row ≤ g.size + 1 ∧ word ≤ (width g + 63) / 64 ∨ row ≤ g.size ∧ word = (width g + 63) / 64 + 1

variable {g : Grid} {ground : Packed} {free free' : Cell → Prop} {c start goal : Cell}
  {row word : Nat} {bits : UInt64} {mask : CellMask}

theorem Inside.bordered (h : Inside g row word) : Bordered g row word := by
  unfold Inside at h
  exact .inl (by omega)

theorem WordOf.bit (h : WordOf free row word bits) (here : InWord row word c) :
    bits.bit (c.2 % 64) ↔ free c := by
  obtain ⟨rfl, rfl⟩ := here
  simp [h _, Nat.div_add_mod', Nat.mod_lt]

theorem few_words {height columns : Nat} (shape : Shape height columns) :
    (height + 2) * ((columns + 63) / 64 + 1) < 2 ^ 32 := by
  have := shape.bounds
  have := Nat.mul_le_mul_left (height + 2) (show (columns + 63) / 64 + 1 ≤ columns + 1 by omega)
  simp only [Nat.add_mul, Nat.mul_add] at this ⊢
  omega

namespace Packed.Holds

private theorem in_range (holds : ground.Holds g free) (low : row ≤ g.size + 1)
    (left : word < ground.stride) :
    row * ground.stride + word < 2 ^ 64 ∧ row * ground.stride + word < ground.free.size := by
  have := holds.stride ▸ few_words holds.valid.shape
  have := Nat.mul_le_mul_right ground.stride (show row + 1 ≤ g.size + 2 by omega)
  have := Nat.succ_mul row ground.stride
  have := holds.size
  grind

theorem free_word (holds : ground.Holds g free) (bordered : Bordered g row word) :
    Returns (ground.free_word row word) (WordOf free row word) := by
  have stride := holds.stride
  simp only [Packed.free_word, rust]
  suffices h : (row * ground.stride + word < 2 ^ 64 ∧
      row * ground.stride + word < ground.free.size) ∧
      WordOf free row word ground.free[row * ground.stride + word]! from
    ⟨by omega, h.1.1, h.1.2, h.2⟩
  obtain ⟨low, _⟩ | ⟨low, last⟩ := bordered
  · exact ⟨holds.in_range low (by omega), holds.words row word (by omega)⟩
  · rw [show row * ground.stride + word = (row + 1) * ground.stride + 0 by grind]
    refine ⟨holds.in_range (by omega) (by omega), fun i => ?_⟩
    rw [holds.words (row + 1) 0 (by omega) i]
    refine ⟨by omega, fun ⟨_, _, _, isFree⟩ => ?_⟩
    have := (holds.valid.inside (holds.passable _ isFree)).2
    omega

theorem free_among (holds : ground.Holds g free) (bordered : Bordered g mask.row mask.word) :
    Returns (ground.free_among mask) fun bits =>
      (∀ c, CellMask.Has { mask with bits } c ↔ mask.Has c ∧ free c) ∧
      (bits ≠ 0 → ∃ c, mask.Has c ∧ free c) := by
  refine (holds.free_word bordered).bind fun found isWord => returns_pure.2 ?_
  have has c : CellMask.Has { mask with bits := mask.bits &&& found } c ↔ mask.Has c ∧ free c := by
    have := isWord.bit (c := c)
    grind [CellMask.Has]
  refine ⟨has, fun nonzero => ?_⟩
  obtain ⟨i, set⟩ := ne_zero_iff.1 nonzero
  obtain ⟨-, below, beside, -⟩ := (isWord i).1 (by grind)
  exact (has_of_ne_zero below beside nonzero).imp fun c => (has c).1

theorem set_free_word (holds : ground.Holds g free) (inside : Inside g row word)
    (passable : ∀ c, free' c → tile g c ≠ .stone)
    (here : ∀ c, InWord row word c → (bits.bit (c.2 % 64) ↔ free' c))
    (elsewhere : ∀ c, ¬ InWord row word c → (free' c ↔ free c)) :
    Returns (ground.set_free_word row word bits) fun changed =>
      Holds changed g free' ∧ changed.springs = ground.springs := by
  obtain ⟨below, _, beside, _⟩ := inside
  have left : word < ground.stride := by have := holds.stride; omega
  obtain ⟨small, inRange⟩ := holds.in_range (row := row) (by omega) left
  simp only [Packed.set_free_word, rust, and_true]
  refine ⟨by omega, small, inRange, holds.valid, holds.stride, by simpa using holds.size, passable,
    fun r w (lt : w < ground.stride) i => ?_⟩
  have same : r * ground.stride + w = row * ground.stride + word ↔ r = row ∧ w = word := by
    refine ⟨fun eq => ?_, by grind⟩
    obtain rfl : w = word := by
      simpa [Nat.mod_eq_of_lt lt, Nat.mod_eq_of_lt left] using congrArg (· % ground.stride) eq
    exact ⟨Nat.eq_of_mul_eq_mul_right (m := ground.stride) (by omega) (by omega), rfl⟩
  simp only [stored inRange, same]
  split
  next eq =>
    obtain ⟨rfl, rfl⟩ := eq
    by_cases h : i < 64
    · rw [← here _ (by unfold InWord; omega), show ((w - 1) * 64 + i) % 64 = i by omega]
      simp [h, below, beside]
    · grind
  next other =>
    rw [holds.words r w lt i]
    exact and_congr_right fun _ => and_congr_right fun _ => and_congr_right fun _ =>
      (elsewhere _ (by unfold InWord; omega)).symm

theorem congr (holds : ground.Holds g free) (same : ∀ c, free c ↔ free' c) : ground.Holds g free' :=
  (funext fun c => propext (same c) : free = free') ▸ holds

end Packed.Holds

/-- The mask is in the grid, and has only cells that are flooded at second 0. -/
def CellMask.IsSpring (g : Grid) (mask : CellMask) : Prop :=
  Inside g mask.row mask.word ∧ ∀ c, mask.Has c → tile g c = .water

/-- `ground` has the cells that are `seen`, and their springs. -/
structure Packed.Shows (ground : Packed) (g : Grid) (seen : Cell → Prop) : Prop where
  holds : ground.Holds g fun c => tile g c ≠ .stone ∧ seen c
  springs : ∀ mask : CellMask, mask ∈ ground.springs → mask.IsSpring g ∧ mask.Occupied g
  listed : ∀ c, tile g c = .water → seen c → Listed ground.springs c

theorem Packed.Shows.congr {seen seen' : Cell → Prop} (h : ground.Shows g seen)
    (same : ∀ c, c.1 < g.size → c.2 < width g → (seen c ↔ seen' c)) : ground.Shows g seen' :=
  have same c (passable : tile g c ≠ .stone) := (h.holds.valid.inside passable).elim (same c)
  ⟨h.holds.congr fun c => and_congr_right (same c), h.springs,
    fun c isWater isSeen => h.listed c isWater ((same c (by simp [isWater])).2 isSeen)⟩

end Flood.Bitboard
