import Boardproof.Reader.Certificate
import Boardproof.Theorems.FloodSound
import Boardproof.Theorems.SnakesSound

/-- If the program says `holds`, then what it read is a valid board with its true answer. -/
theorem audit_sound (text : ByteArray) (h : audit text = .holds) :
    (∃ c, Certificate.read text = .ok (.snakes c) ∧
      Snakes.Valid c.board ∧ Snakes.Answer c.board c.answer) ∨
    (∃ c, Certificate.read text = .ok (.flood c) ∧
      Flood.Valid c.board ∧ Flood.Answer c.board c.answer) := by
  unfold audit at h
  split at h
  next => contradiction
  next c read => exact .inl ⟨c, read, Snakes.check_sound c h⟩
  next c read => exact .inr ⟨c, read, Flood.check_sound c h⟩
