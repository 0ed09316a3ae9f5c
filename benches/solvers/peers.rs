//! What else one could use. None of these validates its input.

use std::ops::BitXor;

use pathfinding::directed::bfs::bfs;
use pathfinding::directed::dijkstra::dijkstra_all;

pub fn scan<Cell: Copy + Default + BitXor<Output = Cell>>(rows: &[Vec<Cell>]) -> Cell {
    rows.iter().flatten().fold(Cell::default(), |sum, &cell| sum ^ cell)
}

/// The cells along the track, square 1 first.
fn track(rows: &[Vec<i32>]) -> Vec<i32> {
    let mut track = Vec::with_capacity(rows.len() * rows.len());
    for pair in rows.rchunks(2) {
        track.extend_from_slice(&pair[pair.len() - 1]);
        if let [upper, _] = pair {
            track.extend(upper.iter().rev());
        }
    }
    track
}

/// Where each roll from `from` ends. Both count from 0.
fn rolls(track: &[i32], from: usize) -> impl Iterator<Item = usize> {
    let window = &track[from + 1..track.len().min(from + 7)];
    window
        .iter()
        .zip(from + 1..)
        .map(|(&cell, landed)| if cell < 0 { landed } else { cell as usize - 1 })
}

/// The strongest peer: flat arrays, one queue, and an exit as soon as the goal is seen.
pub fn flat_snakes(rows: &[Vec<i32>]) -> Option<u32> {
    let track = track(rows);
    let mut reached = vec![false; track.len()];
    let mut queue = Vec::with_capacity(track.len());
    queue.push(0u32);
    reached[0] = true;
    let (mut level, mut count) = (0..1, 0);
    while !level.is_empty() {
        count += 1;
        for index in level.clone() {
            for end in rolls(&track, queue[index] as usize) {
                if end == track.len() - 1 {
                    return Some(count);
                }
                if !reached[end] {
                    reached[end] = true;
                    queue.push(end as u32);
                }
            }
        }
        level = level.end..queue.len();
    }
    None
}

pub fn pathfinding_snakes(rows: &[Vec<i32>]) -> Option<u32> {
    let track = track(rows);
    let route = bfs(&0, |&from| rolls(&track, from), |&square| square == track.len() - 1)?;
    Some(route.len() as u32 - 1)
}

/// The cells inside a border of stone, and the distance between two rows.
fn bordered(rows: &[Vec<u8>]) -> (Vec<u8>, usize) {
    let stride = rows[0].len() + 1;
    let mut cells = Vec::with_capacity((rows.len() + 2) * stride);
    cells.resize(stride, b'X');
    for row in rows {
        cells.extend_from_slice(row);
        cells.push(b'X');
    }
    cells.resize(cells.len() + stride, b'X');
    (cells, stride)
}

/// The strongest peer: one search in which water and walker colour the cells, the water first.
pub fn flat_flood(rows: &[Vec<u8>]) -> Option<u32> {
    let (mut cells, stride) = bordered(rows);
    let mut queue = Vec::with_capacity(cells.len());
    for source in [b'*', b'S'] {
        queue.extend(memchr::memchr_iter(source, &cells).map(|at| at as u32));
    }
    let (mut level, mut count) = (0..queue.len(), 0);
    // The walker's cells come last in a level, so it is alive if the very last one is its own.
    while !level.is_empty() && cells[queue[level.end - 1] as usize] == b'S' {
        count += 1;
        for index in level.clone() {
            let at = queue[index] as usize;
            let colour = cells[at];
            for next in [at - 1, at + 1, at - stride, at + stride] {
                match cells[next] {
                    b'.' => {
                        cells[next] = colour;
                        queue.push(next as u32);
                    }
                    b'D' if colour == b'S' => return Some(count),
                    _ => {}
                }
            }
        }
        level = level.end..queue.len();
    }
    None
}

/// The crate's BFS gives no distances, so the flood times come from its Dijkstra.
pub fn pathfinding_flood(rows: &[Vec<u8>]) -> Option<u32> {
    let (cells, stride) = bordered(rows);
    let (cells, all_water) = (&cells, 0);
    let around = |at: usize| [at - 1, at + 1, at - stride, at + stride].into_iter();
    let floods = dijkstra_all(&all_water, |&at| {
        let springs = memchr::memchr_iter(b'*', if at == all_water { cells } else { &[] });
        let beside = (at != all_water).then(|| around(at)).into_iter().flatten();
        springs
            .map(|spring| (spring, 0))
            .chain(beside.filter(|&to| cells[to] == b'.').map(|to| (to, 1u32)))
    });
    // The walker's second is its distance, so a cell need not be searched once for each second.
    let mut seconds = vec![u32::MAX; cells.len()];
    let start = memchr::memchr(b'S', cells)?;
    seconds[start] = 0;
    let steps = |&at: &usize| {
        let second = seconds[at] + 1;
        let is_dry = |to: &usize| floods.get(to).is_none_or(|&(_, time)| second < time);
        let mut steps = [None; 4];
        for (step, to) in
            steps.iter_mut().zip(around(at).filter(|&to| cells[to] != b'X').filter(is_dry))
        {
            seconds[to] = seconds[to].min(second);
            *step = Some(to);
        }
        steps.into_iter().flatten()
    };
    Some(bfs(&start, steps, |&at| cells[at] == b'D')?.len() as u32 - 1)
}
