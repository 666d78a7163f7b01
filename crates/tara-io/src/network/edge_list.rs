//! Edge lists, and the two formats that look like one: SIF and ORCA's.

use foldhash::HashSet;
use tara_core::tara_graph::GraphBuilder;

use super::{Draft, NetworkFormat};
use crate::Problem;
use crate::table::{Row, Table, number};

const END_NAMES: [[&str; 2]; 5] =
    [["source", "target"], ["from", "to"], ["bait", "prey"], ["src", "dst"], ["head", "tail"]];
const WEIGHT_NAMES: &[&str] =
    &["weight", "weights", "edgeweight", "score", "combinedscore", "confidence", "strength"];
const NOT_WEIGHTS: &[&str] = &[
    "pubmed",
    "pmid",
    "pubmedid",
    "year",
    "id",
    "taxid",
    "taxon",
    "p",
    "pvalue",
    "fdr",
    "evalue",
    "time",
    "timestamp",
];
const RELATIONS: &[&str] = &[
    "pp",
    "pd",
    "pr",
    "rc",
    "cr",
    "gl",
    "pm",
    "mp",
    "ppi",
    "interacts",
    "interacts with",
    "interacts-with",
    "interacts_with",
    "-",
    "--",
    "->",
    "<->",
];
/// The most nodes without edges that ORCA's first line may announce.
const MOST_LONE_NODES: u64 = 1_000_000;

/// Where the parts of an edge stand in a row.
struct Columns {
    ends: [usize; 2],
    weight: Option<usize>,
    /// The cells that a row may have, if no header says so.
    most: usize,
}

impl Columns {
    fn find(table: &Table, draft: &mut Draft) -> Result<Self, Problem> {
        let (names, first, width) = (table.names(), table.first_column(), table.width());
        let named =
            END_NAMES.iter().find_map(|[a, b]| Some([table.column(&[a])?, table.column(&[b])?]));
        let twin = |(at, name): (usize, &String)| {
            let other = name
                .strip_suffix('1')
                .map(|stem| stem.to_owned() + "2")
                .or(name.strip_suffix('a').map(|stem| stem.to_owned() + "b"))?;
            Some([at, table.column(&[&other])?])
        };
        let named = named.or_else(|| names.iter().take(100).enumerate().find_map(twin));
        let ends = named.unwrap_or([first, first + 1]);

        let third = (0..width)
            .rev()
            .find(|column| !ends.contains(column))
            .filter(|&column| width == first + 3 && column >= first);
        let is_numeric =
            |column: usize| table.share(|row| number(row.get(column)).is_some()) >= 0.5;
        let unnamed =
            third.filter(|&column| is_numeric(column) && table.column(NOT_WEIGHTS) != Some(column));
        let weight = table
            .column(WEIGHT_NAMES)
            .filter(|&column| table.share(|row| row.get(column).is_empty()) < 1.0)
            .or(unnamed);
        if width > first + 2 + usize::from(weight.is_some())
            && table.share(|row| row.get(2).starts_with('{')) == 0.0
        {
            let weights = weight.map_or("no column of weights".into(), |column| {
                format!("weights in column {}", column + 1)
            });
            draft.report.note(format!(
                "the ends of each edge were read from columns {} and {}, with {weights}",
                ends[0] + 1,
                ends[1] + 1
            ));
        }
        if named.is_none() && draft.options.format.is_none() {
            check_ends(table, ends, draft.prefix)?;
        }
        let is_ragged = table.share(|row| row.len() > width) > 0.1;
        Ok(Self {
            ends,
            weight,
            most: if is_ragged || width > 3 { usize::MAX } else { width.max(names.len()).max(2) },
        })
    }
}

