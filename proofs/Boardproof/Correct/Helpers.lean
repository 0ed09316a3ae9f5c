import Lean.Elab.Command
import Lean.Meta.Tactic.Delta
import Lean.Server.InfoUtils
import Boardproof.Correct.Attribute
import Boardproof.Correct.Machine

/-!
Two aids to changing the Rust. `simp` and `step_through` unfold each *helper*, which is a translated
function that no lemma mentions. And a proof that fails says which Rust it is about.
-/

namespace Machine

open Lean Meta Elab

/-- Where a function is in the Rust, if it is a translated one. That is its docstring. -/
def origin? (env : Environment) (name : Name) : IO (Option String) := do
  let some module := env.getModuleIdxFor? name | return none
  unless env.header.moduleNames[module.toNat]!.components.contains `Generated do return none
  return (← findSimpleDocString? env name).map (·.trimAscii.toString)

/-- The constants in a theorem's statement, unless Lean made that theorem itself. -/
private def subjects (env : Environment) (lemma : ConstantVal) : Array Name :=
  let name := privateToUserName lemma.name
  if name.isInternalDetail || isReservedName env name then #[] else lemma.type.getUsedConstants

/-- The subjects of the imported lemmas, which are gathered once for each file. -/
initialize importedSubjects : IO.Ref (Option NameSet) ← IO.mkRef none

private def isImportedSubject (env : Environment) (name : Name) : IO Bool := do
  if let some all ← importedSubjects.get then return all.contains name
  let mut all : NameSet := {}
  for module in env.header.moduleNames, data in env.header.moduleData do
    if [`Init, `Std, `Lean].contains module.getRoot then continue
    for constant in data.constants do
      if constant.isTheorem then all := (subjects env constant.toConstantVal).foldl .insert all
  importedSubjects.set all
  return all.contains name

def isHelper (env : Environment) (name : Name) : IO Bool := do
  unless name.getRoot == `Code && (← origin? env name).isSome do return false
  if ← isImportedSubject env name then return false
  return !(← env.getLocalConstantInfos (skipTheoremSubDecls := true)).any fun constant =>
    constant.kind == .thm && (subjects env constant.toConstantVal).contains name

/-- Unfolds the call that is the last argument but one. A hypothesis about it counts as a lemma. -/
private def unfoldHelper : Simp.DSimproc := fun e => do
  let .app (.app before call) after := e | return .continue
  let .const name _ := call.getAppFn | return .continue
  unless ← isHelper (← getEnv) name do return .continue
  if (← getLCtx).any fun it => !it.isAuxDecl && it.type.getUsedConstants.contains name then
    return .continue
  let some body ← delta? call | return .continue
  return .visit (mkApp2 before body after)

dsimproc [simp, rust] helperReturns (Returns _ _) := unfoldHelper
dsimproc [simp, rust] helperThen ((_ : Option _) >>= _) := unfoldHelper
dsimproc [simp, rust] helperBind (Option.bind _ _) := unfoldHelper

/-- The helpers that a function calls, and those that they call. -/
private partial def helpersOf (env : Environment) (name : Name) : IO (List Name) := do
  let called := ((env.find? name).bind (·.value?)).elim #[] (·.getUsedConstants)
  let direct ← called.toList.filterM (isHelper env ·)
  return (direct ++ (← direct.flatMapM (helpersOf env))).eraseDups

/-- Adds an error to each declaration that has one already. It names the first translated function in
the declaration's text. `proofs/check` looks for its words. -/
def nameTheRust : Linter where
  run declaration := do
    unless (← get).messages.hasErrors do return
    let env ← getEnv
    let mentions := (← getInfoTrees).foldl (init := #[]) <| InfoTree.foldInfo fun _ info found =>
      match info, info.pos? with
      | .ofTermInfo { expr := .const name _, .. }, some place => found.push (place.byteIdx, name)
      | _, _ => found
    for (_, name) in mentions.qsort (·.1 < ·.1) do
      let some origin ← origin? env name | continue
      let helpers ← (← helpersOf env name).filterMapM (origin? env ·)
      let covered := String.join (helpers.map (s!" It also covers {·}."))
      return ← logErrorAt declaration m!"the proof about {origin} fails.{covered}"

initialize addLinter nameTheRust

end Machine
