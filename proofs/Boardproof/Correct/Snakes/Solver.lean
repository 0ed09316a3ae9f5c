import Boardproof.Correct.Snakes.Jumps
import Boardproof.Correct.Snakes.Search

/-! `min_rolls` turns down exactly the invalid boards, and answers the others. -/

namespace Code.snakes.solver

open Machine Snakes

theorem mark_marks {words : Array Word} {first : Nat} (bits : UInt64)
    (inside : first / 64 + 1 < words.size) (small : first < 2 ^ 32) :
    Returns (mark words first bits) fun after =>
      after.size = words.size ∧ (∀ w : Nat, after[w]!.landed = words[w]!.landed) ∧
      ∀ p, after[p / 64]!.jumps.bit (p % 64) ↔
        words[p / 64]!.jumps.bit (p % 64) ∨ first ≤ p ∧ bits.bit (p - first) := by
  have low : first / 64 < words.size := by omega
  unfold mark; step_through
  simp only [stored, Array.size_setIfInBounds, inside, low, true_and, Nat.succ_ne_self, if_false]
  refine ⟨by omega, by omega, by omega, by omega, by omega, by omega, fun w => ?_, fun p => ?_⟩
  · (repeat' split) <;> simp [*]
  have := @bit_lt (x := bits) (i := p - first)
  split
  next high =>
    simp [high, show p % 64 + (63 - first % 64) + 1 = p - first by omega, show first ≤ p by omega]
  split
  next same =>
    simp [same, Nat.mod_lt, show p % 64 - first % 64 = p - first by omega,
      show first % 64 ≤ p % 64 ↔ first ≤ p by omega]
  exact (or_iff_left fun ⟨_, set⟩ => by have := this set; omega).symm

/-- What the scan leaves for the search. -/
private def Ready (c : Course) (count : Nat) (r : Bool × Array Word) : Prop :=
  (r.1 → Valid c.rows) ∧ (Valid c.rows →
    Returns (search c r.2 ⟨.replicate count 0, .replicate count 0, 0⟩ ⟨.replicate count 0,
      .replicate count 0, 0⟩)
      fun r => Valid c.rows ∧ Solves c.rows r.1)

private theorem scan_readies {c : Course} {count : Nat} (square : Square c.rows)
    (low : c.start < 64)
    (span : c.start + c.rows.size * c.rows.size + 64 = count * 64) (fits : Valid c.rows → c.Fits) :
    Returns (jumps.mark_jumps c.rows (fun first bits words =>
      usize (c.start + first) >>= (mark words · bits))
      (.replicate count ⟨0, 0⟩)) (Ready c count) := by
  have := square.sizes
  have blank (w : Nat) : (Array.replicate count (⟨0, 0⟩ : Word))[w]!.landed = 0 ∧
      (Array.replicate count (⟨0, 0⟩ : Word))[w]!.jumps = 0 := by
    by_cases h : w < count
    · simp [h]
    · simp [h]; exact ⟨rfl, rfl⟩
  refine (jumps.mark_jumps_marks square
    (fun words : Array Word => words.size = count ∧ (∀ w : Nat, words[w]!.landed = 0) ∧
      ∀ p, words[p / 64]!.jumps.bit (p % 64) → 0 ≤ entry c.rows (p - c.start + 1))
    (fun words p => words[(c.start + p) / 64]!.jumps.bit ((c.start + p) % 64))
    ⟨by simp, fun w => (blank w).1, by simp [blank]⟩
    fun first bits words _ ⟨size, clear, only⟩ jumps => ?_).mono ?_
  · step_through
    refine ⟨by omega, (mark_marks bits (by omega) (by omega)).mono fun after ⟨same, landed, marks⟩ =>
      ⟨⟨by omega, fun w => (landed w).trans (clear w), fun p set => ?_⟩,
        fun _ set => (marks _).2 (.inl set), fun i set => (marks _).2 (.inr ?_)⟩⟩
    · obtain old | ⟨_, new⟩ := (marks p).1 set
      · exact only p old
      · exact (show first + (p - (c.start + first)) = p - c.start by omega) ▸ jumps _ new
    · simpa [← Nat.add_assoc] using set
  refine fun r ⟨sound, ⟨size, clear, only⟩, jumps⟩ => ⟨sound, fun valid => ?_⟩
  have := (fits valid).span; have := (fits valid).bounds
  obtain rfl : count = c.goal / 64 + 2 := by omega
  refine (search_solves (fits valid) ⟨size, fun p low high plain => Course.rest_plain low ?_, only⟩
    clear Frontier.empty_listed rfl).mono fun _ => And.intro valid
  refine (valid.entry_range (by omega)).resolve_right fun jump => ?_
  have := jumps (p - c.start) (by omega) (by omega)
  rw [Nat.add_sub_cancel' low, plain] at this
  contradiction

theorem min_rolls_decides (b : Board) : Returns (min_rolls b) fun
    | .ok answer => Valid b ∧ Solves b answer
    | .error _ => ¬Valid b := by
  unfold min_rolls
  refine (check_shape_decides b).bind ?_
  rintro (_ | _) shape
  · exact returns_pure.2 fun valid => nomatch shape.2 valid.square
  have square := shape.1 rfl
  have := square.sizes
  step_through
  generalize counted : (b.size * b.size + 64 - 1) / 64 + 1 = count
  refine ⟨by omega, by omega, by omega,
    fun small => ⟨by omega, by omega, by omega, by omega, by omega, ?stack⟩,
    fun _ => ⟨by omega, by omega, by omega, by omega, by omega, ?heap⟩⟩
  case' stack => have room : count ≤ 8 ∧ 2 * count ≤ 2 * 8 := by omega
  case' heap => have room : count ≤ count ∧ 2 * count ≤ 2 * count := by omega
  -- On the stack or on the heap, the part of each buffer that is used is the same.
  all_goals
    rw [Array.extract_replicate, Nat.min_eq_left room.1, Nat.sub_zero, Array.size_replicate]
    refine ⟨by omega, (Course.new_fits square).mono ?_⟩
    rintro c ⟨rfl, low, _, fits⟩
    simp only [bind_pure]
    refine (scan_readies (count := count) square low (by omega) fits).mono fun r ⟨sound, solves⟩ =>
      ⟨fun _ => (check_cells_decides square).mono ?_, fun passed => ?_⟩
    rotate_left
    replace solves := solves (sound (Decidable.not_not.1 passed))
    rotate_left
    rintro (_ | _) cells
    · exact returns_pure.2 fun valid => nomatch cells.2 valid
    replace solves := solves (cells.1 rfl)
    step_through
    all_goals
      simp only [Array.extract_replicate, Array.size_replicate, Nat.min_eq_left room.2,
        Nat.sub_zero,
        Nat.min_self, show min count (2 * count) = count by omega, show 2 * count - count = count by omega]
      exact ⟨by omega, by omega, by omega, by omega, by omega, by omega, solves⟩

theorem board_decides (b : Board) : Returns (board.Board.new b) fun
    | .ok made => Valid b ∧ Returns made.min_rolls (Solves b)
    | .error _ => ¬Valid b := by
  refine (new_decides b).mono ?_
  rintro (_ | made) kept
  · exact kept
  obtain ⟨valid, rfl⟩ := kept
  unfold board.Board.min_rolls board.Board.rows'; step_through
  refine ⟨valid, (min_rolls_decides made.rows).mono ?_⟩
  rintro (_ | answer) holds
  · exact absurd valid holds
  · exact returns_some.2 holds.2

end Code.snakes.solver
