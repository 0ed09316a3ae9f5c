//! One small function for each operator, cast and library function that has a meaning in Lean. This
//! file is both compiled and translated. What can fail stands alone, so that it hides nothing else.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::{hint, iter, mem};

use wide::{bytemuck, i8x16, i16x8, i16x16, i32x4, i32x8, u8x16};

// Operators.
pub fn add_u8(a: u8, b: u8) -> u8 { a + b }
pub fn add_u32(a: u32, b: u32) -> u32 { a + b }
pub fn add_u64(a: u64, b: u64) -> u64 { a + b }
pub fn add_usize(a: usize, b: usize) -> usize { a + b }
pub fn add_i32(a: i32, b: i32) -> i32 { a + b }
pub fn add_i64(a: isize, b: isize) -> i64 { a as i64 + b as i64 }
pub fn add_isize(a: isize, b: isize) -> isize { a + b }
pub fn sub_u64(a: u64, b: u64) -> u64 { a - b }
pub fn sub_usize(a: usize, b: usize) -> usize { a - b }
pub fn sub_i32(a: i32, b: i32) -> i32 { a - b }
pub fn mul_u32(a: u32, b: u32) -> u32 { a * b }
pub fn mul_u64(a: u64, b: u64) -> u64 { a * b }
pub fn mul_usize(a: usize, b: usize) -> usize { a * b }
pub fn mul_i32(a: i32, b: i32) -> i32 { a * b }
pub fn neg(a: i32) -> i32 { -a }
pub fn div(a: usize, b: usize) -> usize { a / b }
pub fn rem(a: usize, b: usize) -> usize { a % b }
pub fn shl(a: u64, b: u32) -> u64 { a << b }
pub fn shr(a: u64, b: i32) -> u64 { a >> b }
pub fn by_literals(a: u64, b: u32) -> (u64, u64, u32, u32) { (a << 63, a >> 1, b / 64, b % 64) }
pub fn bits_u32(a: u32, b: u32) -> (u32, u32, u32) { (a & b, a | b, a ^ b) }
pub fn bits_u64(a: u64, b: u64) -> (u64, u64, u64, u64) { (a & b, a | b, a ^ b, !a) }
pub fn order_u64(a: u64, b: u64) -> [bool; 6] { [a < b, a <= b, a == b, a != b, a >= b, a > b] }
pub fn order_u32(a: u32, b: u32) -> [bool; 6] { [a < b, a <= b, a == b, a != b, a >= b, a > b] }
pub fn order_i32(a: i32, b: i32) -> [bool; 6] { [a < b, a <= b, a == b, a != b, a >= b, a > b] }
pub fn logic(a: bool, b: bool) -> [bool; 4] { [a && b, a || b, !a, (a, b) == (b, true)] }

// Casts.
pub fn widen(a: u32, b: bool) -> (u64, usize, isize, usize) { (u64::from(a), a as usize, a as isize, usize::from(b)) }
pub fn same_width(a: u64, b: usize) -> (usize, u64) { (a as usize, b as u64) }
pub fn u8_to_char(a: u8) -> u32 { char::from(a) as u32 }
pub fn u32_to_u8(a: u32) -> u8 { a as u8 }
pub fn u32_to_i32(a: u32) -> i32 { a as i32 }
pub fn u64_to_u32(a: u64) -> u32 { a as u32 }
pub fn usize_to_u32(a: usize) -> u32 { a as u32 }
pub fn usize_to_i32(a: usize) -> i32 { a as i32 }
pub fn usize_to_isize(a: usize) -> isize { a as isize }
pub fn usize_to_i64(a: usize) -> i64 { a as i64 }
pub fn i32_to_u64(a: i32) -> u64 { a as u64 }
pub fn i32_to_usize(a: i32) -> usize { a as usize }
pub fn i32_to_isize(a: i32) -> isize { a as isize }
pub fn isize_to_i32(a: isize) -> i32 { a as i32 }

