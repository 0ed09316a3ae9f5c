import Lean.Elab.Command
import Lean.Util.CollectAxioms
import Generated.Solver
import Proof

/-!
Fails unless the user's theorem `correct` proves `Goal` from Lean's three standard axioms. `Goal` was
stated before the user's file was read, and is named here as data, so no notation can change it.
-/

open Lean

run_cmd Elab.Command.liftCoreM do
  let env ← getEnv
  unless env.contains `correct do throwError "there is no `theorem correct : Goal`"
  let verdict := { name := `verdict, levelParams := [], type := .const `Goal [], value := .const `correct [] }
  unless (env.toKernelEnv.addDecl {} (.thmDecl verdict)).toBool do
    throwError "the theorem `correct` states something other than `Goal`"
  for used in ← collectAxioms `correct do
    unless [`propext, `Classical.choice, `Quot.sound].contains used do
      throwError "the theorem `correct` rests on the axiom {used}"
