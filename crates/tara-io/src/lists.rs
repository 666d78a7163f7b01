//! Small tables keyed by name: lists of proteins, node types, features and walks.

use tara_core::Graph;
use tara_core::go_enrich::Lines;
use tara_core::ndarray::{Array1, Array2};
use tara_core::walk_embed::{Corpus, Embedding};

use crate::error::quote;
use crate::ids::{Proteins, check_joined};
use crate::report::examples;
use crate::table::{Row, Table, number};
use crate::{FileError, FileReport, Input, Problem};

/// Reads a list of names, and keeps what each refers to. The list is one column of a table, the
/// one of which the most is known, or else every cell.
pub(crate) fn read_names<T>(
    input: &Input,
    role: &str,
    find: impl Fn(&str) -> Vec<T>,
) -> Result<(Vec<T>, FileReport), FileError> {
    input.read(role, |text, report| {
        let mut table = Table::new(text)?;
        let is_known = |name: &str| !find(name).is_empty();
        // Titles and headers are names that are not known, so they need no more care than those.
        if table.sample().first().is_some_and(|row| !row.cells().any(is_known)) {
            table.settle_top(1, report);
        }
        let (width, known_in) = (table.width().min(100), |column: usize| table.sample().iter().filter(|row| is_known(row.get(column))).count());
        // Numbers beside the names could pass for Entrez ids, so a later column must be clearly better.
        let column = (0..width).fold(0, |best, column| if known_in(column) > 2 * known_in(best) { column } else { best });
        let is_free_text = table.names().is_empty() && (table.sample().len() == 1 || width > 3 && (0..width).all(|column| known_in(column) > 0));

        let (mut found, mut unknown, mut names) = (Vec::new(), Vec::new(), 0);
        table.for_each(|row| {
            for name in (0..row.len()).filter(|&at| is_free_text || at == column).filter_map(|at| row.id(at)) {
                names += 1;
                match find(name) {
                    bearers if bearers.is_empty() => unknown.push(name.to_owned()),
                    bearers => found.extend(bearers),
                }
            }
            Ok(())
        })?;
        let some_unknown = examples(unknown.iter().map(String::as_str));
        if 20 * unknown.len() > 19 * names || found.is_empty() {
            return Err(Problem::content(format!("{} of its {names} names, such as {some_unknown}, are not known from the other files; use their kind of id", unknown.len())));
        }
        report.format = "list".into();
        report.find("known names", names - unknown.len());
        report.drop_many(&format!("unknown or ambiguous names, such as {some_unknown}"), unknown.len());
        report.note_dates(unknown.iter().map(String::as_str));
        Ok(found)
    })
}

/// Reads rows of a node and its type, and returns the type of each node of a graph.
pub fn read_node_types(
    input: impl Into<Input>,
    graph: &Graph,
) -> Result<(Vec<String>, FileReport), FileError> {
    input.into().read("node types", |text, report| {
        let mut table = Table::new(text)?;
        table.start_at(|row| graph.node(row.get(0)).is_some(), report);
        let mut types = vec![String::new(); graph.node_count()];
        table.for_each(|row| {
            match graph.node(row.get(0)).map(|node| &mut types[node as usize]) {
                None => report.drop_one("rows of nodes that are not in the network"),
                Some(known) if known.is_empty() || known == row.get(1) => {
                    row.get(1).clone_into(known)
                }
                Some(known) => {
                    return Err(row.problem(format!(
                        "{} already has the type {}",
                        quote(row.get(0)),
                        quote(known)
                    )));
                }
            }
            Ok(())
        })?;
        let untyped: Vec<_> = graph
            .nodes()
            .filter(|&node| types[node as usize].is_empty())
            .map(|node| graph.name(node))
            .collect();
        if !untyped.is_empty() {
            let some = examples(untyped.iter().map(AsRef::as_ref));
            return Err(Problem::content(format!(
                "{} nodes have no type, such as {some}; give each a row with its name and its type",
                untyped.len()
            )));
        }
        report.format = "table of types".into();
        report.find("nodes", types.len());
        Ok(types)
    })
}

/// Reads word2vec text.
pub fn read_embedding(input: impl Into<Input>) -> Result<Embedding, FileError> {
    Ok(input.into().read("vectors", |text, _| Ok(Embedding::read_word2vec(text.reader)?))?.0)
}