// Integers.
pub fn usize_checked(a: usize, b: usize) -> [Option<usize>; 4] { [a.checked_add(b), a.checked_div(b), a.checked_mul(b), a.checked_sub(b)] }
pub fn usize_bounded(a: usize, b: usize) -> [usize; 4] { [a.abs_diff(b), a.max(b), a.min(b), a.saturating_mul(b)] }
pub fn usize_div_ceil(a: usize, b: usize) -> usize { a.div_ceil(b) }
pub fn usize_is_multiple_of(a: usize, b: usize) -> bool { a.is_multiple_of(b) }
pub fn usize_next_multiple_of(a: usize, b: usize) -> usize { a.next_multiple_of(b) }
pub fn usize_wrapping(a: usize, b: isize) -> usize { a.wrapping_add_signed(b) }
pub fn u32_bounded(a: u32, b: u32) -> [u32; 4] { [a.abs_diff(b), a.max(b), a.min(b), a.saturating_sub(b)] }
pub fn u32_wrapping(a: u32, b: i32) -> u32 { a.wrapping_add_signed(b) }
pub fn i32_bounded(a: i32, b: i32) -> [i32; 3] { [a.max(b), a.min(b), -2_147_483_648] }
pub fn i32_unsigned_abs(a: i32) -> u32 { a.unsigned_abs() }
pub fn u64_counts(a: u64) -> [u32; 3] { [a.count_ones(), a.leading_zeros(), a.trailing_zeros()] }
pub fn u64_bits(a: u64) -> u64 { a.reverse_bits() }
pub fn u64_ilog2(a: u64) -> u32 { a.ilog2() }
pub fn u64_div_ceil(a: u64, b: u64) -> u64 { a.div_ceil(b) }
pub fn u64_overflowing(a: u64, b: u64) -> (Option<u64>, u64) { (a.checked_sub(b), a.wrapping_add(b)) }
pub fn u64_unbounded_shl(a: u64, b: u32) -> u64 { a.unbounded_shl(b) }

// `bool`, `Option`, `Result` and `mem`.
pub fn select(c: bool, a: u8) -> (Option<u8>, u8) { (c.then_some(a), hint::select_unpredictable(c, a, 7)) }
pub fn option_look(c: bool, a: u8) -> (bool, Result<u8, bool>) { (c.then_some(a).is_some(), c.then_some(a).ok_or(c)) }
pub fn option_map(c: bool, a: u8) -> Option<u8> { c.then_some(a).map(|a| a + 1) }
pub fn option_map_or(c: bool, a: u8) -> u8 { c.then_some(a).map_or(7, |a| a + 1) }
pub fn option_unwrap(c: bool, a: u8) -> u8 { c.then_some(a).unwrap() }
pub fn option_replace(c: bool, a: u8) -> [Option<u8>; 2] { let mut x = c.then_some(a); [x.replace(7), x] }
pub fn result_expect(c: bool, a: u8) -> u8 { c.then_some(a).ok_or(c).expect("a panic") }
pub fn mem_replace(mut a: u8, b: u8) -> [u8; 2] { [mem::replace(&mut a, b), a] }
pub fn mem_swap(mut a: u8, mut b: u8) -> [u8; 2] { mem::swap(&mut a, &mut b); [a, b] }
pub fn mem_take(mut a: u64) -> [u64; 2] { [mem::take(&mut a), a] }

