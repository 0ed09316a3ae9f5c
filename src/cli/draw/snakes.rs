//! What there is to show and to say about a snakes board.

use std::ops::Range;

use super::svg::{
    INK, PAPER, Page, Point, badge, barrier, centre, footer, heading, legend_badge, place, route,
    tile,
};
use super::terminal::{CellMarks, Mark, compact, table};
use super::words::{counted, finite, first_few, route_line};
use crate::snakes::{Board, Evidence, cell_to_square, square_to_cell};

const DIE: usize = 6;

/// One roll. `landed` and `to` differ if it takes a jump.
#[derive(Clone, Copy)]
pub struct Move {
    pub from: usize,
    pub landed: usize,
    pub to: usize,
}

/// A board and one shortest game on it.
pub struct Game<'a> {
    pub board: &'a Board,
    /// Empty if the goal is out of reach.
    pub moves: Vec<Move>,
    /// The six snakes after the furthest square in reach. Empty if that square is the goal.
    pub wall: Range<usize>,
    labels: Vec<i32>,
}

impl<'a> Game<'a> {
    pub fn new(board: &'a Board) -> Self {
        let evidence = Evidence::of(board);
        let roll = |pair: &[i64]| {
            let (from, to) = (pair[0] as usize, pair[1] as usize);
            // Where a roll with no jump does as well, that is the one to tell.
            let landed = (from + 1..=board.goal().min(from + DIE))
                .filter(|&square| board.jump(square).unwrap_or(square) == to)
                .min_by_key(|&square| square != to)
                .expect("a route holds legal moves");
            Move { from, landed, to }
        };
        let moves: Vec<Move> = evidence.route.windows(2).map(roll).collect();
        let furthest = evidence.labels.iter().rposition(|&label| label >= 0).map_or(1, |at| at + 1);
        let wall = if moves.is_empty() { furthest + 1..furthest + 1 + DIE } else { 0..0 };
        Self { board, moves, wall, labels: evidence.labels }
    }

    pub fn square(&self, row: usize, column: usize) -> usize {
        cell_to_square(self.board.side(), row, column).expect("the cell is on the board")
    }

    /// The end of the jump from `square`, unless there is none or it leads nowhere else.
    pub fn jump(&self, square: usize) -> Option<usize> {
        self.board.jump(square).filter(|&end| end != square)
    }

    /// The roll after which the route rests on `square`. With no route, the fewest rolls to it.
    pub fn rests(&self, square: usize) -> Option<usize> {
        let roll = finite(self.labels[square - 1])?;
        let on_route = || self.moves.get(roll - 1).is_some_and(|step| step.to == square);
        (roll == 0 || self.moves.is_empty() || on_route()).then_some(roll)
    }

    /// The roll with which the route lands on `square` and jumps from it.
    pub fn jumps(&self, square: usize) -> Option<usize> {
        let roll = self.rests(self.jump(square)?)?;
        (self.moves.get(roll.checked_sub(1)?)?.landed == square).then_some(roll)
    }

    pub fn setting(&self) -> String {
        let (n, goal) = (self.board.side(), self.board.goal());
        let side = if n % 2 == 0 { "left" } else { "right" };
        format!("{n} × {n} board: start on 1 at the bottom left, goal {goal} at the top {side}")
    }

    pub fn answer(&self) -> String {
        match self.moves.len() {
            0 => "-1, the goal cannot be reached".to_owned(),
            rolls => counted(rolls, "roll"),
        }
    }

    pub fn moves_in_words(&self) -> impl Iterator<Item = String> {
        (1..).zip(&self.moves).map(|(roll, &Move { landed, to, .. })| {
            if landed == to {
                format!("roll {roll}: land on {landed}")
            } else {
                format!("roll {roll}: land on {landed}, {} to {to}", kind(landed, to))
            }
        })
    }

    pub fn route_in_short(&self) -> String {
        if self.moves.is_empty() {
            let (first, last) = (self.wall.start, self.wall.end - 1);
            return format!(
                "no route: squares {first} to {last} all hold snakes, and no ladder in reach passes them"
            );
        }
        let roll = |&Move { landed, to, .. }: &Move| {
            if landed == to { to.to_string() } else { format!("{landed}→{to}") }
        };
        route_line(["1".into()].into_iter().chain(self.moves.iter().map(roll)).collect())
    }

    pub fn remarks(&self) -> Vec<String> {
        let mut lines = self.chains();
        if self.moves.is_empty() {
            let reached = counted(self.labels.iter().filter(|&&l| l >= 0).count(), "square");
            let furthest = self.wall.start - 1;
            lines.push(format!("the player can rest on {reached}, and the furthest is {furthest}"));
            lines.push("the next six squares are a wall, and no ladder in reach passes it:".into());
            let snake = |head| Some(format!("  snake from {head} to {}", self.jump(head)?));
            lines.extend(self.wall.clone().filter_map(snake));
        }
        lines
    }

