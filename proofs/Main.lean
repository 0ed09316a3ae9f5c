import Boardproof.Reader.Certificate
import Boardproof.Reader.Records

/-! The command line around `audit`. Verdicts and exit codes are those of `boardproof audit`. -/

def usage : String := "usage: proofs/check [--json] FILE...    (- is standard input)"

def Condition.name : Condition → String
  | .evidence => "evidence"
  | .floodTimes => "flood-times"
  | .startLabel => "start-label"
  | .labels => "labels"
  | .goalLabel => "goal-label"
  | .route => "route"

def jsonString (s : String) : String :=
  let escape (c : Char) :=
    if c < ' ' || c == '"' || c == '\\' then "\\u" ++ (BitVec.ofNat 16 c.toNat).toHex else c.toString
  "\"" ++ String.join (s.toList.map escape) ++ "\""

/-- A closed pipe is no error. -/
def printLine (line : String) : IO Unit :=
  try IO.println line catch
    | .resourceVanished .. => pure ()
    | error => throw error

def report (asJson : Bool) (file : String) (line : Nat) (verdict : Verdict) : IO UInt32 := do
  let object (verdict more : String) :=
    s!"\{\"file\":{jsonString file},\"line\":{line},\"verdict\":\"{verdict}\"{more}}"
  match verdict with
  | .holds =>
    printLine (if asJson then object "holds" "" else s!"{file}:{line}: holds")
    return 0
  | .fails condition =>
    printLine (if asJson then object "fails" s!",\"condition\":\"{condition.name}\""
      else s!"{file}:{line}: fails: {condition.name}")
    return 1
  | .invalid reason =>
    IO.eprintln s!"error: {file}:{line}: {reason}"
    if asJson then printLine (object "invalid" "")
    return 2

def checkFile (asJson : Bool) (path : String) : IO UInt32 := do
  let name := if path == "-" then "<stdin>" else path
  try
    let bytes ← if path == "-" then (← IO.getStdin).readBinToEnd else IO.FS.readBinFile path
    let texts := records bytes
    if texts.isEmpty then throw (.userError "there is no certificate in it")
    texts.foldlM (init := 0) fun exit (line, text) =>
      max exit <$> report asJson name line (audit text)
  catch error =>
    IO.eprintln s!"error: {name}: {error}"
    return 2

def main (arguments : List String) : IO UInt32 := do
  let (flags, paths) := arguments.partition fun a => a.startsWith "-" && a != "-"
  if paths.isEmpty || flags.any (· != "--json") then
    IO.eprintln usage
    return 2
  paths.foldlM (init := 0) fun exit path => max exit <$> checkFile (!flags.isEmpty) path