/// Refuses tables whose first two columns are unlikely to be two nodes.
fn check_ends(table: &Table, [first, second]: [usize; 2], prefix: &str) -> Result<(), Problem> {
    let values =
        |column: usize| table.sample().iter().map(|row| row.get(column)).collect::<HashSet<&str>>();
    let (rows, third) = (table.sample().len(), second + 1);
    let has_names_third = table.share(|row| {
        row.id(third).is_some_and(|cell| number(cell).is_none() && !cell.starts_with('{'))
    }) > 0.9;
    let is_fraction =
        |row: &Row| row.get(second).contains(['.', ',']) && number(row.get(second)).is_some();
    let nodes = [values(first), values(second)];
    let is_node = |cell: &str| {
        number(cell).is_none() && !cell.is_empty() && nodes.iter().any(|names| names.contains(cell))
    };
    let doubt = if table.share(is_fraction) > 0.5 {
        "the second column holds fractions, not names"
    } else if has_names_third
        && values(second).len() < values(third).len()
        && values(second).is_disjoint(&values(first))
        && !values(third).is_disjoint(&values(first))
    {
        "the ends of each edge seem to be in the first and third columns, as in SIF"
    } else if has_names_third
        && rows > 3
        && values(first).len() == rows
        && table
            .share(|row| row.get(first).parse::<u64>().is_ok() && number(row.get(second)).is_none())
            == 1.0
    {
        "the first column seems to number the rows"
    } else if is_matrix(table) {
        "this looks like a matrix, not a list of edges"
    } else if table.names().is_empty() && table.share(|row| row.cells().skip(2).any(is_node)) > 0.3
    {
        "a row seems to list all of a node's neighbours, not one edge"
    } else if table.share(|row| row.get(first).contains(" (") && row.get(first).contains(") "))
        > 0.5
    {
        "the first column seems to hold whole edges, as Cytoscape names them"
    } else if table
        .share(|row| ["*vertices", "*edges", "*arcs"].contains(&&*row.get(0).to_ascii_lowercase()))
        > 0.0
    {
        "this looks like Pajek's format, which is not read"
    } else if table.share(|row| row.cells().any(|cell| cell.starts_with("GO:"))) > 0.9 {
        "these look like GO annotations, not a network"
    } else {
        return Ok(());
    };
    Err(Problem::content(format!(
        "{doubt}; give one edge a row under a header that names the columns source and target, or name the format with {prefix}format edges or sif"
    )))
}

/// Wide and all numbers, or square and all 0 and 1 below a first row that may hold names.
fn is_matrix(table: &Table) -> bool {
    let rows = table.sample().len();
    let is_numeric = |row: &Row| {
        row.cells().skip(1).all(|cell| number(cell).is_some())
            && number(row.get(1)).is_some_and(|value| value <= 1.0)
    };
    let is_binary = |row: &Row| row.cells().skip(1).all(|cell| matches!(cell, "0" | "1"));
    let is_square = rows > 2 && (rows..=rows + 1).contains(&table.width());
    table.width() > 5 && table.share(is_numeric) > 0.9
        || is_square && table.sample()[1..].iter().all(is_binary)
}

pub(super) fn read(table: Table, draft: &mut Draft) -> Result<(), Problem> {
    read_watching(table, draft, |_| ())
}

fn read_watching(
    mut table: Table,
    draft: &mut Draft,
    mut watch: impl FnMut(&Row),
) -> Result<(), Problem> {
    table.settle_top(2, draft.report);
    let Columns { ends, weight, most } = Columns::find(&table, draft)?;
    let has_spaces = table
        .share(|row| row.filled() > 1 && ends.iter().any(|&end| row.get(end).contains(' ')))
        > 0.1;
    let mut lone_nodes = 0;
    table.for_each(|row| {
        watch(row);
        match ends.map(|end| row.id(end)) {
            [Some(a), Some(b)] if row.get(2).starts_with('{') => {
                draft.add_edge(a, b, networkx_weight(row)?, row.line)?
            }
            [Some(_), Some(_)] if row.len() > most => {
                return Err(row.problem(format!(
                    "{} has {} cells, but the other rows have {most}",
                    row.quoted(),
                    row.len()
                )));
            }
            [Some(a), Some(b)] => draft.add_edge(
                a,
                b,
                weight.map(|column| row.amount(column, "weight")).transpose()?,
                row.line,
            )?,
            [Some(name), None] | [None, Some(name)] if row.filled() == 1 => match name
                .split([' ', ',', ';'])
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()[..]
            {
                [a, b] if !has_spaces && weight.is_none() && name.contains(' ') => {
                    draft.graph.add_edge(a, b)
                }
                [_, _, ..] if !has_spaces => return Err(row.problem(format!(
                    "{} is not separated as the other rows are; if it is a note, start it with #",
                    row.quoted()
                ))),
                _ => {
                    lone_nodes += 1;
                    draft.graph.add_node(name);
                }
            },
            _ => draft.report.drop_one("rows that lack an id"),
        }
        Ok(())
    })?;
    if lone_nodes > 0 {
        draft.report.note(format!(
            "{lone_nodes} rows have one name, and were read as nodes without an edge"
        ));
    }
    Ok(())
}