// Slices and vectors.
pub fn load(xs: Vec<u8>, at: usize) -> u8 { xs[at] }
pub fn store(mut xs: Vec<u8>, at: usize) -> Vec<u8> { xs[at] = 7; xs }
pub fn subslice(xs: Vec<u8>, from: u8, to: u8) -> Vec<u8> { copy(&xs[from as usize..to as usize]) }
pub fn closed_subslice(xs: Vec<u8>, from: u8, to: usize) -> Vec<u8> { copy(&xs[from as usize..=to]) }
pub fn tail(xs: Vec<u8>, from: usize) -> Vec<u8> { copy(&xs[from..]) }
pub fn repeat(count: u8) -> Vec<u8> { vec![7; count as usize] }
pub fn slice_look(xs: Vec<u8>) -> (bool, usize, Option<u8>) { (xs.is_empty(), xs.as_slice().len(), xs.last().map(|x| *x)) }
pub fn slice_contains(a: usize, b: usize) -> bool { [1, a].contains(&b) }
pub fn slice_ends(xs: Vec<u8>) -> [Option<[u8; 3]>; 2] { [xs.first_chunk::<3>().map(|x| *x), xs.last_chunk::<3>().map(|x| *x)] }
pub fn slice_as_chunks(xs: Vec<u8>) -> (Vec<Vec<u8>>, Vec<u8>) { let (whole, rest) = xs.as_chunks::<3>(); (list(whole.iter().map(|x| copy(x))), copy(rest)) }
pub fn slice_chunks(xs: Vec<u8>, size: usize) -> Vec<Vec<u8>> { list(xs.chunks(size).map(copy)) }
pub fn slice_chunks_exact(xs: Vec<u8>, size: usize) -> Vec<Vec<u8>> { list(xs.chunks_exact(size).map(copy)) }
pub fn slice_copy_from(mut xs: Vec<u8>, from: u8, to: u8) -> Vec<u8> { xs[from as usize..to as usize].copy_from_slice(&[7, 8]); xs }
pub fn slice_split(mut xs: Vec<u8>, at: usize) -> [Vec<u8>; 2] { let (low, high) = xs.split_at_mut(at); [copy(low), copy(high)] }
pub fn vec_extend(mut xs: Vec<u8>, ys: Vec<u8>) -> Vec<u8> { xs.extend_from_slice(&ys); xs }
pub fn vec_pop(mut xs: Vec<u8>) -> (Option<u8>, Vec<u8>) { (xs.pop(), xs) }
pub fn vec_with_capacity(count: u8) -> Vec<u8> { Vec::with_capacity(count as usize) }
pub fn vec_retain(mut xs: Vec<u8>) -> (Vec<u8>, u8) { let mut last = 0; xs.retain_mut(|x| { mem::swap(x, &mut last); last % 2 == 0 }); (xs, last) }

// Iterators and the heap.
pub fn iter_tests(xs: Vec<u8>, a: u8) -> [bool; 2] { [xs.iter().all(|&x| x < a), xs.iter().any(|&x| x < a)] }
pub fn iter_counts(xs: Vec<u8>, a: u8) -> [usize; 2] { [xs.iter().len(), xs.iter().filter(|&&x| x < a).count()] }
pub fn iter_next(xs: Vec<u8>) -> Option<u8> { xs.iter().clone().next().map(|x| *x) }
pub fn as_ref<Row: AsRef<[u8]>>(row: Row) -> Vec<u8> { copy(row.as_ref()) }
pub fn iter_order(xs: Vec<u8>) -> Vec<Vec<u8>> { list(xs.iter().enumerate().rev().map(|(at, &x)| vec![at as u8, x])) }
pub fn iter_once(xs: Vec<u8>) -> Vec<Vec<u8>> { list(iter::once(xs.as_slice()).map(copy)) }
pub fn heap(xs: Vec<u8>) -> Vec<Vec<u8>> {
    let mut entries = Vec::new();
    for &x in &xs { entries.push(Reverse((x % 2, Pair { low: x % 3, high: u64::from(x) }))); }
    let (mut heap, mut order) = (BinaryHeap::from(entries), Vec::new());
    while let Some(top) = heap.peek().map(|top| top.0.1.high as u8) {
        let popped = heap.pop().map_or(0, |top| top.0.1.high as u8);
        order.push(vec![top, popped]);
    }
    order
}
pub fn deque(xs: Vec<u8>) -> Vec<Option<u8>> { let mut queue = VecDeque::new(); let mut out = vec![queue.pop_front()]; for &x in &xs { queue.push_back(x); queue.push_back(x / 2); out.push(queue.pop_front()); } out }
pub fn queue_look(xs: Vec<u8>) -> (bool, usize, Option<u8>) { let mut queue = VecDeque::from(xs); (queue.is_empty(), queue.len(), queue.pop_front()) }

