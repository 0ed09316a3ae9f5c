import Boardproof.Checker.Flood
import Boardproof.Checker.Snakes
import Boardproof.Reader.Json

/-!
JSON to a certificate. The theorems start where this file ends, so it is trusted to read the board
and the answer as they are written. Misread evidence could not make a wrong answer hold.
-/

inductive Certificate
  | snakes (c : Snakes.Certificate)
  | flood (c : Flood.Certificate)

namespace Json

private def int? : Json → Option Int
  | integer value => some value
  | _ => none

private def string? : Json → Option String
  | string value => some value
  | _ => none

@[specialize]
private def arrayOf {α} (item : Json → Option α) : Json → Option (Array α)
  | array items => items.mapM item
  | _ => none

private def time? (json : Json) : Option Time := do
  let value ← json.int?
  guard (-1 ≤ value && value ≤ 0x7fffffff)
  return value.toNat?

/-- A negative number in a route names a place off the board, as a huge one does. -/
private def place? (json : Json) : Option Nat :=
  json.int?.map (·.toNat?.getD (maxCells + 1))

private def cell? (json : Json) : Option Cell := do
  let #[row, column] ← json.arrayOf place? | none
  return (row, column)

private def tile? (json : Json) : Option Flood.Tile := do
  let [c] := (← json.string?).toList | none
  Flood.Tile.ofChar? c

private def tiles? : Json → Option (Array Flood.Tile)
  | string row => row.toList.toArray.mapM Flood.Tile.ofChar?
  | row => row.arrayOf tile?

/-- The members with the keys that the format knows. -/
private def members (items : Array Json) : Except String (List (String × Json)) := do
  let mut found := []
  for i in [:items.size:2] do
    let some key := items[i]!.string? | throw "a key is no Unicode text"
    if key ∈ ["version", "puzzle", "board", "answer", "route", "labels", "flood_times"] then
      if (found.lookup key).isSome then throw s!"`{key}` is repeated"
      found := (key, items[i + 1]!) :: found
  return found

end Json

open Json in
def Certificate.read (text : ByteArray) : Except String Certificate := do
  let some (object items) := parse text | throw "the text is no JSON object"
  let members ← members items
  let get {α} (key : String) (read : Json → Option α) : Option α := (members.lookup key).bind read
  let need {α} (key : String) (read : Json → Option α) : Except String α :=
    (get key read).elim (throw s!"`{key}` is missing or malformed") pure
  if (← need "version" int?) != 1 then throw "the version is unknown: this checker reads version 1"
  let answer ← need "answer" int?
  match ← need "puzzle" string? with
  | "snakes" =>
    let evidence := do
      return ⟨(← get "route" (arrayOf place?)).toList, ← get "labels" (arrayOf time?)⟩
    return .snakes { board := ← need "board" (arrayOf (arrayOf int?)), answer, evidence }
  | "flood" =>
    let times key := get key (arrayOf (arrayOf time?))
    let evidence := do
      return ⟨(← get "route" (arrayOf cell?)).toList, ← times "labels", ← times "flood_times"⟩
    return .flood { board := ← need "board" (arrayOf tiles?), answer, evidence }
  | _ => throw "the puzzle is unknown: it must be \"snakes\" or \"flood\""

/-- The program's verdict on the text of one certificate. -/
def audit (text : ByteArray) : Verdict :=
  match Certificate.read text with
  | .error reason => .invalid reason
  | .ok (.snakes c) => Snakes.check c
  | .ok (.flood c) => Flood.check c
