import Boardproof.Rust.Machine

/-!
What the functions of `std` in `translator/src/library.txt` mean. These definitions are trusted.

A function that takes `&mut` returns its result and then the new values. An iterator is the list of
its items. An adapter runs its closure on all of them at once, so it may fail where the Rust would
have stopped early, but not the other way round.
-/

namespace Rust

open Machine

variable {α β ε σ : Type}

/-- A message, which no result depends on. It has no order, so no heap can sort by it. -/
def str := Unit deriving Inhabited, Repr

/-- A type that is `AsRef<[u8]>`, as the bytes that it gives. -/
abbrev AsRef := Array Nat

abbrev AsRef.as_ref (row : AsRef) : Array Nat := row

/-! ### Integers -/

abbrev usize.abs_diff (a b : Nat) : Nat := absDiff a b
abbrev usize.checked_add (a b : Nat) : Option Nat := Machine.usize (a + b)
abbrev usize.checked_div (a b : Nat) : Option Nat := div a b
abbrev usize.checked_mul (a b : Nat) : Option Nat := Machine.usize (a * b)
abbrev usize.checked_sub (a b : Nat) : Option Nat := sub a b
abbrev usize.div_ceil (a b : Nat) : Option Nat := divCeil a b
abbrev usize.is_multiple_of (a b : Nat) : Bool := decide (a % b = 0)
abbrev usize.max (a b : Nat) : Nat := Max.max a b
abbrev usize.min (a b : Nat) : Nat := Min.min a b
abbrev usize.next_multiple_of (a b : Nat) : Option Nat := do Machine.usize ((← divCeil a b) * b)
abbrev usize.saturating_mul (a b : Nat) : Nat := Min.min (a * b) (2 ^ 64 - 1)
def usize.wrapping_add_signed (a : Nat) (b : Int) : Nat := ((a + b) % 2 ^ 64).toNat

abbrev u32.abs_diff (a b : Nat) : Nat := absDiff a b
abbrev u32.max (a b : Nat) : Nat := Max.max a b
abbrev u32.min (a b : Nat) : Nat := Min.min a b
abbrev u32.saturating_sub (a b : Nat) : Nat := a - b
def u32.wrapping_add_signed (a : Nat) (b : Int) : Nat := ((a + b) % 2 ^ 32).toNat

abbrev i32.max (a b : Int) : Int := Max.max a b
abbrev i32.min (a b : Int) : Int := Min.min a b
abbrev i32.unsigned_abs (a : Int) : Nat := a.natAbs

abbrev u64.checked_sub (x y : UInt64) : Option UInt64 := sub64 x y
abbrev u64.count_ones (x : UInt64) : Nat := countOnes x
abbrev u64.div_ceil (x y : UInt64) : Option UInt64 := do return (← divCeil x.toNat y.toNat).toUInt64
abbrev u64.ilog2 (x : UInt64) : Option Nat := checkedIlog2 x
abbrev u64.leading_zeros (x : UInt64) : Nat := leadingZeros x
abbrev u64.reverse_bits (x : UInt64) : UInt64 := reverseBits x
abbrev u64.trailing_zeros (x : UInt64) : Nat := trailingZeros x
abbrev u64.unbounded_shl (x : UInt64) (amount : Nat) : UInt64 := unboundedShl x amount
abbrev u64.wrapping_add (x y : UInt64) : UInt64 := x + y

/-! ### `bool`, `Option` and `Result` -/

abbrev bool.then_some (condition : Bool) (value : α) : Option α := if condition then some value else none

abbrev hint.select_unpredictable (condition : Bool) (yes no : α) : α := if condition then yes else no

abbrev Option.is_some (x : Option α) : Bool := x.isSome
abbrev Option.unwrap (x : Option α) : Option α := x
abbrev Option.replace (x : Option α) (value : α) : Option α × Option α := (x, some value)

def Option.map : Option α → (α → Option β) → Option (Option β)
  | some value, f => do return some (← f value)
  | none, _ => pure none

def Option.map_or : Option α → β → (α → Option β) → Option β
  | some value, _, f => f value
  | none, default, _ => pure default

def Option.ok_or : Option α → ε → Except ε α
  | some value, _ => .ok value
  | none, error => .error error

def Result.expect (x : Except ε α) (_ : str) : Option α := x.toOption

/-! ### Slices and vectors -/

/-- The first `count` pieces of `size` elements. The last may be short. -/
def pieces (xs : Array α) (size count : Nat) : List (Array α) :=
  (List.range count).map fun i => xs.extract (i * size) (i * size + size)

abbrev slice.as_chunks (size : Nat) (xs : Array α) : Option (Array (Array α) × Array α) := do
  let count ← div xs.size size
  return ((pieces xs size count).toArray, xs.extract (count * size) xs.size)

abbrev slice.chunks (xs : Array α) (size : Nat) : Option (List (Array α)) := do
  return pieces xs size (← divCeil xs.size size)

