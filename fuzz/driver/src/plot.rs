//! Each target's edges over its processor time.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::files;
use crate::target::Target;
use crate::totals::{Point, clock};

pub const PATH: &str = "fuzz/report.svg";

/// Targets differ a hundredfold in their edges, so each has a panel with its own axes.
const PANEL: (u32, u32) = (440, 200);
const COLUMNS: usize = 2;
const FONT: &str = "sans-serif";
const CURRENT: RGBColor = RGBColor(0, 92, 171);
const EARLIER: RGBColor = RGBColor(160, 160, 160);
const GRID: RGBColor = RGBColor(232, 232, 232);

pub fn write(targets: &[Target], code: &str) -> Result<()> {
    let (mut svg, rows) = (String::new(), targets.len().div_ceil(COLUMNS));
    {
        let size = (PANEL.0 * COLUMNS as u32, PANEL.1 * rows as u32 + 30);
        let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        page.fill(&WHITE)?;
        let title =
            format!("Edges over processor time. Blue is code {code}, and grey is other code.");
        let panels =
            page.margin(6, 0, 0, 0).titled(&title, (FONT, 18))?.split_evenly((rows, COLUMNS));
        panels.iter().zip(targets).try_for_each(|(panel, target)| draw(panel, target))?;
        page.present()?;
    }
    files::write(PATH.as_ref(), svg.as_bytes())
}

fn draw(panel: &DrawingArea<SVGBackend, Shift>, target: &Target) -> Result<()> {
    let (totals, name) = (target.totals(), &target.name);
    let (time, edges) = (clock(totals.cpu_seconds), totals.edges);
    let (caption, colour) = match target.findings.len() {
        0 if totals.curve.is_empty() => (format!("{name}: not fuzzed"), BLACK),
        0 => (format!("{name}: {edges} edges in {time}"), BLACK),
        count => (format!("{name}: {edges} edges in {time}, open findings: {count}"), RED),
    };
    let (unit, seconds) = match totals.cpu_seconds {
        ..300.0 => ("seconds", 1.0),
        ..18_000.0 => ("minutes", 60.0),
        _ => ("hours", 3600.0),
    };
    let counts = || totals.curve.iter().map(|point| point.edges);
    let (least, most) = (counts().min().unwrap_or(0), counts().max().unwrap_or(0));
    let margin = (most - least) / 10 + 2;
    let mut chart = ChartBuilder::on(panel)
        .caption(caption, (FONT, 17, &colour))
        .margin(10)
        .x_label_area_size(34)
        .y_label_area_size(44)
        .build_cartesian_2d(
            0.0..totals.cpu_seconds.max(1.0) / seconds,
            least.saturating_sub(margin)..most.saturating_add(margin),
        )?;
    chart
        .configure_mesh()
        .max_light_lines(1)
        .light_line_style(GRID)
        .bold_line_style(GRID)
        .label_style((FONT, 14))
        .x_labels(7)
        .y_labels(5)
        .x_label_formatter(&|time| format!("{}", (time * 100.0).round() / 100.0))
        .x_desc(format!("processor {unit}"))
        .draw()?;
    for stretch in totals.curve.chunk_by(|a, b| a.is_current == b.is_current) {
        let colour = if stretch[0].is_current { CURRENT } else { EARLIER };
        let step = |pair: &[Point]| [0, 1].map(|at| (pair[1].seconds / seconds, pair[at].edges));
        let first = (stretch[0].seconds / seconds, stretch[0].edges);
        let steps = [first].into_iter().chain(stretch.windows(2).flat_map(step));
        chart.draw_series(LineSeries::new(steps, colour.stroke_width(2)))?;
    }
    Ok(())
}
