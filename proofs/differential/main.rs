//! Calls the compiled Rust, and prints each call for `Compare.lean` to repeat with the translation.
//! A line holds the function's name, its arguments as JSON and its result, with tabs between them.

mod boards;
mod edges;
#[rustfmt::skip]
#[allow(clippy::pedantic, clippy::style, clippy::complexity, reason = "each spells out its subject")]
mod probes;

use std::fmt::Debug;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::process;

use boardproof::internals::Dice;
use boardproof::{flood, snakes};
use edges::Edges;

fn print_call<R: Debug>(name: &str, arguments: &[&dyn Debug], call: impl FnOnce() -> R) {
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    let result = result.map_or("panic".into(), |result| format!("{result:?}"));
    // The Lean stops reading at the first difference, and has reported it.
    if writeln!(io::stdout(), "{name}\t{arguments:?}\t{result}").is_err() {
        process::exit(1);
    }
}

/// A function that can be called with every combination of its parameters' edges.
trait Probe<Parameters> {
    fn print_calls(&self, name: &str);
}

macro_rules! impl_probe {
    ($($argument:ident: $ty:ident),*) => {
        impl<$($ty: Edges,)* R: Debug, F: Fn($($ty),*) -> R> Probe<($($ty,)*)> for F {
            fn print_calls(&self, name: &str) {
                let call = |$($argument: &$ty),*| {
                    print_call(name, &[$($argument),*], || self($($argument.clone()),*));
                };
                impl_probe!(@nest call($(&$argument),*), $($argument: $ty,)*);
            }
        }
    };
    (@nest $call:expr,) => { $call };
    (@nest $call:expr, $first:ident: $ty:ident, $($rest:tt)*) => {
        for $first in $ty::edges() {
            impl_probe!(@nest $call, $($rest)*);
        }
    };
}
impl_probe!(a: A);
impl_probe!(a: A, b: B);
impl_probe!(a: A, b: B, c: C);

fn print_probes() {
    macro_rules! probes {
        ($($name:ident)*) => { $(probes::$name.print_calls(stringify!($name));)* };
    }
    probes! {
        add_u8 add_u32 add_u64 add_usize add_i32 add_isize sub_u64 sub_usize sub_i32 mul_u32 mul_u64
        mul_usize mul_i32 neg div rem shl shr by_literals bits_u32 bits_u64 order_u64 order_u32
        order_i32 logic widen same_width u8_to_char u32_to_u8 u32_to_i32 u64_to_u32
        usize_to_u32 usize_to_i32 usize_to_isize i32_to_u64 i32_to_usize i32_to_isize isize_to_i32
        usize_checked usize_bounded usize_div_ceil usize_is_multiple_of usize_next_multiple_of
        usize_wrapping u32_bounded u32_wrapping i32_bounded i32_unsigned_abs u64_counts u64_bits u64_ilog2
        u64_div_ceil u64_overflowing u64_unbounded_shl select option_look option_map option_map_or
        option_unwrap option_replace result_expect mem_replace mem_swap mem_take load store subslice closed_subslice tail repeat
        slice_look slice_contains slice_ends slice_as_chunks slice_chunks slice_chunks_exact
        slice_copy_from slice_split vec_extend vec_pop vec_with_capacity vec_retain iter_tests
        iter_counts iter_next iter_order iter_once heap left_to_right right_side_first short_circuit
        question_mark loops queue_look closed_range nested_closures closure_state i32x4_lanes i32x4_mask i32x8_lanes i32x8_mask
        i16_lanes i8x16_lanes i8x16_mask u8x16_mask add_i64 usize_to_i64 deque variants
    }
    probes::as_ref::<Vec<u8>>.print_calls("as_ref");
}

fn print_min_rolls(rows: &[Vec<i32>]) {
    print_call("snakes.min_rolls", &[&rows], || snakes::min_rolls(rows));
}

fn print_min_seconds(rows: &[impl AsRef<[u8]> + Debug]) {
    print_call("flood.min_seconds", &[&rows], || flood::min_seconds(rows));
}

fn print_public_functions(dice: &mut Dice) {
    print_min_rolls(&boards::snakes(dice));
    print_min_seconds(&boards::flood(dice));
    let [n, a, b] = boards::conversion(dice);
    print_call("snakes.square_to_cell", &[&n, &a], || snakes::square_to_cell(n, a));
    print_call("snakes.cell_to_square", &[&n, &a, &b], || snakes::cell_to_square(n, a, b));
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let numbers = std::env::args().skip(1).map(|argument| argument.parse());
    let [seed, count] = numbers.collect::<Result<Vec<u64>, _>>()?[..] else {
        return Err("usage: differential SEED COUNT".into());
    };
    // Many probes are meant to panic.
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    print_probes();
    panic::set_hook(report_panic);
    for board in boards::seeds::<snakes::Board>("snakes_solver")? {
        print_min_rolls(board.rows());
    }
    for grid in boards::seeds::<flood::Grid>("flood_solver")? {
        print_min_seconds(&grid.rows().collect::<Vec<_>>());
    }
    (0..count).for_each(|index| print_public_functions(&mut Dice::at(seed, index)));
    Ok(())
}
