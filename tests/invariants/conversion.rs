//! The conversion between squares and cells.

use boardproof::internals::laws;
use proptest::prelude::*;

use crate::seeded;

/// Small numbers, numbers near a power of two, and any others.
fn edgy() -> impl Strategy<Value = usize> {
    let near_a_power = (0..=usize::BITS, 0..5usize).prop_map(|(power, offset)| {
        1usize.unbounded_shl(power).wrapping_add(offset).wrapping_sub(2)
    });
    prop_oneof![0..70usize, near_a_power, any::<usize>()]
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn conversion_holds_up_to_the_integer_limits(n in edgy(), square in edgy(), row in edgy(), column in edgy()) {
        prop_assert_eq!(laws::conversion::conversion_holds(n, square, row, column), Ok(()));
    }
}

#[test]
fn conversion_is_a_bijection_along_the_walk() {
    for n in 0..=24 {
        for at in 0..=(n + 1) * (n + 1) {
            assert_eq!(
                laws::conversion::conversion_holds(n, at, at / (n + 1), at % (n + 1)),
                Ok(())
            );
        }
    }
}
