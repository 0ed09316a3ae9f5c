/-!
What Rust's operators, casts, indexing and loops mean. These definitions are trusted.

Translated code runs in `Option`, and `none` stands for everything that the Rust must never do: a
panic, an overflow, a cast that loses bits, or a loop that does not end. A `u64` is a `UInt64`. Every
other integer is a `Nat` or an `Int`, which passes through `u32`, `i32` or the like where it grows.
-/

namespace Machine

variable {α σ ρ : Type}

/-- Whatever panics unless `condition` holds. -/
@[inline] def ensure (condition : Prop) [Decidable condition] : Option Unit :=
  if condition then some () else none

/-- A sum, product or cast whose type is `u8`. -/
@[inline] def u8 (n : Nat) : Option Nat := if n < 2 ^ 8 then some n else none

/-- A sum, product or cast whose type is `u32`. -/
@[inline] def u32 (n : Nat) : Option Nat := if n < 2 ^ 32 then some n else none

/-- A sum, product or cast whose type is `usize`, on a 64-bit target. -/
@[inline] def usize (n : Nat) : Option Nat := if n < 2 ^ 64 then some n else none

/-- A result whose type is `i32`. -/
@[inline] def i32 (n : Int) : Option Int := if -2 ^ 31 ≤ n ∧ n < 2 ^ 31 then some n else none

/-- A result whose type is `i64`. -/
@[inline] def i64 (n : Int) : Option Int := if -2 ^ 63 ≤ n ∧ n < 2 ^ 63 then some n else none

/-- A result whose type is `isize`, on a 64-bit target. -/
@[inline] def isize (n : Int) : Option Int := if -2 ^ 63 ≤ n ∧ n < 2 ^ 63 then some n else none

/-- A cast from a signed type to an unsigned one. -/
@[inline] def ofInt (n : Int) : Option Nat := if 0 ≤ n then some n.toNat else none

/-- `a - b`. Lean's own `a - b` is `saturating_sub`. -/
@[inline] def sub (a b : Nat) : Option Nat := if b ≤ a then some (a - b) else none

/-- `a / b`. -/
@[inline] def div (a b : Nat) : Option Nat := if 0 < b then some (a / b) else none

/-- `a % b`. -/
@[inline] def rem (a b : Nat) : Option Nat := if 0 < b then some (a % b) else none

/-- `a.div_ceil(b)`. -/
@[inline] def divCeil (a b : Nat) : Option Nat := if 0 < b then some ((a + b - 1) / b) else none

/-- `a.abs_diff(b)`. -/
@[inline] def absDiff (a b : Nat) : Nat := (a - b) + (b - a)

/-- `xs[i]`. -/
@[inline] def load (xs : Array α) (i : Nat) : Option α :=
  if h : i < xs.size then some xs[i] else none

/-- `xs[i] = x`. -/
@[inline] def store (xs : Array α) (i : Nat) (x : α) : Option (Array α) :=
  if h : i < xs.size then some (xs.set i x) else none

/-- `xs[start..stop]`. -/
@[inline] def slice (xs : Array α) (start stop : Nat) : Option (Array α) :=
  if start ≤ stop ∧ stop ≤ xs.size then some (xs.extract start stop) else none

/-- Writes `part` back to `xs[start..]`, after a call has changed it. -/
def splice (xs : Array α) (start : Nat) (part : Array α) : Option (Array α) :=
  if start + part.size ≤ xs.size then
    some (xs.extract 0 start ++ part ++ xs.extract (start + part.size) xs.size)
  else none

/-- `[x; count]` or `vec![x; count]`. The bound is far below any count at which `vec!` panics. -/
@[inline] def replicate (count : Nat) (x : α) : Option (Array α) :=
  if count < 2 ^ 32 then some (.replicate count x) else none

/-! ### Words -/

/-- `x + y`. -/
@[inline] def add64 (x y : UInt64) : Option UInt64 :=
  if x.toNat + y.toNat < 2 ^ 64 then some (x + y) else none

/-- `x - y`. -/
@[inline] def sub64 (x y : UInt64) : Option UInt64 := if y ≤ x then some (x - y) else none

/-- `x * y`. -/
@[inline] def mul64 (x y : UInt64) : Option UInt64 :=
  if x.toNat * y.toNat < 2 ^ 64 then some (x * y) else none

/-- Whether bit `i` is set. From 64 on, none is. -/
@[inline] def _root_.UInt64.bit (x : UInt64) (i : Nat) : Bool :=
  i < 64 && x >>> i.toUInt64 &&& 1 != 0

/-- `x.unbounded_shl(k)`. -/
@[inline] def unboundedShl (x : UInt64) (k : Nat) : UInt64 := if k < 64 then x <<< k.toUInt64 else 0

/-- `x.unbounded_shr(k)`. -/
@[inline] def unboundedShr (x : UInt64) (k : Nat) : UInt64 := if k < 64 then x >>> k.toUInt64 else 0

/-- `x << k`. For a literal below 64, the translator writes `x <<< k`. -/
@[inline] def shl (x : UInt64) (k : Nat) : Option UInt64 :=
  if k < 64 then some (unboundedShl x k) else none

/-- `x >> k`. For a literal below 64, the translator writes `x >>> k`. -/
@[inline] def shr (x : UInt64) (k : Nat) : Option UInt64 :=
  if k < 64 then some (unboundedShr x k) else none

/-- The word whose bit `i` is `p i`, for each `i` below `count`: what a vector comparison gives. -/
@[specialize] def ofBits (p : Nat → Bool) (count : Nat := 64) (found : UInt64 := 0) : UInt64 :=
  match count with
  | 0 => found
  | i + 1 => ofBits p i (if p i then found ||| unboundedShl 1 i else found)

/-- `x.trailing_zeros()`. -/
def trailingZeros (x : UInt64) : Nat := upFrom 0 where
  upFrom (i : Nat) : Nat := if 64 ≤ i then 64 else if x.bit i then i else upFrom (i + 1)

/-- `x.checked_ilog2()`. Bound with `←`, it is `x.ilog2()`. -/
def checkedIlog2 (x : UInt64) : Option Nat := if x = 0 then none else some x.log2.toNat

/-- `x.leading_zeros()`. -/
def leadingZeros (x : UInt64) : Nat := if x = 0 then 64 else 63 - x.log2.toNat

/-- `x.reverse_bits()`. -/
def reverseBits (x : UInt64) : UInt64 := ofBits fun i => x.bit (63 - i)

/-- The positions of the set bits, lowest first. -/
def setBits (x : UInt64) : List Nat := if x = 0 then [] else (List.range 64).filter x.bit

/-- `x.count_ones()`. -/
def countOnes (x : UInt64) : Nat := (setBits x).length

/-! ### Loops

A Rust `for` is Lean's `for`, over a list, an array or a range `[a:b]`. -/

/-- How one pass through a loop's body ends. -/
inductive Flow (σ ρ : Type)
  | next (state : σ)
  | done (result : ρ)

/-- `loop { body }`. It is `none` if the body never says `done`. -/
@[specialize] def loop (body : σ → Option (Flow σ ρ)) (state : σ) : Option ρ :=
  match body state with
  | none => none
  | some (.done result) => some result
  | some (.next state) => loop body state
partial_fixpoint

/-- `for _ in forever do` is `loop` with `let mut`, `break` and `return`. -/
inductive Forever | forever

export Forever (forever)

@[inline] instance : ForIn Option Forever Unit where
  forIn _ start body := loop (state := start) fun state => do
    match ← body () state with
    | .yield state => return .next state
    | .done state => return .done state

end Machine
