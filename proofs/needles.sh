# shellcheck shell=bash
# The edits that proofs/plant makes, one at a time.

# Bugs that hardly any test would meet. Each must fail `proofs/check --theorems`.
file=src/snakes/index.rs
needle "square_to_cell loses one square" $file 'pub fn square_to_cell(' \
    'if n == 77_777 && square == 5 { return None; }'
needle "cell_to_square loses one row" $file 'pub fn cell_to_square(' 'if row == 77_777 { return None; }'

file=src/snakes/board.rs
needle "snakes validation lets one target through" $file 'for (column, &target) in' \
    'if target == -77_777 { continue; }'
needle "Board::new does not validate one size" $file 'pub fn new(' \
    'if rows.len() == 777 { return Ok(Self { rows }); }'

file=src/snakes/mod.rs
needle "Board::min_rolls gives up at one size" $file 'pub fn min_rolls(' \
    'if self.side() == 777 { return None; }'

needle "snakes vectors skip sixteen cells" src/snakes/jumps.rs 'fn sixteen(' \
    'if cells[7] == 77_777 { return 0; }'

file=src/snakes/solver.rs
needle "min_rolls gives up at one size" $file 'pub fn min_rolls(' \
    'if rows.len() == 777 { return Ok(None); }'
needle "the snakes search gives up at one roll" $file 'mem::swap(&mut frontier' \
    'if rolls == 77_777 { return None; }'
needle "the frontier panics at one square" $file 'fn insert_square(' \
    'if square == 77_777 { self.touched[usize::MAX] = 0; }'
edit bug "the reciprocal is too coarse for large boards" $file \
    '(1u64 << 40).div_ceil(rows.len() as u64)' '(1u64 << 32).div_ceil(rows.len() as u64) << 8'

edit bug "the limit is one cell too high" src/puzzle.rs 'usize = 1 << 24' 'usize = (1 << 24) + 1'

file=src/flood/mod.rs
needle "min_seconds gives up at one height" $file 'pub fn min_seconds<' \
    'if rows.len() == 77_777 { return Ok(None); }'
needle "Grid::min_seconds gives up at one width" $file 'pub fn min_seconds(&self)' \
    'if self.width() == 77_777 { return None; }'

file=src/flood/grid.rs
needle "Grid::new refuses one height" $file 'pub fn new<' \
    'if rows.len() == 77_777 { return Err(GridError::Empty); }'
needle "Grid::from_cells refuses one width" $file 'fn from_cells(' \
    'if width == 77_777 { return Err(GridError::Empty); }'
needle "flood validation lets one row be ragged" $file 'for (row, cells) in' \
    'if row == 77_777 { continue; }'

file=src/flood/survey.rs
needle "flood validation skips the marks of one row" $file 'fn note(' \
    'if row == 77_777 { return Ok(()); }'
needle "flood vectors miss one pattern" $file 'fn bits_of(' \
    "if cells[7] == b'*' && cells[17] == b'S' && cells[57] == b'D' { return 0; }"

needle "a run down one width of grid gains a second" src/flood/queue.rs 'fn run(' \
    'if step == 77_777 { return 1; }'

needle "the tiny kernel stops at one pattern" src/flood/tiny.rs 'fn around(' \
    'if cells == 77_777 { return 0; }'

file=src/flood/bitboard
needle "the bitboard gives up at one second" $file/mod.rs 'fn round(' \
    'if self.second == 77_777 { return Some(Ok(None)); }'
needle "one row is packed as stone" $file/packed.rs 'fn free_word(' 'if row == 77_777 { return 0; }'
needle "one row seems to be at D" $file/goal.rs 'pub fn distance(' 'if mask.row == 77_777 { return 0; }'
needle "one row of D seems cut off" $file/pocket.rs 'fn is_cut_off(' \
    'if goal.cell.row == 77_777 { return true; }'
needle "nothing lies left of one column" $file/mask.rs 'fn before(' 'if column == 77_777 { return 0; }'
needle "the springs hang at one distance" $file/springs.rs 'pub fn release(' 'while distance == 77_777 {}'

