import Boardproof.Correct.Flood.Bitboard.Ground
import Boardproof.Correct.Flood.Survey

/-! `pack` validates any rectangle, and turns a valid grid into bits. -/

namespace Flood.Bitboard
open Machine Code.flood.bitboard.packed

variable {rows : Rows} {g : Grid} {columns : Nat}

theorem pack_validates (rectangle : Rectangle rows columns) :
    Returns (pack rows.toList columns) fun
      | .ok (ground, survey) => Marked rows survey.start survey.destination ∧
        ground.springs.size < 2 ^ 32
      | .error _ => ¬Legal rows := by
  have bounds := rectangle.shape.bounds
  have small := few_words rectangle.shape
  step_through [pack, Array.length_toList, show columns + 64 - 1 = columns + 63 from rfl]
  obtain ⟨stride, words⟩ : ∃ stride, (columns + 63) / 64 + 1 = stride := ⟨_, rfl⟩
  rw [words] at small ⊢
  refine ⟨by omega, by omega, by omega, small, (survey_returns (fun row word (ground : Packed) =>
    ground.stride = stride ∧ ground.free.size = (rows.size + 2) * stride ∧
      ground.springs.size ≤ row * stride + word)
    rectangle.even (by omega) (by simp) ?_ (by simp only [Nat.succ_mul]; omega)).mono ?_⟩
  · rintro row word _ _ ground inRows inRow - ⟨same, size, few⟩
    have := Nat.mul_le_mul_right stride (show row + 1 + 1 ≤ rows.size + 2 by omega)
    rw [Nat.succ_mul] at this
    step_through [Packed.set_free_word, same, Array.size_setIfInBounds, Array.size_push]
    omega
  · rintro ⟨_ | _, _⟩ found <;> step_through []
    · exact found
    · obtain ⟨marked, -, -, few⟩ := found
      exact ⟨marked, by rw [Nat.add_mul] at small; omega⟩

theorem pack_shows (spells : Spells rows g) (valid : Valid g) :
    Returns (pack rows.toList (width g)) fun result => ∀ ground survey,
      result = .ok (ground, survey) → Packed.Shows ground g fun _ => True := by
  have bounds := valid.bounds
  have rectangle := spells.rectangle valid
  have small := few_words rectangle.shape
  have height := spells.size
  step_through [pack, Array.length_toList, show width g + 64 - 1 = width g + 63 from rfl]
  refine ⟨by omega, by omega, by omega, small, (survey_returns (fun row word (ground : Packed) =>
    ground.Shows g fun c => c.1 < row ∨ c.1 = row ∧ c.2 / 64 < word) rectangle.even (by omega) ?_ ?_
    fun _ _ _ shows => shows.congr fun _ _ _ => by omega).mono ?_⟩
  · refine ⟨⟨valid, rfl, by simp [height], fun _ => And.left, fun row word _ i => ?_⟩,
      by simp, by simp⟩
    have zero n j : (Array.replicate n (0 : UInt64))[(j : Nat)]! = 0 := by
      by_cases h : j < n <;> simp [h] <;> rfl
    simp [zero]
  · rintro row word passable water ground inRows inRow ⟨isPassable, isWater⟩ shows
    simp only [spells.byteAt, ne_eq, Tile.byte_eq] at isPassable isWater
    have inside : Inside g (row + 1) (word + 1) := by unfold Inside; omega
    have place c (h : InWord (row + 1) (word + 1) c) : (row, word * 64 + c.2 % 64) = c := by
      unfold InWord at h; ext <;> dsimp only <;> omega
    have wet c : CellMask.Has ⟨row + 1, word + 1, water⟩ c ↔
        InWord (row + 1) (word + 1) c ∧ tile g c = .water :=
      and_congr_right fun h => by simp [isWater, place c h, Nat.mod_lt]
    step_through []
    refine ⟨by omega, by omega, by omega, by omega, (shows.holds.set_free_word inside
      (free' := fun c => tile g c ≠ .stone ∧ (c.1 < row ∨ c.1 = row ∧ c.2 / 64 < word + 1))
      (fun _ => And.left) (fun c h => ?_) (by grind [InWord])).mono fun changed ⟨holds, same⟩ => ?_⟩
    · rw [isPassable, place c h]; grind [InWord]
    have listed c (isWater : tile g c = .water) (_ : c.1 < row ∨ c.1 = row ∧ c.2 / 64 < word + 1) :
        Listed changed.springs c ∨ CellMask.Has ⟨row + 1, word + 1, water⟩ c := by
      have := shows.listed c isWater
      rw [same, wet]
      grind [InWord]
    refine ⟨fun nonzero => ⟨{ holds with }, fun mask mem => ?_, by simpa using listed⟩, fun blank =>
      ⟨holds, same ▸ shows.springs, fun c a b => (listed c a b).resolve_right fun h =>
        blank h.ne_zero⟩⟩
    obtain old | rfl := Array.mem_push.1 mem
    · exact shows.springs mask (same ▸ old)
    · obtain ⟨c, has⟩ := has_of_ne_zero inside.1 inside.2.2.1 nonzero
      exact ⟨⟨inside, fun c h => ((wet c).1 h).2⟩, c, has, by simp [((wet c).1 has).2]⟩
  · rintro ⟨_ | _, _⟩ found <;> step_through []
    · nofun
    · rintro _ _ ⟨⟩
      exact found.2.congr fun _ h _ => by simp [height, h]

end Flood.Bitboard
