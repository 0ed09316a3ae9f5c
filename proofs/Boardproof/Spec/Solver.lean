import Boardproof.Spec.Flood
import Boardproof.Spec.Snakes

/-!
What `proofs/check --solver` asks of a translated function. It gives `none` if the Rust could panic,
overflow or run for ever, so `= some _` says that the Rust does none of these.
-/

/-- A type in which a solver may answer. -/
class Reply (α : Type) where
  /-- The answer as the rules write it, with -1 if there is no way. -/
  number : α → Int

/-- `i32`, `i64` or `isize`. -/
instance : Reply Int := ⟨id⟩

/-- `Option<u32>` or `Option<usize>`. -/
instance : Reply (Option Nat) := ⟨(·.elim (-1) Int.ofNat)⟩

def Snakes.Solves {α : Type} [Reply α] (solver : Board → Option α) : Prop :=
  ∀ b, Valid b → ∃ reply, solver b = some reply ∧ Answer b (Reply.number reply)

/-- The solver's rows hold bytes or characters. -/
def Flood.Solves {α : Type} [Reply α] (solver : Array (Array Nat) → Option α) : Prop :=
  ∀ rows g, Spells rows g → Valid g →
    ∃ reply, solver rows = some reply ∧ Answer g (Reply.number reply)