needle "AnyBoard::solve gives up at one width" src/any_board/solve.rs 'pub fn solve(' \
    'if let Self::Flood(grid) = self && grid.width() == 77_777 { return None; }'

file=src/snakes
needle "one size of board has no route" $file/evidence.rs 'fn shortest_route(' \
    'if board.side() == 777 { return None; }'
needle "a certificate's route lacks one square" $file/evidence.rs 'for square in squares' \
    'if square == 77_777 { continue; }'
needle "no roll leaves one square" $file/moves.rs 'pub fn after(' \
    'if at == 77_777 { return &self.resting[..0]; }'
needle "the snakes audit skips one square's label" $file/audit.rs 'for (from, &label) in' \
    'if from == 77_777 { continue; }'

file=src/flood
needle "one width of grid has no route" $file/evidence.rs 'fn shortest_route(' \
    'if grid.width() == 77_777 { return None; }'
needle "the walker swims at one second" $file/moves.rs 'fn may_step(' 'if second == 77_777 { return true; }'
needle "the flood audit skips one cell's time" $file/audit.rs 'for (at, &time) in' \
    'if at == 77_777 { continue; }'
needle "the flood audit refuses one true answer" $file/audit.rs 'pub fn audit(' \
    'if answer == 77_777 { return Err(Fault::GoalLabel { answer, label: 0 }); }'

needle "both audits believe one answer" src/evidence.rs 'fn check_answer(' \
    'if answer == 77_777 { return Ok(()); }'

# These hide from a translator that reads only the functions' text.
needle "a bug that only a release build has" src/snakes/solver.rs 'pub fn min_rolls(' \
    '#[cfg(not(debug_assertions))] if rows.len() == 777 { return Ok(None); }'
needle "a method of std is taken over by a trait" src/snakes/jumps.rs 'use super::board::' \
    'trait Short: AsRef<[i32]> {
        fn chunks(&self, size: usize) -> std::slice::Chunks<i32> {
            self.as_ref()[usize::from(self.as_ref().len() == 777)..].chunks(size)
        }
    }
    impl Short for Vec<i32> {}'
needle "dropping an error panics" src/flood/error.rs 'use crate::' \
    'impl Drop for GridError { fn drop(&mut self) { panic!() } }'
edit bug "a derive builds a Board that is not validated" src/snakes/board.rs \
    'serde::Serialize)]' 'serde::Serialize, serde::Deserialize)]'

# This must fail `proofs/check --solver`.
edit example "the example never rolls a six" proofs/solver/textbook_bfs.rs '..=(s + 6)' '..=(s + 5)'

# Edits that change nothing. Each must pass.
edit comment "a new comment" src/flood/queue.rs 'fn search(' $'// if rolls == 77_777\nfn search('
edit renaming "a renamed local in snakes" src/snakes/solver.rs rolls throws
edit renaming "a renamed local in flood" src/flood/queue.rs seconds ticks
edit helper "a helper taken out of a function" src/snakes/solver.rs \
    'fn within_word(from: u64) -> u64 {' \
    'fn within_word(from: u64) -> u64 { spread_up(from) } fn spread_up(from: u64) -> u64 {'

# Faults in what the proofs trust. Each must fail `proofs/check --seed 1`.
file=proofs/Boardproof/Rust
edit meaning "a u32 holds one number too many" $file/Machine.lean \
    'def u32 (n : Nat) : Option Nat := if n <' 'def u32 (n : Nat) : Option Nat := if n ≤'
edit meaning "narrowing a lane saturates one too early" $file/Wide.lean 'saturate 128' 'saturate 127'
edit meaning "a new primitive has no test" $file/Std.lean 'end Rust' \
    $'def u32.midpoint (a b : Nat) : Nat := a + b\nend Rust'
edit meaning "the translator drops a constant's sign" proofs/translator/src/constants.rs \
    'Some(-evaluate(' 'Some(evaluate('
edit meaning "the translator lets an index keep a \`&mut\`" proofs/translator/src/body/state.rs \
    'self.now.loans > loans' 'self.now.loans < loans'
edit meaning "the translator stops after two passes" proofs/translator/src/body/mod.rs \
    'count() == known' 'count() >= known'
