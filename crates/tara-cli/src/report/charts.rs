//! Line charts, and bars that sit in tables.

use std::ops::Range;

use maud::{Markup, PreEscaped, html};
use plotters::prelude::*;
use tara_core::{Method, Predictor};

const GREY: RGBColor = RGBColor(150, 155, 163);

/// A method has one colour throughout. Controls and baselines are dull.
pub fn colour(predictor: Predictor) -> RGBColor {
    match predictor {
        Predictor::Method(Method::Context) => RGBColor(213, 70, 0),
        Predictor::Method(Method::Tara) => RGBColor(0, 102, 178),
        Predictor::Method(Method::TsGraphlets) => RGBColor(86, 180, 233),
        Predictor::Method(Method::TsNode2vec) => RGBColor(0, 158, 115),
        Predictor::Method(Method::TsMetapath2vec) => RGBColor(230, 159, 0),
        Predictor::Method(Method::TaraPlusPlus) => RGBColor(123, 70, 190),
        Predictor::Method(Method::Sequence) | Predictor::AnchorVote => RGBColor(160, 120, 85),
        Predictor::Method(Method::PrimAlign) => RGBColor(204, 121, 167),
        Predictor::InteractorVote => RGBColor(50, 60, 72),
        Predictor::Degree => RGBColor(170, 185, 110),
        _ => GREY,
    }
}

fn css(RGBColor(red, green, blue): RGBColor) -> String {
    format!("rgb({red},{green},{blue})")
}

/// A share from 0 to 1, as a bar and a number.
pub fn bar(share: Option<f64>, predictor: Predictor) -> Markup {
    html! { @if let Some(share) = share {
        span.bar { span style={ "width:" (format!("{:.1}", 100.0 * share)) "%;background:" (css(colour(predictor))) } {} }
        (format!("{share:.3}"))
    } @else { "–" } }
}

pub struct LineChart<'a> {
    pub x: (&'a str, Range<f64>),
    pub y: (&'a str, Range<f64>),
    pub lines: Vec<(Predictor, Vec<(f64, f64)>)>,
    pub has_diagonal: bool,
}

impl LineChart<'_> {
    pub fn figure(&self, caption: &str) -> Markup {
        let mut svg = String::new();
        html! { figure {
            @if self.draw(&mut svg).is_ok() { (PreEscaped(&svg)) }
            figcaption {
                @for (predictor, _) in &self.lines { span.key style={ "--colour:" (css(colour(*predictor))) } { (predictor) } }
                br; (caption)
            }
        } }
    }

    fn draw(&self, svg: &mut String) -> anyhow::Result<()> {
        let area = SVGBackend::with_string(svg, (520, 340)).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin(12)
            .x_label_area_size(44)
            .y_label_area_size(54)
            .build_cartesian_2d(self.x.1.clone(), self.y.1.clone())?;
        let whole = |value: &f64| format!("{value:.0}");
        let mut mesh = chart.configure_mesh();
        mesh.x_desc(self.x.0)
            .y_desc(self.y.0)
            .max_light_lines(0)
            .bold_line_style(RGBColor(231, 234, 238))
            .label_style(("sans-serif", 16));
        if self.x.1.end > 2.0 {
            mesh.x_label_formatter(&whole);
        }
        mesh.draw()?;
        if self.has_diagonal {
            chart.draw_series(DashedLineSeries::new(
                [(0.0, 0.0), (1.0, 1.0)],
                4,
                4,
                GREY.into(),
            ))?;
        }
        // The first line is drawn last, to lie on top.
        for (predictor, points) in self.lines.iter().rev() {
            let dot_size = if points.len() <= 10 { 3 } else { 0 };
            chart.draw_series(
                LineSeries::new(
                    points.iter().copied(),
                    colour(*predictor).filled().stroke_width(2),
                )
                .point_size(dot_size),
            )?;
        }
        Ok(area.present()?)
    }
}