/// Reads walks: one a line, as names between spaces.
pub fn read_walks(input: impl Into<Input>) -> Result<(Corpus, FileReport), FileError> {
    input.into().read("walks", |text, report| {
        let (mut lines, mut failure) = (Lines::new(text.reader), Ok(()));
        let walks = std::iter::from_fn(|| {
            let line = lines.next_line().map_err(|error| failure = Err(error)).ok()??.1;
            Some(line.split_whitespace().map(str::to_owned).collect::<Vec<_>>())
        });
        let corpus = Corpus::from_named(walks.filter(|walk| !walk.is_empty()))?;
        failure?;
        if corpus.iter().all(|walk| walk.len() < 2) {
            return Err(Problem::content(
                "no line has two names; write each walk as names between spaces",
            ));
        }
        report.format = "walks".into();
        report.find("walks", corpus.iter().count());
        Ok(corpus)
    })
}

/// Reads word2vec text, or a table with names in its first column. A protein without a row gets the
/// mean of the others.
pub(crate) fn read_features(
    input: &Input,
    role: &str,
    proteins: &Proteins,
) -> Result<(Array2<f32>, FileReport), FileError> {
    input.read(role, |text, report| {
        let mut table = Table::new(text)?;
        let (width, first) = (table.width(), table.sample().first().cloned().unwrap_or_default());
        let announced = first.get(0).parse::<usize>().ok().filter(|_| {
            first.len() == 2 && first.get(1) == (width - 1).to_string() && table.sample().len() > 1
        });
        let is_data = |row: &Row| {
            row.len() == width
                && row.id(0).is_some()
                && number(row.get(width - 1)).is_some()
                && (announced.is_none() || row.line > first.line)
        };
        table.start_at(is_data, &mut FileReport::default());
        report.format =
            if announced.is_some() { "word2vec text" } else { "table of features" }.into();
        if width < 2 {
            return Err(Problem::content("each row needs a name and then numbers"));
        }

        // With each row, whether it is under the protein's own name, which wins over an alias.
        let (mut rows, mut ids) =
            (vec![None::<(bool, Array1<f32>)>; proteins.names.len()], Vec::new());
        table.for_each(|row| {
            let value = |column: usize| {
                let value = number(row.get(column))
                    .map(|value| value as f32)
                    .filter(|value| value.is_finite() && row.len() == width);
                value.ok_or_else(|| {
                    row.problem(format!(
                        "expected a name and {} finite numbers, but found {}",
                        width - 1,
                        row.quoted()
                    ))
                })
            };
            let values: Array1<f32> = (1..width).map(value).collect::<Result<_, _>>()?;
            ids.push(row.get(0).to_owned());
            for node in proteins.nodes(row.get(0)) {
                let is_own = proteins.names[node as usize] == row.get(0);
                match &mut rows[node as usize] {
                    Some((true, _)) if is_own => {
                        return Err(row.problem(format!("{} has a row already", quote(row.get(0)))));
                    }
                    Some((was_own, kept))
                        if *was_own || !is_own && kept.as_slice() <= values.as_slice() => {}
                    place => *place = Some((is_own, values.clone())),
                }
            }
            Ok(())
        })?;
        if let Some(announced) = announced.filter(|&announced| announced != ids.len()) {
            return Err(Problem::content(format!(
                "{announced} vectors are announced, but {} follow; is the file cut short?",
                ids.len()
            )));
        }
        let joined = rows.iter().flatten().count();
        check_joined(
            joined,
            ids.iter().map(String::as_str),
            &proteins.names,
            ("the network", "use the network's ids, or give a table of ids"),
        )?;
        report.find("proteins of the network with features", joined);
        report.find("features each", width - 1);
        if joined < rows.len() {
            report.note(format!(
                "{} proteins have no row, and were given the mean of the others",
                rows.len() - joined
            ));
        }
        let mean = rows
            .iter()
            .flatten()
            .fold(Array1::zeros(width - 1), |sum, (_, values)| sum + values / joined as f32);
        Ok(Array2::from_shape_fn((rows.len(), width - 1), |(node, column)| {
            rows[node].as_ref().map_or(&mean, |(_, values)| values)[column]
        }))
    })
}