// Control flow, and the order of evaluation.
pub fn left_to_right(mut a: u8) -> [u8; 4] { [a, next(&mut a), a / 2 + next(&mut a) / 2, a] }
pub fn right_side_first(mut xs: Vec<u8>, mut a: u8) -> Vec<u8> { xs[a as usize] = next(&mut a); xs }
pub fn short_circuit(mut a: u8, b: u8) -> (bool, u8) { (a < b && next(&mut a) > 1 || next(&mut a) == b, a) }
pub fn question_mark(a: usize, b: usize) -> Option<usize> { a.checked_sub(b)?.checked_div(b) }
pub fn loops(from: u8, to: u8) -> Vec<u32> {
    let mut seen = Vec::new();
    for mut a in u32::from(from)..u32::from(to) {
        if a == 2 { continue; }
        if a == 65 { break; }
        loop {
            if a == 254 { return seen; }
            if a < 3 { break; }
            a /= 2;
        }
        seen.push(a);
    }
    seen
}
pub fn closed_range(from: u32, to: u32) -> Vec<u32> { let mut seen = Vec::new(); for a in from..=to { if seen.len() == 4 { break; } seen.push(a); } seen }
pub fn nested_closures(xs: Vec<u8>) -> u32 { let mut sum = 0; each(&xs, |a| each(&[3, 4], |b| sum += u32::from(a) * u32::from(b))); sum }
pub fn closure_state(xs: Vec<u8>) -> (u8, Vec<u8>) { let (mut a, mut ys) = (0, Vec::new()); each(&xs, |x| { let y = x ^ next(&mut a); ys.push(y); }); (a, ys) }
pub fn variants(c: bool, a: u8) -> u8 { let either = if c { Either::Left { 0: a } } else { Either::Right { 0: a } }; either.pick() }

// Vectors of `wide`.
pub fn i32x4_lanes(a: [i32; 4], b: [i32; 4]) -> [i32x4; 5] { let (x, y) = (i32x4::from_array(a), i32x4::from_array(b)); [x | y, x.simd_eq(y), x.simd_gt(y), x.simd_lt(y), i32x4::splat(a[0])] }
pub fn i32x4_mask(a: [i32; 4], b: i32) -> (bool, u32) { let mask = i32x4::from_array(a).simd_eq(i32x4::splat(b)); (mask.none(), mask.to_bitmask()) }
pub fn i32x8_lanes(a: [i32; 8], b: [i32; 8]) -> [i32x8; 3] { let (x, y) = (i32x8::from_array(a), i32x8::from_array(b)); [x | y, x.simd_gt(y), i32x8::splat(a[0])] }
pub fn i32x8_mask(a: [i32; 8], b: i32) -> bool { i32x8::from_array(a).simd_gt(i32x8::splat(b)).none() }
pub fn i16_lanes(a: [i32; 8], b: [i32; 8]) -> i16x16 { bytemuck::cast([narrow(a), narrow(b)]) }
pub fn i8x16_lanes(a: [i32; 8], b: [i32; 8]) -> [i8x16; 5] { let (x, y) = (bytes(a, b), bytes(b, a)); [x, x | y, x.simd_eq(y), x.simd_gt(y), x.simd_lt(y)] }
pub fn i8x16_mask(a: [i32; 8], b: i8) -> (bool, u32) { let mask = bytes([0; 8], a).simd_eq(i8x16::splat(b)); (mask.none(), mask.to_bitmask()) }
pub fn u8x16_mask(a: [u8; 16], b: u8) -> (u8x16, u32) { let mask = u8x16::from_array(a).simd_eq(u8x16::splat(b)); (mask, mask.to_bitmask()) }

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Pair { low: u8, high: u64 }

enum Either { Left(u8), Right(u8) }
impl Either { fn pick(&self) -> u8 { match self { Self::Left(a) => *a, Self::Right(a) => *a / 2 } } }

fn copy(xs: &[u8]) -> Vec<u8> { let mut ys = Vec::new(); for &x in xs { ys.push(x); } ys }
fn list(items: impl Iterator<Item = Vec<u8>>) -> Vec<Vec<u8>> { let mut all = Vec::new(); for item in items { all.push(item); } all }
fn each(xs: &[u8], mut take: impl FnMut(u8)) { for &x in xs { take(x); } }
fn next(a: &mut u8) -> u8 { *a += 1; *a }
fn narrow(a: [i32; 8]) -> i16x8 { i16x8::from_i32x8_saturate(i32x8::from_array(a)) }
fn bytes(a: [i32; 8], b: [i32; 8]) -> i8x16 { i8x16::from_i16x16_saturate(i16_lanes(a, b)) }
