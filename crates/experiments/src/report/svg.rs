//! Draws a chart, with plotters.

use std::slice;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::chart::{Chart, Panel};
use super::row::figure;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

// In pixels.
const WIDTH: i32 = 820;
const WIDTH_ALONE: i32 = 390;
const MARGIN: i32 = 20;
const LABELS: i32 = 140;
const TITLE: i32 = 54;
const LINE: i32 = 20;
const BAR: i32 = 18;
const GAP: i32 = 10;
const AXIS: i32 = 30;
const AXIS_NUMBER: u32 = 56;

/// As many characters of the caption as fit across.
const CAPTION_WIDTH: usize = 112;

const INK: RGBColor = RGBColor(0x1f, 0x23, 0x28);
const FAINT_INK: RGBColor = RGBColor(0x59, 0x63, 0x6e);
const GRID: RGBColor = RGBColor(0xe4, 0xe7, 0xeb);
/// These two stay apart for the colour-blind, and in grey print.
const BLUE: RGBColor = RGBColor(0x00, 0x72, 0xb2);
const ORANGE: RGBColor = RGBColor(0xe6, 0x9f, 0x00);

/// Each colour, and what replaces it in a viewer that prefers a dark scheme.
const IN_THE_DARK: [(RGBColor, RGBColor); 5] = [
    (WHITE, RGBColor(0x16, 0x1c, 0x25)),
    (INK, RGBColor(0xed, 0xf1, 0xf7)),
    (FAINT_INK, RGBColor(0x9c, 0xa8, 0xba)),
    (GRID, RGBColor(0x2f, 0x39, 0x47)),
    (BLUE, RGBColor(0x3d, 0x8f, 0xd6)),
];

/// The heights that all panels share, so that their bars line up with the labels.
struct Heights {
    heading: i32,
    band: i32,
    bars: i32,
}

impl Heights {
    fn of(chart: &Chart) -> Self {
        let series = chart.panels.iter().map(|panel| panel.series.len());
        let most_series = series.max().unwrap_or(1) as i32;
        let key = if most_series > 1 { LINE } else { 0 };
        let band = most_series * BAR + GAP;
        Self {
            heading: LINE + key,
            band,
            bars: band * chart.labels.len() as i32,
        }
    }

    fn panel(&self) -> i32 {
        self.heading + self.bars + AXIS
    }
}

/// The whole chart, with its panels side by side.
pub(super) fn draw(svg: &mut String, chart: &Chart, title: &str, caption: &str) -> Drawn {
    let heights = Heights::of(chart);
    let caption = textwrap::wrap(caption, CAPTION_WIDTH);
    let height = TITLE + heights.panel() + LINE * caption.len() as i32 + MARGIN;
    draw_page(svg, WIDTH, height, |page| {
        page.draw_text(title, &font(24, INK, HPos::Left), (MARGIN, TITLE / 2))?;
        let body = page.margin(TITLE, height - TITLE - heights.panel(), 0, 0);
        draw_panels(&body, &chart.labels, &chart.panels, &heights)?;

        let caption_font = font(15, FAINT_INK, HPos::Left);
        let mut middle = TITLE + heights.panel() + LINE / 2 + GAP / 2;
        for line in &caption {
            page.draw_text(line, &caption_font, (MARGIN, middle))?;
            middle += LINE;
        }
        Ok(())
    })
}

/// One panel of a chart, with its labels.
pub(super) fn draw_alone(svg: &mut String, chart: &Chart, panel: &Panel) -> Drawn {
    let heights = Heights::of(chart);
    draw_page(svg, WIDTH_ALONE, GAP + heights.panel(), |page| {
        let body = page.margin(GAP, 0, 0, 0);
        draw_panels(&body, &chart.labels, slice::from_ref(panel), &heights)
    })
}

fn draw_page(
    svg: &mut String,
    width: i32,
    height: i32,
    draw_content: impl FnOnce(&Area) -> Drawn,
) -> Drawn {
    let page = SVGBackend::with_string(svg, (width as u32, height as u32)).into_drawing_area();
    // What lies behind may not be in the viewer's scheme, so it must not show through.
    page.fill(&WHITE)?;
    draw_content(&page)?;
    page.present()?;
    drop(page);

    // plotters cannot write a style sheet, so this goes in after its opening tag.
    if let Some(end) = svg.find('>') {
        svg.insert_str(end + 1, &dark_style());
    }
    Ok(())
}

