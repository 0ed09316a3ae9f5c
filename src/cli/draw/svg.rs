//! The page and the shapes that both pictures share. A board is drawn with 100 units to a cell.

/// A position in board units.
pub type Point = (usize, usize);

pub const INK: &str = "#1f2937";
pub const PAPER: &str = "#fffdf8";
pub const ROUTE: &str = "#6d28d9";
pub const ALARM: &str = "#be123c";
/// The page's layout, before it is enlarged to give each cell enough pixels.
const MARGIN: f64 = 36.0;
const BOARD_WIDTH: f64 = 648.0;
const BOARD_TOP: f64 = 100.0;

/// Whether the picture holds something, a sample of it around the origin, and what it means.
pub type Key<'a> = (bool, String, &'a str);

/// A picture before it is laid out. Its own paper makes it readable on light and dark pages.
pub struct Page<'a> {
    pub title: String,
    pub caption: String,
    pub rows: usize,
    pub columns: usize,
    pub shapes: Vec<String>,
    pub legend: Vec<Key<'a>>,
}

impl Page<'_> {
    pub fn render(self) -> String {
        let Self { title, caption, rows, columns, shapes, mut legend } = self;
        legend.retain(|key| key.0);
        let cell_pixels = (BOARD_WIDTH / rows.max(columns) as f64).clamp(48.0, 108.0);
        let zoom = (cell_pixels * columns as f64 / BOARD_WIDTH).max(1.0);
        let cell = cell_pixels / zoom;
        let width = BOARD_WIDTH + 2.0 * MARGIN;
        let left = (width - cell * columns as f64) / 2.0;
        let legend_top = BOARD_TOP + cell * rows as f64 + 32.0;
        let height = legend_top + 32.0 * legend.len().div_ceil(2) as f64;
        let key = |(at, (_, sample, meaning)): (usize, &Key)| {
            let x = MARGIN + 16.0 + BOARD_WIDTH / 2.0 * (at % 2) as f64;
            let y = legend_top + 32.0 * (at / 2) as f64;
            format!(
                r#"<g transform="translate({x} {y:.0})"><g transform="scale(.3)">{sample}</g><text x="28" y="5" font-size="14" text-anchor="start">{meaning}</text></g>"#
            )
        };
        let legend: Vec<String> = legend.iter().enumerate().map(key).collect();
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{:.0}" height="{:.0}" viewBox="0 0 {width} {height:.0}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle" fill="{INK}" stroke-linejoin="round">
<title>{title}</title>
<rect x=".5" y=".5" width="{}" height="{:.0}" rx="14" fill="{PAPER}" stroke="#d6d3d1"/>
<text x="{MARGIN}" y="42" font-size="21" font-weight="bold" text-anchor="start">{title}</text>
<text x="{MARGIN}" y="66" font-size="14" text-anchor="start">{caption}</text>
<g transform="translate({left:.1} {BOARD_TOP}) scale({:.5})">
{}
</g>
{}
</svg>
"##,
            width * zoom,
            height * zoom,
            width - 1.0,
            height - 1.0,
            cell / 100.0,
            shapes.join("\n"),
            legend.join("\n"),
        )
    }
}

pub fn centre((row, column): (usize, usize)) -> Point {
    (column * 100 + 50, row * 100 + 50)
}

/// Moves `shapes` from around the origin to around a point.
pub fn place((x, y): Point, shapes: &str) -> String {
    format!(r#"<g transform="translate({x} {y})">{shapes}</g>"#)
}

pub fn tile(fill: &str) -> String {
    format!(r#"<rect x="-49" y="-49" width="98" height="98" rx="6" fill="{fill}"/>"#)
}

/// The outline of a cell that cuts the route off.
pub fn barrier() -> String {
    format!(
        r#"<rect x="-47" y="-47" width="94" height="94" rx="6" fill="none" stroke="{ALARM}" stroke-width="6"/>"#
    )
}

/// Small text in a cell's top left corner.
pub fn heading(text: usize) -> String {
    format!(
        r#"<text x="-41" y="-26" font-size="20" text-anchor="start" fill="{INK}">{text}</text>"#
    )
}

/// Small text in a cell's bottom right corner.
pub fn footer(text: &str, fill: &str) -> String {
    let size = if text.len() == 1 { 30 } else { 18 };
    format!(
        r#"<text x="43" y="41" font-size="{size}" font-weight="bold" text-anchor="end" fill="{fill}">{text}</text>"#
    )
}

/// A disc with a move's number: solid where the move ends, and hollow where it passes.
pub fn badge(text: &str, solid: bool) -> String {
    let (fill, ink) = if solid { (ROUTE, PAPER) } else { (PAPER, ROUTE) };
    let size = [24, 24, 21, 15].get(text.len()).unwrap_or(&12);
    format!(
        r#"<circle r="18" fill="{fill}" stroke="{ROUTE}" stroke-width="4"/><text y="{}" font-size="{size}" font-weight="bold" fill="{ink}">{text}</text>"#,
        size * 3 / 8
    )
}

pub fn legend_badge(solid: bool) -> String {
    format!(r#"<g transform="scale(2)">{}</g>"#, badge("n", solid))
}

/// A line that is thicker on a board with a longer `side`, so it still shows from afar.
pub fn route(points: impl Iterator<Item = Point>, side: usize) -> String {
    let points: Vec<String> = points.map(|(x, y)| format!("{x},{y}")).collect();
    format!(
        r#"<polyline points="{}" fill="none" stroke="{ROUTE}" stroke-width="{}"/>"#,
        points.join(" "),
        8 + side / 4
    )
}
