//! Numbered squares with snakes, ladders and the route.

use boardproof::snakes::square_to_cell;

use super::{
    INK, Key, PAPER, Page, Point, badge, barrier, centre, footer, heading, legend_badge, place,
    route, tile,
};
use crate::draw::game::Game;

const LADDER: &str = "#a16207";
const SNAKE: &str = "#15803d";
const VISITED: &str = "#e4dafc";
/// More jumps than this would hide the board, so they are only written in their squares.
const MAX_JUMPS: usize = 24;

pub fn picture(game: &Game) -> String {
    let (n, goal) = (game.board.side(), game.board.goal());
    let at = |square| centre(square_to_cell(n, square).expect("the square is on the board"));
    let jumps = (1..=goal).filter_map(|square| Some((square, game.jump(square)?)));
    let (used, unused): (Vec<_>, Vec<_>) =
        jumps.partition(|&(start, _)| game.jumps(start).is_some() || game.wall.contains(&start));
    let (show_used, show_all) = (used.len() <= MAX_JUMPS, used.len() + unused.len() <= MAX_JUMPS);
    let draw = |&(start, end): &(usize, usize)| jump(at(start), at(end), end > start);

    let mut shapes: Vec<String> = (1..=goal).map(|s| place(at(s), &tile(fill(game, s)))).collect();
    if show_all {
        shapes.extend(unused.iter().map(|jump| format!(r#"<g opacity=".35">{}</g>"#, draw(jump))));
    }
    shapes.extend(game.moves.iter().map(|step| route((step.from..=step.landed).map(at), n)));
    if show_used {
        shapes.extend(used.iter().map(draw));
    }
    shapes.extend((1..=goal).map(|square| place(at(square), &labels(game, square))));

    let stuck = game.moves.is_empty();
    let rests = if stuck { "can rest here after n rolls" } else { "rests here after roll n" };
    let sample = |shape: String| format!(r#"<g transform="translate(-60)">{shape}</g>"#);
    let has = |up: bool| used.iter().chain(&unused).any(|(start, end)| (end > start) == up);
    let aside = if stuck { "outside the wall" } else { "off the route" };
    let (faint, written) =
        (format!("jumps {aside} are faint"), format!("jumps {aside} are only written"));
    let chained = game.moves.iter().any(|step| game.jump(step.to).is_some());
    let legend = [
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
    let key = |(shown, sample, meaning): (bool, String, &str)| -> Option<Key> {
        shown.then(|| (sample, meaning.to_owned()))
    };
    let legend = legend.into_iter().filter_map(key).collect();
    let title = format!("Snakes and ladders: {}", game.answer());
    Page { title, caption: game.setting(), rows: n, columns: n, shapes, legend }.render()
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
    let (number, halo) = (heading(square, INK), fill(game, square));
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