/// A viewer that knows nothing of schemes, or of style sheets, keeps the light colours.
fn dark_style() -> String {
    let hex = |RGBColor(red, green, blue)| format!("#{red:02X}{green:02X}{blue:02X}");
    let mut style = "\n<style>@media screen and (prefers-color-scheme: dark) {\n".to_owned();
    for (light, dark) in IN_THE_DARK {
        for paint in ["fill", "stroke"] {
            style += &format!("[{paint}='{}'] {{ {paint}: {} }}\n", hex(light), hex(dark));
        }
    }
    style + "}</style>"
}

fn draw_panels(body: &Area, labels: &[String], panels: &[Panel], heights: &Heights) -> Drawn {
    let label_font = font(16, INK, HPos::Right);
    let mut middle = heights.heading + heights.band / 2;
    for label in labels {
        body.draw_text(label, &label_font, (LABELS - GAP, middle))?;
        middle += heights.band;
    }

    let areas = body.margin(0, 0, LABELS, 0).split_evenly((1, panels.len()));
    for (panel, area) in panels.iter().zip(&areas) {
        draw_heading(area, panel)?;
        draw_bars(area, panel, heights)?;
    }
    Ok(())
}

/// A panel's title, and its key if it needs one.
fn draw_heading(area: &Area, panel: &Panel) -> Drawn {
    let bold = ("sans-serif", 17, FontStyle::Bold).into_font().color(&INK);
    let bold = bold.pos(Pos::new(HPos::Left, VPos::Center));
    area.draw_text(&panel.title, &bold, (0, LINE / 2 - 2))?;
    if panel.series.len() == 1 {
        return Ok(());
    }
    let middle = LINE + LINE / 2 - 2;
    let mut left = 0;
    for (place, series) in panel.series.iter().enumerate() {
        let swatch = [(left, middle - 5), (left + 10, middle + 5)];
        area.draw(&Rectangle::new(swatch, colour(panel, place).filled()))?;
        let key_font = font(15, FAINT_INK, HPos::Left);
        area.draw_text(series.name, &key_font, (left + 15, middle))?;
        left += 150;
    }
    Ok(())
}

fn draw_bars(area: &Area, panel: &Panel, heights: &Heights) -> Drawn {
    let (width, _) = area.dim_in_pixel();
    // The room on the right is for the figure at the end of the longest bar.
    let mut plot = ChartBuilder::on(area)
        .margin_top(heights.heading)
        .margin_right(64)
        .x_label_area_size(AXIS)
        .build_cartesian_2d(0.0..panel.most.max(1.0), f64::from(heights.bars)..0.0)?;
    plot.configure_mesh()
        .disable_y_mesh()
        .x_labels((width / AXIS_NUMBER) as usize)
        .x_max_light_lines(0)
        .bold_line_style(GRID)
        .axis_style(GRID)
        .label_style(("sans-serif", 14).into_font().color(&FAINT_INK))
        .x_label_formatter(&|&number| figure(number))
        .draw()?;

    let figure_font = font(15, INK, HPos::Left);
    let space_above = (heights.band - BAR * panel.series.len() as i32) / 2;
    for (place, series) in panel.series.iter().enumerate() {
        let mut top = f64::from(space_above + BAR * place as i32);
        for &value in &series.values {
            let bottom = top + f64::from(BAR - 2);
            let bar = Rectangle::new([(0.0, top), (value, bottom)], colour(panel, place).filled());
            let end = EmptyElement::at((value, (top + bottom) / 2.0));
            let figure = end + Text::new(figure(value), (5, 0), figure_font.clone());
            plot.plotting_area().draw(&bar)?;
            plot.plotting_area().draw(&figure)?;
            top += f64::from(heights.band);
        }
    }
    Ok(())
}

/// The last series is blue, so that a panel with only one has the calmer colour.
fn colour(panel: &Panel, place: usize) -> RGBColor {
    if place + 1 == panel.series.len() {
        BLUE
    } else {
        ORANGE
    }
}

fn font(size: u32, colour: RGBColor, side: HPos) -> TextStyle<'static> {
    let style = ("sans-serif", size).into_font().color(&colour);
    style.pos(Pos::new(side, VPos::Center))
}
