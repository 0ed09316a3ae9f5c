import Boardproof.Checker.Snakes
import Boardproof.Theorems.Bounds
import Boardproof.Theorems.Numbering

/-! The snakes checker accepts only true answers. -/

namespace Snakes

variable {b : Board}

theorem mem_moves {square next : Nat} :
    next ∈ moves b square ↔ ∃ landing, Roll b square landing ∧ restAfter b landing = next := by
  simp only [moves, Roll, List.mem_map, List.mem_filter, List.mem_range'_1]
  grind

theorem Rests.positive (valid : Valid b) {k square : Nat} (h : Rests b k square) : 1 ≤ square := by
  cases h with
  | start => omega
  | @roll _ _ landing _ roll =>
    obtain ⟨row, inBoard, inRow⟩ := entry_mem valid (s := landing) (by grind [Roll]) roll.2.2
    have := (valid.2.2.1 row inBoard).2 _ inRow
    grind [restAfter, Roll]

theorem label_le_rolls (valid : Valid b) {label : Nat → Time} (start : label 1 = some 0)
    (labels : NotUndercut b label) {k square : Nat} (h : Rests b k square) :
    (label square).AtMost k := by
  induction h with
  | start => simp [start]
  | @roll k square landing rests roll ih =>
    obtain ⟨j, le, eq⟩ := Time.atMost_iff.1 ih
    have undercut := labels (square - 1) (by grind [Roll])
    rw [Nat.sub_add_cancel (rests.positive valid)] at undercut
    exact (undercut j eq _ (mem_moves.2 ⟨landing, roll, rfl⟩)).mono (by omega)

theorem checkEvidence_sound {answer : Int} {label : Nat → Time} {route : List Nat} (valid : Valid b)
    (h : checkEvidence b answer label route = .holds) : Answer b answer := by
  obtain ⟨start, h⟩ := require_holds h
  obtain ⟨labels, h⟩ := require_holds h
  obtain ⟨meet, h⟩ := require_holds h
  obtain ⟨upper, -⟩ := require_holds h
  refine answer_of_bounds Rests.start ?_ upper (fun _ => label_le_rolls valid start labels) meet
  intro k square next rests move
  obtain ⟨landing, roll, rfl⟩ := mem_moves.1 (of_decide_eq_true move)
  exact rests.roll roll

/-- If the checker accepts, the board is valid and the answer is the true one. -/
theorem check_sound (c : Certificate) (h : check c = .holds) :
    Valid c.board ∧ Answer c.board c.answer := by
  obtain ⟨valid, h⟩ := require_holds h
  split at h
  · contradiction
  · exact ⟨valid, checkEvidence_sound valid (require_holds h).2⟩

end Snakes