/// networkx writes an edge's data as a Python dictionary.
fn networkx_weight(row: &Row) -> Result<Option<f64>, Problem> {
    let data = row.cells().skip(2).collect::<Vec<_>>().join(" ");
    let weight = data.split_once("'weight':").and_then(|(_, rest)| rest.split([',', '}']).next());
    weight
        .map(|weight| {
            number(weight.trim()).ok_or_else(|| row.problem("the weight is not a number"))
        })
        .transpose()
}

/// ORCA's format is an edge list below a line with the numbers of nodes and edges. So it is read as
/// an edge list, and taken for ORCA's if the whole file bears that line out.
pub(super) fn read_orca_or_edges(
    table: Table,
    draft: &mut Draft,
    is_expected: bool,
) -> Result<NetworkFormat, Problem> {
    let mut numbered = Some(Vec::new());
    read_watching(table, draft, |row| {
        let parsed = numbered.take().and_then(|rows| {
            Some((rows, (row.get(0).parse::<u64>().ok()?, row.get(1).parse::<u64>().ok()?)))
        });
        numbered = parsed
            .filter(|(rows, (a, b))| {
                row.len() == 2 && rows.first().is_none_or(|(nodes, _)| a < nodes && b < nodes)
            })
            .map(|(mut rows, pair)| {
                rows.push(pair);
                rows
            });
    })?;
    let fits = numbered
        .as_deref()
        .and_then(<[_]>::split_first)
        .filter(|&(&(_, count), edges)| count == edges.len() as u64);
    let option = format!("{}format", draft.prefix);
    match fits {
        None if is_expected => Err(Problem::content(format!(
            "ORCA's format starts with the numbers of nodes and edges, and then has that many edges between nodes numbered from 0. \
             This file does not; it may be cut short, or need {option} edges"
        ))),
        Some((_, [])) if !is_expected => Ok(NetworkFormat::Edges),
        Some((_, edges)) if !is_expected && edges.len() < 10 => Err(Problem::content(format!(
            "the first row could be an edge, or ORCA's numbers of nodes and edges; say which with {option} edges or {option} orca"
        ))),
        Some((&(nodes, count), _)) if nodes > 2 * count + MOST_LONE_NODES => {
            Err(Problem::content(format!(
                "the first row announces {nodes} nodes, but at most {MOST_LONE_NODES} may be without edges"
            )))
        }
        Some((&(nodes, _), edges)) => {
            draft.graph = GraphBuilder::new();
            (0..nodes).for_each(|node| draft.graph.add_node(&node.to_string()));
            edges.iter().for_each(|(a, b)| draft.graph.add_edge(&a.to_string(), &b.to_string()));
            Ok(NetworkFormat::Orca)
        }
        None => Ok(NetworkFormat::Edges),
    }
}

pub(super) fn is_sif(table: &Table) -> bool {
    let is_relation =
        |row: &Row| row.len() > 2 && RELATIONS.contains(&row.get(1).to_ascii_lowercase().as_str());
    table.share(is_relation) > 0.7 * table.share(|row| row.len() > 1)
}

/// A row is a node, and then optionally a relation and any number of other nodes.
pub(super) fn read_sif(mut table: Table, draft: &mut Draft) -> Result<(), Problem> {
    table.settle_top(1, draft.report);
    table.for_each(|row| {
        if row.len() == 2 {
            return Err(row.problem(format!("a SIF row is a node, a relation and more nodes; for an edge list, use {}format edges", draft.prefix)));
        }
        draft.graph.add_node(row.get(0));
        (2..row.len()).filter_map(|column| row.id(column)).for_each(|other| draft.graph.add_edge(row.get(0), other));
        Ok(())
    })
}