abbrev slice.chunks_exact (xs : Array α) (size : Nat) : Option (List (Array α)) := do
  return pieces xs size (← div xs.size size)

abbrev slice.copy_from_slice (xs source : Array α) : Option (Array α) := do
  ensure (xs.size = source.size)
  return source

def slice.first_chunk (size : Nat) (xs : Array α) : Option (Array α) :=
  if size ≤ xs.size then some (xs.extract 0 size) else none

def slice.last_chunk (size : Nat) (xs : Array α) : Option (Array α) :=
  if size ≤ xs.size then some (xs.extract (xs.size - size) xs.size) else none

abbrev slice.split_at_mut (xs : Array α) (middle : Nat) : Option (Array α × Array α) := do
  ensure (middle ≤ xs.size)
  return (xs.extract 0 middle, xs.extract middle xs.size)

abbrev slice.contains (xs : Array Nat) (value : Nat) : Bool := xs.contains value
abbrev slice.is_empty (xs : Array α) : Bool := decide (xs.size = 0)
abbrev slice.iter (xs : Array α) : List α := xs.toList
abbrev slice.last (xs : Array α) : Option α := xs.back?
abbrev slice.len (xs : Array α) : Nat := xs.size

abbrev Vec.as_slice (xs : Array α) : Array α := xs
abbrev Vec.extend_from_slice (xs more : Array Nat) : Array Nat := xs ++ more
abbrev Vec.new : Array α := #[]
abbrev Vec.pop (xs : Array α) : Option α × Array α := (xs.back?, xs.pop)
abbrev Vec.push (xs : Array α) (value : α) : Array α := xs.push value

abbrev Vec.with_capacity (capacity : Nat) : Option (Array α) := do
  ensure (capacity < 2 ^ 32)
  return #[]

def Vec.retain_mut (xs : Array α) (keep : α → σ → Option (Bool × α × σ)) (state : σ) :
    Option (Array α × σ) := do
  let mut (kept, state) := (#[], state)
  for x in xs do
    let (stays, x, next) ← keep x state
    (kept, state) := (if stays then kept.push x else kept, next)
  return (kept, state)

/-! ### Iterators -/

abbrev iter.once (value : α) : List α := [value]

def Iterator.all (xs : List α) (test : α → Option Bool) : Option Bool := xs.allM test
def Iterator.any (xs : List α) (test : α → Option Bool) : Option Bool := xs.anyM test
abbrev Iterator.clone (xs : List α) : List α := xs
abbrev Iterator.count (xs : List α) : Nat := xs.length
def Iterator.enumerate (xs : List α) : List (Nat × α) := xs.mapIdx Prod.mk
def Iterator.filter (xs : List α) (test : α → Option Bool) : Option (List α) := xs.filterM test
abbrev Iterator.len (xs : List α) : Nat := xs.length
def Iterator.map (xs : List α) (f : α → Option β) : Option (List β) := xs.mapM f
abbrev Iterator.next (xs : List α) : Option α := xs.head?
abbrev Iterator.rev (xs : List α) : List α := xs.reverse

/-! ### `BinaryHeap`

Each order that can reach a heap is derived, so equal elements are identical, and the heap is as good
as a list with the greatest first. -/

structure Reverse (α : Type) where
  value : α
  deriving Inhabited

instance [Ord α] : Ord (Reverse α) := ⟨fun a b => compare b.value a.value⟩

instance [Ord α] [Ord β] : Ord (α × β) := lexOrd

abbrev BinaryHeap (α : Type) := List α

def BinaryHeap.from [Ord α] (xs : Array α) : BinaryHeap α :=
  xs.toList.mergeSort fun a b => (compare b a).isLE

abbrev BinaryHeap.peek (heap : BinaryHeap α) : Option α := heap.head?
abbrev BinaryHeap.pop (heap : BinaryHeap α) : Option α × BinaryHeap α := (heap.head?, heap.tail)

/-! ### `VecDeque` -/

abbrev VecDeque (α : Type) := List α

abbrev VecDeque.from (xs : Array α) : VecDeque α := xs.toList
abbrev VecDeque.is_empty (queue : VecDeque α) : Bool := decide (queue.length = 0)
abbrev VecDeque.len (queue : VecDeque α) : Nat := queue.length
abbrev VecDeque.new : VecDeque α := []
abbrev VecDeque.pop_front (queue : VecDeque α) : Option α × VecDeque α := (queue.head?, queue.tail)
abbrev VecDeque.push_back (queue : VecDeque α) (value : α) : VecDeque α := queue ++ [value]

/-! ### `mem` -/

abbrev mem.replace (place value : α) : α × α := (place, value)
abbrev mem.swap (a b : α) : α × α := (b, a)
abbrev mem.take (place : UInt64) : UInt64 × UInt64 := (place, 0)

end Rust
