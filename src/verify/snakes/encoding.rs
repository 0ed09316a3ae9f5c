//! A board as bytes: two for its side, then two for each square from 2 on.
//!
//! | First byte | The square |
//! | --- | --- |
//! | below 128 | is plain |
//! | 128 to 191 | jumps by the second byte, which is signed, so a copied pattern keeps its meaning |
//! | from 192 | leads to the square that the other 14 bits number |

use super::builder::Builder;
use crate::snakes::Board;
use crate::verify::encoding::{Encoded, decode_side, encode_sides};

const NEAR: u8 = 128;
const FAR: u8 = 192;

impl Encoded for Board {
    type Header = [u8; 2];
    const KINDS: [u8; 3] = [0, NEAR, FAR];

    fn decode([scale, side]: [u8; 2], cells: &[u8]) -> Self {
        let builder = Builder::new(decode_side(scale, side, 20).max(2));
        let (goal, pairs) = (builder.goal, cells.as_chunks().0);
        let target = |square: usize| match *pairs.get(square - 2)? {
            [0..NEAR, _] => None,
            [NEAR..FAR, by] => Some(square.saturating_add_signed(by.cast_signed().into())),
            [high, low] => Some(usize::from(u16::from_be_bytes([high - FAR, low])) % goal + 1),
        };
        builder.fill(target).board()
    }

    fn encode(&self) -> Vec<u8> {
        let pair = |square: usize| {
            let Some(target) = self.jump(square) else { return [0, 0] };
            let [high, low] = (target as u16 - 1).to_be_bytes();
            i8::try_from(target as isize - square as isize)
                .map_or([FAR + high, low], |by| [NEAR, by.cast_unsigned()])
        };
        encode_sides(&[self.side()]).into_iter().chain((2..self.goal()).flat_map(pair)).collect()
    }
}
