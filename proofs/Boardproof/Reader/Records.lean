import Boardproof.Reader.Json

/-! Cuts a file into the texts of its certificates, as `docs/certificates.md` describes. -/

/-- The end of the line that `i` is in, and how many brackets are open there. -/
private def scanLine (file : ByteArray) (i : Nat) (depth : Int) (inString escaped := false) :
    Nat × Int :=
  if i ≥ file.size then (i, depth) else
  let c := file.charAt i
  if c == '\n' then (i + 1, depth)
  else if inString then scanLine file (i + 1) depth (escaped || c != '"') (!escaped && c == '\\')
  else if c == '[' || c == '{' then scanLine file (i + 1) (depth + 1)
  else if c == ']' || c == '}' then scanLine file (i + 1) (depth - 1)
  else scanLine file (i + 1) depth (c == '"')
termination_by file.size - i

/-- Each certificate's first line number and text. -/
def records (file : ByteArray) : Array (Nat × ByteArray) := Id.run do
  let byteOrderMark := "\uFEFF".toUTF8
  let mut found := #[]
  let mut i := if file.extract 0 3 == byteOrderMark then 3 else 0
  let mut line := 1
  while i < file.size do
    let (start, firstLine) := (i, line)
    let mut depth : Int := 0
    repeat
      (i, depth) := scanLine file i depth
      line := line + 1
    until depth ≤ 0 || !" \t]}\r\n".contains (file.charAt i)
    let text := file.extract start i
    if (text.findIdx? fun byte => !" \t\x0c\r\n".contains (Char.ofUInt8 byte)).isSome then
      found := found.push (firstLine, text)
  return found
