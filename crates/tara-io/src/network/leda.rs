//! LEDA's native format: three lines of types, the nodes, and then the edges.

use tara_core::go_enrich::Lines;

use super::numbered::{Element, Numbered};
use crate::Problem;
use crate::input::Text;

pub(super) fn read(text: Text) -> Result<Numbered, Problem> {
    let mut lines = Lines::new(text.reader);
    let mut next = |what: &str| loop {
        match lines.next_line()? {
            None => {
                return Err(Problem::content(format!(
                    "the file ends where {what} should be; is it cut short?"
                )));
            }
            Some((_, line)) if line.trim().is_empty() || line.trim_start().starts_with('#') => {}
            Some((number, line)) => return Ok((number, line.trim().to_owned())),
        }
    };
    let count = |(number, line): (usize, String)| {
        line.parse::<usize>()
            .map_err(|_| Problem::at(number, "expected a count, as LEDA's format has here"))
    };
    let label = |line: &str| Some(line.split_once("|{")?.1.rsplit_once("}|")?.0.to_owned());

    let [_, _, (_, edge_type)] =
        [next("LEDA.GRAPH")?, next("the type of nodes")?, next("the type of edges")?];
    // Newer files say next whether the graph is directed, with −1 or −2.
    let line = next("the number of nodes")?;
    let node_count =
        count(if line.1.starts_with('-') { next("the number of nodes")? } else { line })?;
    let mut graph = Numbered::default();
    for node in 1..=node_count {
        let (number, line) = next("a node")?;
        let label = label(&line).ok_or_else(|| {
            Problem::at(number, "expected a node, written as |{name}|; is the file cut short?")
        })?;
        graph.add_node(
            number,
            Element { id: Some(node.to_string()), label: Some(label), ..Element::default() },
        )?;
    }
    for _ in 0..count(next("the number of edges")?)? {
        let (number, line) = next("an edge")?;
        let mut ends = line.split_whitespace().map(str::to_owned);
        let weight = label(&line)
            .filter(|label| !label.is_empty() && matches!(edge_type.as_str(), "float" | "double"));
        graph.add_edge(
            number,
            Element { source: ends.next(), target: ends.next(), weight, ..Element::default() },
        );
    }
    match next("") {
        Ok((number, _)) => Err(Problem::at(number, "there are more edges than the file announces")),
        Err(Problem::Content(_)) => Ok(graph),
        Err(problem) => Err(problem),
    }
}