    /// Jumps that end where another starts, those of the route first. The others in reach matter
    /// too: whoever chains them finds a shorter route than the one drawn.
    fn chains(&self) -> Vec<String> {
        let in_reach = |square: usize| {
            self.labels[square.saturating_sub(DIE + 1)..square - 1].iter().any(|&label| label >= 0)
        };
        let others = (2..self.board.goal()).filter(|&s| self.jumps(s).is_none() && in_reach(s));
        let chains = self.moves.iter().map(|step| step.landed).chain(others).filter_map(|start| {
            let middle = self.jump(start)?;
            Some((start, middle, self.jump(middle)?))
        });
        let lines = first_few(chains, "  ", |(start, middle, end)| {
            let when = self.jumps(start).map_or("off the route".into(), |n| format!("on roll {n}"));
            let (first, second) = (kind(start, middle), kind(middle, end));
            format!(
                "{when}, the {second} from {middle} to {end} is not taken \
                 after the {first} from {start} to {middle}"
            )
        });
        let heading = (!lines.is_empty()).then(|| "one roll takes one jump at most:".to_owned());
        heading.into_iter().chain(lines).collect()
    }
}

fn kind(start: usize, end: usize) -> &'static str {
    if end > start { "ladder" } else { "snake" }
}

const LADDER: &str = "#a16207";
const SNAKE: &str = "#15803d";
const VISITED: &str = "#e4dafc";
/// More jumps than this would hide the board, so they are only written in their squares.
const MAX_JUMPS: usize = 24;

