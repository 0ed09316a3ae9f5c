// What the random programs call. It is compiled and translated with them.

use std::collections::VecDeque;
use std::mem;

struct Pair { number: usize, cells: [usize; 3] }
struct Holder<'a> { number: &'a mut usize }
struct Cursor<'a> { cells: &'a mut [usize] }
#[derive(thiserror::Error)]
enum Fault { Odd }

impl Pair {
    fn step(&mut self, by: usize) -> usize { self.cells[by % 3] += self.number; bump(&mut self.number) }
}

fn mix(a: usize, b: usize) -> usize { a % 1009 * 31 + b % 1013 }
fn digest(cells: &[usize]) -> usize { let mut all = 1; for &cell in cells { all = mix(all, cell); } all }
fn drain(mut queue: VecDeque<usize>) -> usize { let mut all = 1; while let Some(it) = queue.pop_front() { all = mix(all, it); } all }
fn check(number: usize) -> Result<usize, Fault> { if number % 2 == 1 { Err(Fault::Odd) } else { Ok(number / 2) } }
fn bump(number: &mut usize) -> usize { *number += 1; *number }
fn set_both(a: &mut usize, b: &mut usize, to: usize) { *a = *b + 1; *b = to; }
fn raise(cells: &mut [usize], by: usize) { for at in 0..cells.len() { cells[at] += by + at; } }
fn claim(holder: Holder) -> usize { *holder.number += 7; *holder.number % 3 }
fn claim_all(cursor: Cursor) -> usize { raise(cursor.cells, 7); digest(cursor.cells) % 3 }
fn each(items: &[usize], mut take: impl FnMut(usize)) { for &item in items { take(item); } }
fn visit(number: &mut usize, mut take: impl FnMut(usize)) { take(bump(number)); take(bump(number)); }
