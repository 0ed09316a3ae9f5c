import Boardproof.Reader.Json

/-! Cuts a file into the texts of its certificates, as `docs/certificates.md` describes. -/

/-- The end of the line that starts at `start`, and its opening less its closing brackets. -/
private def scanLine (file : ByteArray) (start : Nat) : Nat × Int := Id.run do
  let mut balance : Int := 0
  let mut inString := false
  let mut escaped := false
  for i in [start:file.size] do
    let c := file.charAt i
    if c == '\n' then return (i + 1, balance)
    if escaped then escaped := false
    else if c == '"' then inString := !inString
    else if inString then escaped := c == '\\'
    else if c == '[' || c == '{' then balance := balance + 1
    else if c == ']' || c == '}' then balance := balance - 1
  return (file.size, balance)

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
      let (next, balance) := scanLine file i
      (i, line, depth) := (next, line + 1, depth + balance)
    until depth ≤ 0 || !" \t]}\r\n".contains (file.charAt i)
    let text := file.extract start i
    if (text.findIdx? fun byte => !" \t\x0c\r\n".contains (Char.ofUInt8 byte)).isSome then
      found := found.push (firstLine, text)
  return found
