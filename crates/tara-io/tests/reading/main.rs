//! Files as people bring them.

mod annotations;
mod containers;
mod databases;
mod edge_lists;
mod graph_formats;
mod joining;
mod writing;

use tara_io::tara_core::{Graph, Side};
use tara_io::{FileError, Input, LoadedStudy, Network, NetworkOptions, SpeciesFiles, StudyFiles};

fn read_named(name: &str, text: impl Into<Vec<u8>>) -> Result<Network, FileError> {
    Network::read(Input::from_bytes(name, text), &NetworkOptions::default())
}

fn read(text: impl Into<Vec<u8>>) -> Network {
    read_named("network", text).unwrap()
}

/// The message with which a network is refused.
fn refusal(text: impl Into<Vec<u8>>) -> String {
    read_named("network", text).unwrap_err().to_string()
}

/// Such as `a-b b-c`.
fn edges(graph: &Graph) -> String {
    graph
        .edges()
        .map(|(a, b)| format!("{}-{}", graph.name(a), graph.name(b)))
        .collect::<Vec<_>>()
        .join(" ")
}

fn text(contents: &str) -> Input {
    Input::from_bytes("file", contents)
}

/// Two paths of four proteins: y1 to y4, and h1 to h4.
fn two_paths() -> StudyFiles {
    StudyFiles::new(
        SpeciesFiles::new(text("y1 y2\ny2 y3\ny3 y4")),
        SpeciesFiles::new(text("h1 h2\nh2 h3\nh3 h4")),
    )
}

/// Such as `y1-h1:50`.
fn anchors(LoadedStudy { study, .. }: &LoadedStudy) -> String {
    let name = |side, protein| study.species(side).network().name(protein);
    let each = study.anchors().map(|anchor| {
        format!(
            "{}-{}:{}",
            name(Side::Left, anchor.left),
            name(Side::Right, anchor.right),
            anchor.bits
        )
    });
    each.collect::<Vec<_>>().join(" ")
}

/// The left species' terms that count, such as `y1:1,2`.
fn left_terms(LoadedStudy { study, .. }: &LoadedStudy) -> String {
    let [terms, _] = study.terms();
    let numbers = |protein| {
        terms.of(protein).iter().map(|term| term.0.to_string()).collect::<Vec<_>>().join(",")
    };
    let each = terms.annotated().map(|protein| {
        format!("{}:{}", study.species(Side::Left).network().name(protein), numbers(protein))
    });
    each.collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_says(message: &str, part: &str) {
    assert!(message.contains(part), "{message:?} lacks {part:?}");
}
