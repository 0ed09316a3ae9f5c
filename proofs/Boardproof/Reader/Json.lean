/-!
A strict JSON parser. Lean's own would hide repeated keys, take `1.0` for `1` and recurse on nesting.
-/

inductive Json
  | integer (value : Int)
  | string (value : String)
  | array (items : Array Json)
  /-- Keys and values in turn. -/
  | object (items : Array Json)
  /-- Valid JSON that no certificate has a use for. -/
  | other
  deriving Inhabited

/-- The byte at `i` as a character, or NUL past the end. -/
@[inline]
def ByteArray.charAt (text : ByteArray) (i : Nat) : Char := Char.ofUInt8 (text[i]?.getD 0)

namespace Json

variable (text : ByteArray)

@[specialize]
private partial def skip (p : Char → Bool) (i : Nat) : Nat :=
  if p (text.charAt i) then skip p (i + 1) else i

private def digits (i : Nat) : Option Nat :=
  if (text.charAt i).isDigit then some (skip text Char.isDigit i) else none

/-- Integers have 64 bits, no fraction and no exponent, and `-0` is none. -/
private def number (start : Nat) : Option (Json × Nat) := do
  let negative := text.charAt start == '-'
  let first := if negative then start + 1 else start
  let last ← if text.charAt first == '0' then some (first + 1) else digits text first
  let mut i := last
  if text.charAt i == '.' then i ← digits text (i + 1)
  if (text.charAt i).toLower == 'e' then
    let sign := text.charAt (i + 1)
    i ← digits text (if sign == '+' || sign == '-' then i + 2 else i + 1)
  if i != last || last - first > 19 then return (other, i)
  let size := (last - first).fold (fun k _ n => 10 * n + ((text.charAt (first + k)).toNat - 48)) 0
  let value : Int := if negative then -size else size
  let fits := value.toInt64.toInt == value && !(negative && size == 0)
  return (if fits then integer value else other, i)

/-- The number in the escape `\uXXXX` at `i`. -/
private def codeUnit (i : Nat) : Option Nat := do
  guard (text.charAt i == '\\' && text.charAt (i + 1) == 'u')
  [2, 3, 4, 5].foldlM (init := 0) fun n k =>
    ("0123456789abcdef".toList.idxOf? (text.charAt (i + k)).toLower).map (16 * n + ·)

/-- The character that the escape at `i` stands for, or none for half a surrogate pair. -/
private def escape (i : Nat) : Option (Option Char × Nat) := do
  if let some c := ("\"\\/bfnrt".toList.zip "\"\\/\x08\x0c\n\r\t".toList).lookup (text.charAt (i + 1))
  then return (some c, i + 2)
  let code ← codeUnit text i
  if code.isValidChar then return (some (.ofNat code), i + 6)
  let low := (codeUnit text (i + 6)).getD 0
  if code / 0x400 == 0x36 && low / 0x400 == 0x37 then
    return (some (.ofNat (0x10000 + code % 0x400 * 0x400 + low % 0x400)), i + 12)
  return (none, i + 6)

private partial def quoted (i : Nat) (sofar : Option String) : Option (Json × Nat) := do
  let stop := skip text (fun c => c ≥ ' ' && c != '"' && c != '\\') i
  let plain ← String.fromUTF8? (text.extract i stop)
  let sofar := sofar.map (· ++ plain)
  if text.charAt stop == '"' then return (sofar.elim other string, stop + 1)
  guard (text.charAt stop == '\\')
  let (c, next) ← escape text stop
  quoted next (sofar.bind fun s => c.map s.push)

private def scalar (i : Nat) : Option (Json × Nat) :=
  let word (w : String) :=
    let stop := i + w.length
    if text.extract i stop == w.toUTF8 then some (other, stop) else none
  match text.charAt i with
  | '"' => quoted text (i + 1) (some "")
  | 't' => word "true"
  | 'f' => word "false"
  | 'n' => word "null"
  | _ => number text i

def parse : Option Json := do
  let token := skip text Char.isWhitespace
  -- `items` belong to the innermost open bracket, which `closer` will close.
  let mut outer : List (Char × Array Json) := []
  let mut closer := ' '
  let mut items : Array Json := #[]
  let mut i := token 0
  repeat
    let c := text.charAt i
    guard (c == '"' || closer != '}' || items.size % 2 == 1)
    if c == '[' || c == '{' then
      outer := (closer, items) :: outer
      closer := if c == '[' then ']' else '}'
      items := #[]
      i := token (i + 1)
      if text.charAt i != closer then continue
    else
      let (value, next) ← scalar text i
      items := items.push value
      i := token next
    while text.charAt i == closer do
      guard (closer == ']' || items.size % 2 == 0)
      let (outerCloser, outerItems) :: rest := outer | failure
      items := outerItems.push (if closer == ']' then array items else object items)
      closer := outerCloser
      outer := rest
      i := token (i + 1)
    if outer.isEmpty then break
    guard (text.charAt i == if closer == '}' && items.size % 2 == 1 then ':' else ',')
    i := token (i + 1)
  guard (i == text.size)
  items[0]?

end Json
