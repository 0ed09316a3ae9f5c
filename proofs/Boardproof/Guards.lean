import Lean.Elab.Command
import Lean.Util.CollectAxioms

/-! Commands that fail the build if a theorem comes to say something else, or rests on too much. -/

open Lean Elab.Command

def moduleOf (env : Environment) (name : Name) : Name :=
  (env.getModuleIdxFor? name).elim .anonymous (env.header.moduleNames[·.toNat]!)

/-- Follows the statement through the hand-written definitions. Lean's own and the generated ones
count by their names, and the generated ones must really be generated. -/
def fingerprint (env : Environment) (headline : Name) : UInt64 := Id.run do
  let mut (pending, seen, digest) := ([headline], NameSet.empty, (0 : UInt64))
  while !pending.isEmpty do
    let name := pending.head!
    pending := pending.tail
    let module := moduleOf env name
    let isWritten := module.getRoot == `Boardproof && module.getPrefix != `Boardproof.Generated
    if seen.contains name || !isWritten then continue
    seen := seen.insert name
    let some info := env.find? name | continue
    let parts := match info with
      | .defnInfo definition => [definition.type, definition.value]
      | .inductInfo type => type.type :: type.ctors.map (.const · [])
      | _ => [info.type]
    digest := parts.foldl (mixHash · ·.hash) digest
    pending := parts.flatMap (·.getUsedConstants.toList) ++ pending
  return digest

/-- Compares each theorem's statement, and all the definitions in it, with its fingerprint. -/
def checkStatements (theorems : List (Name × UInt64)) : CommandElabM Unit := do
  let env ← getEnv
  for (name, expected) in theorems do
    let found := fingerprint env name
    unless (env.find? name).any (·.isTheorem) && found == expected do
      logError m!"the statement of {name} has changed, or a definition in it: its fingerprint is {found}"

/-- Allows only Lean's three standard axioms in all that is imported from this project, which has to
include `cited`. Unfinished proofs and proofs by compiled code both bring other axioms. -/
def checkAxioms (cited : List Name) : CommandElabM Unit := do
  let allowed := [``propext, ``Classical.choice, ``Quot.sound]
  let header := (← getEnv).header
  let everything := (header.moduleNames.zip header.moduleData).flatMap fun (module, data) =>
    if module.getRoot == `Boardproof then data.constNames else #[]
  for name in cited do
    unless everything.contains name do throwError "{name} is not among the checked declarations"
  for name in everything do
    for used in ← collectAxioms name do
      unless allowed.contains used do logError m!"{name} rests on the axiom {used}"
