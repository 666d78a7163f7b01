//! Draws every graphlet with its node and edge orbits, as SVG on standard output.

use std::f64::consts::TAU;

use graphlet_orbits::{Graphlet, Size};

const COLUMNS: usize = 6;
const CELL: (usize, usize) = (190, 200);
const RADIUS: f64 = 66.0;
const FILLS: [&str; 4] = ["#ffd9a8", "#b9e0f7", "#c5ebc9", "#e6cdf2"];

/// Puts the nodes on a circle, in the order that makes the edges shortest.
fn layout(graphlet: &Graphlet) -> Vec<(f64, f64)> {
    let count = graphlet.node_count();
    let orders = (0..count.pow(count as u32)).map(|code| {
        (0..count as u32).map(|node| code / count.pow(node) % count).collect::<Vec<_>>()
    });
    let length = |places: &Vec<usize>| {
        graphlet
            .edges()
            .map(|(a, b)| places[a].abs_diff(places[b]))
            .map(|gap| gap.min(count - gap))
            .sum::<usize>()
    };
    let best =
        orders.filter(|places| (0..count).all(|place| places.contains(&place))).min_by_key(length);
    let point = |place: usize| {
        let (sine, cosine) = (TAU * (place as f64 + 0.5) / count as f64).sin_cos();
        (RADIUS * sine, RADIUS * cosine)
    };
    best.into_iter().flatten().map(point).collect()
}

fn draw(number: usize, graphlet: &Graphlet) {
    let (x, y) = (number % COLUMNS * CELL.0 + CELL.0 / 2, number / COLUMNS * CELL.1 + 92);
    println!(
        r#"<g transform="translate({x} {y})"><text y="94" font-size="14">G{number} {}</text>"#,
        graphlet.name()
    );
    let points = layout(graphlet);
    for ((x1, y1), (x2, y2)) in graphlet.edges().map(|(a, b)| (points[a], points[b])) {
        println!(
            r##"<path d="M{x1:.0} {y1:.0}L{x2:.0} {y2:.0}" stroke="#89929e" stroke-width="2"/>"##
        );
    }
    for (a, b) in graphlet.edges() {
        // The middles of a square's diagonals coincide.
        let along = if (points[a].0 + points[b].0).hypot(points[a].1 + points[b].1) < 1.0 {
            0.32
        } else {
            0.5
        };
        let (x, y) = (
            points[a].0 + along * (points[b].0 - points[a].0),
            points[a].1 + along * (points[b].1 - points[a].1),
        );
        if let Some(orbit) = graphlet.edge_orbit(a, b) {
            println!(
                r##"<circle cx="{x:.0}" cy="{y:.0}" r="8" fill="#fff"/><text x="{x:.0}" y="{y:.0}" dy="4" font-size="11" fill="#a3261b">{orbit}</text>"##
            );
        }
    }
    for (&(x, y), orbit) in points.iter().zip(graphlet.node_orbits()) {
        let fill = FILLS[orbit % FILLS.len()];
        println!(
            r##"<circle cx="{x:.0}" cy="{y:.0}" r="13" fill="{fill}" stroke="#39424e"/><text x="{x:.0}" y="{y:.0}" dy="5" font-size="13">{orbit}</text>"##
        );
    }
    println!("</g>");
}

fn main() {
    let graphlets = Size::Five.graphlets();
    let (width, height) = (COLUMNS * CELL.0, graphlets.len().div_ceil(COLUMNS) * CELL.1);
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">"#
    );
    println!(r##"<rect width="{width}" height="{height}" fill="#fff"/>"##);
    graphlets.iter().enumerate().for_each(|(number, graphlet)| draw(number, graphlet));
    println!("</svg>");
}