impl Game<'_> {
    /// The picture for a terminal: the compact one if a table would pass `max_lines`.
    pub fn text(&self, max_lines: usize) -> Vec<String> {
        let n = self.board.side();
        let rests = if self.moves.is_empty() { Mark::RestsAtBest } else { Mark::Rests };
        let marks = |square: usize| {
            let mut marks = vec![(Mark::Plain, Some(square))];
            marks.extend((square == 1).then_some((Mark::Start, None)));
            marks.extend((square == self.board.goal()).then_some((Mark::Goal, None)));
            marks.extend(self.board.jump(square).map(|end| match end.cmp(&square) {
                std::cmp::Ordering::Greater => (Mark::Ladder, Some(end)),
                std::cmp::Ordering::Less => (Mark::Snake, Some(end)),
                std::cmp::Ordering::Equal => (Mark::Loop, None),
            }));
            marks.extend(self.wall.contains(&square).then_some((Mark::Wall, None)));
            marks.extend(self.jumps(square).map(|roll| (Mark::Jumps, Some(roll))));
            marks.extend(
                self.rests(square).filter(|&roll| roll > 0).map(|roll| (rests, Some(roll))),
            );
            marks
        };
        let rows: Vec<Vec<CellMarks>> = (0..n)
            .map(|row| (0..n).map(|column| marks(self.square(row, column))).collect())
            .collect();
        table(&rows, false).filter(|lines| lines.len() <= max_lines).unwrap_or_else(|| {
            compact(&rows, |row, cells| {
                format!("{:>5} {cells} {}", self.square(row, 0), self.square(row, n - 1))
            })
        })
    }

    pub fn svg(&self) -> String {
        let (n, goal) = (self.board.side(), self.board.goal());
        let at = |square| centre(square_to_cell(n, square).expect("the square is on the board"));
        let jumps = (1..=goal).filter_map(|square| Some((square, self.jump(square)?)));
        let (used, unused): (Vec<_>, Vec<_>) = jumps
            .partition(|&(start, _)| self.jumps(start).is_some() || self.wall.contains(&start));
        let (show_used, show_all) =
            (used.len() <= MAX_JUMPS, used.len() + unused.len() <= MAX_JUMPS);
        let draw = |&(start, end): &(usize, usize)| jump(at(start), at(end), end > start);

        let mut shapes: Vec<String> =
            (1..=goal).map(|s| place(at(s), &tile(fill(self, s)))).collect();
        if show_all {
            shapes.extend(
                unused.iter().map(|jump| format!(r#"<g opacity=".35">{}</g>"#, draw(jump))),
            );
        }
        shapes.extend(self.moves.iter().map(|step| route((step.from..=step.landed).map(at), n)));
        if show_used {
            shapes.extend(used.iter().map(draw));
        }
        shapes.extend((1..=goal).map(|square| place(at(square), &labels(self, square))));

        let stuck = self.moves.is_empty();
        let rests = if stuck { "can rest here after n rolls" } else { "rests here after roll n" };
        let sample = |shape: String| format!(r#"<g transform="translate(-60)">{shape}</g>"#);
        let has = |up: bool| used.iter().chain(&unused).any(|(start, end)| (end > start) == up);
        let aside = if stuck { "outside the wall" } else { "off the route" };
        let (faint, written) =
            (format!("jumps {aside} are faint"), format!("jumps {aside} are only written"));
        let chained = self.moves.iter().any(|step| self.jump(step.to).is_some());
        let legend = vec![
            (true, legend_badge(true), rests),
            (!stuck && !used.is_empty(), legend_badge(false), "roll n lands here and jumps"),
            (stuck, barrier(), "wall of six snakes"),
            (has(true), sample(ladder(120.0)), "ladder, ↑ to the square written"),
            (has(false), sample(snake(120.0, 0.0)), "snake, ↓ to the square written"),
            (show_all && !unused.is_empty(), String::new(), &faint),
            (!show_all && show_used, String::new(), &written),
            (!show_used, String::new(), "too many jumps to draw: all are written"),
            (chained, String::new(), "no second jump after arriving by one"),
        ];
        let title = format!("Snakes and ladders: {}", self.answer());
        Page { title, caption: self.setting(), rows: n, columns: n, shapes, legend }.render()
    }
}

fn fill(game: &Game, square: usize) -> &'static str {
    match square {
        _ if square == game.board.goal() => "#fcd34d",
        _ if game.rests(square).is_some() => VISITED,
        _ if square.is_multiple_of(2) => "#efe6d2",
        _ => "#f8f2e4",
    }
}

/// All that has to stay readable on top of the snakes and ladders.
fn labels(game: &Game, square: usize) -> String {
    let note = match game.jump(square) {
        Some(end) if end > square => footer(&format!("↑{end}"), LADDER),
        Some(end) => footer(&format!("↓{end}"), SNAKE),
        None if square == 1 => footer("start", INK),
        None if square == game.board.goal() => footer("goal", INK),
        None => String::new(),
    };
    let disc = |roll: usize, solid| badge(&roll.to_string(), solid);
    let discs = match (game.rests(square), game.jumps(square)) {
        (Some(rests), Some(jumps)) => format!(
            r#"<g transform="translate(-21)">{}</g><g transform="translate(21)">{}</g>"#,
            disc(rests, true),
            disc(jumps, false)
        ),
        (Some(rests), None) => disc(rests, true),
        (None, Some(jumps)) => disc(jumps, false),
        (None, None) => String::new(),
    };
    let wall = if game.wall.contains(&square) { barrier() } else { String::new() };
    let (number, halo) = (heading(square), fill(game, square));
    format!(
        r#"{wall}<g stroke="{halo}" stroke-width="5" paint-order="stroke">{number}{note}</g>{discs}"#
    )
}

/// A ladder or a snake, turned to lie between two centres. It stops short of the discs there.
fn jump(start: Point, end: Point, up: bool) -> String {
    let (dx, dy) = (end.0 as f64 - start.0 as f64, end.1 as f64 - start.1 as f64);
    let (angle, length) = (dy.atan2(dx).to_degrees(), dx.hypot(dy) - 36.0);
    // A snake within one row arches clear of the route: upwards, or downwards in the top row.
    let side = if (dx < 0.0) == (start.1 > 100) { 1.0 } else { -1.0 };
    let arch = if start.1 == end.1 { side * (length / 4.0).min(95.0) } else { 0.0 };
    let shape = if up { ladder(length) } else { snake(length, arch) };
    place(start, &format!(r#"<g transform="rotate({angle:.2}) translate(18)">{shape}</g>"#))
}

/// Runs from the origin along the x axis. The rungs are the dashes of one wide line.
fn ladder(length: f64) -> String {
    format!(
        r#"<g stroke="{LADDER}"><path d="M8 0H{length:.0}" stroke-width="24" stroke-dasharray="4 14"/><path d="M0-12H{length:.0}M0 12H{length:.0}" stroke-width="5" stroke-linecap="round"/></g>"#
    )
}

/// Runs from its head at the origin along the x axis: out along one flank and back along the other.
fn snake(length: f64, arch: f64) -> String {
    let bends = (length / 75.0).round().max(2.0) as i32;
    let step = (length - 16.0) / f64::from(bends);
    let flank = |bend: i32, side: f64| {
        let half = |at: f64| side * (8.0 - 7.5 * (at / f64::from(bends)).powi(3));
        let lift = |at: f64| 4.0 * arch * at * (f64::from(bends) - at) / f64::from(bends).powi(2);
        let (middle, sway) = (f64::from(bend) + 0.5, if bend % 2 == 0 { 0.4 } else { -0.4 });
        let end = middle + side / 2.0;
        let (x, y) = (16.0 + step * middle, lift(middle) + sway * step + 1.3 * half(middle));
        format!("Q{x:.0} {y:.0} {:.0} {:.1}", 16.0 + step * end, lift(end) + half(end))
    };
    let nod = (5.0 * arch).atan2(length).to_degrees();
    let out = (0..bends).map(|bend| flank(bend, 1.0));
    let body: String = out.chain((0..bends).rev().map(|bend| flank(bend, -1.0))).collect();
    format!(
        r#"<path d="M16 8{body}z" fill="{SNAKE}" stroke="{PAPER}" stroke-width="4" paint-order="stroke"/><g transform="rotate({nod:.0} 16 0)"><ellipse cx="16" rx="18" ry="13" fill="{SNAKE}"/><path d="M11-5h0M11 5h0" stroke="{PAPER}" stroke-width="5" stroke-linecap="round"/></g>"#
    )
}
