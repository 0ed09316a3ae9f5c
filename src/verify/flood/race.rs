//! Grids on which one second decides.

use super::canvas::{Canvas, FAR};
use crate::verify::generate::Dice;

/// Makes the walker's best lead over the water at a neighbour of `D` be `lead` seconds, so 1 wins, 0
/// ties and -1 loses. One spring decides that. It lies near the walker, far from it, in line with
/// `D` or anywhere, so the two meet early or late in the walk. `S` moves if it has to, and a terrain
/// with no room for such a race is left dry near `D`.
pub fn stage_race(dice: &mut Dice, canvas: &mut Canvas, lead: i64) {
    let (mut start, goal) = (canvas.find(b'S'), canvas.find(b'D'));
    let beside: Vec<usize> = canvas.neighbours(goal).collect();
    if beside.iter().all(|&gate| canvas.cells[gate] == b'X') {
        canvas.put(dice.pick(&beside), b'.');
    }
    let gates = beside.into_iter().filter(|&gate| canvas.cells[gate] != b'X');
    let from_gates: Vec<Vec<usize>> = gates.map(|gate| canvas.distances(gate)).collect();
    let connected = |at: &usize| from_gates.iter().any(|steps| steps[*at] != FAR);
    let ground: Vec<usize> = (0..canvas.cells.len()).filter(connected).collect();

    // The walker's lead at each neighbour of `D` that it can reach.
    let leads = |start: usize, spring: usize| {
        let reachable = from_gates.iter().filter(move |steps| steps[start] != FAR);
        reachable
            .map(move |steps| steps[spring].min(i64::MAX as usize) as i64 - steps[start] as i64)
    };
    let mut springs = Vec::new();
    for _ in 0..6 {
        let decides =
            |spring: &usize| *spring != start && leads(start, *spring).max() == Some(lead);
        springs = ground.iter().copied().filter(decides).collect();
        if !springs.is_empty() {
            break;
        }
        start = dice.pick(&ground);
    }
    canvas.mark(start, b'S');

    let decoys = (0..dice.pick(&[0, 0, 0, 3, 20, 2 * ground.len()])).map(|_| dice.pick(&ground));
    decoys.for_each(|decoy| canvas.put(decoy, b'*'));
    for &at in &ground {
        if canvas.cells[at] == b'*' && leads(start, at).any(|lead| lead <= 1) {
            canvas.cells[at] = b'.';
        }
    }
    let (from_start, columns) = (canvas.distances(start), canvas.columns);
    springs.sort_by_key(|&spring| from_start[spring]);
    if let (Some(&early), Some(&late)) = (springs.first(), springs.last()) {
        let any = dice.pick(&springs);
        springs.retain(|at| at / columns == goal / columns || at % columns == goal % columns);
        let in_line = if springs.is_empty() { any } else { dice.pick(&springs) };
        canvas.put(dice.pick(&[early, late, in_line, any]), b'*');
    }
}

/// Walker and water come from the two ends of a corridor, and `D` lies in the wall where they meet.
/// The walker gets there `lead` seconds earlier, and as late as the corridor allows.
pub fn head_on(mut canvas: Canvas, lead: usize) -> Canvas {
    let start = canvas.farthest(0);
    let steps = canvas.distances(start);
    let length = steps.iter().copied().filter(|&step| step != FAR).max().unwrap_or(0);
    // The other neighbours of `D` are further on, so the water has them first.
    let meeting = |wall: usize| canvas.neighbours(wall).map(|at| steps[at]).min().unwrap_or(FAR);
    let walls = (0..steps.len()).filter(|&at| canvas.cells[at] == b'X');
    let meetings = walls.map(|wall| (meeting(wall), wall));
    let latest = meetings.filter(|&(second, _)| second <= length.saturating_sub(lead) / 2).max();
    let (second, goal) = latest.unwrap_or((length / 2, steps.len() / 2));
    canvas.mark(start, b'S');
    canvas.mark(goal, b'D');
    if let Some(spring) = steps.iter().position(|&step| step == 2 * second + lead) {
        canvas.put(spring, b'*');
    }
    canvas
}
