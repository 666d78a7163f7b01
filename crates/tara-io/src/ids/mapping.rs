//! Tables in which each row lists names of one protein.

use foldhash::HashSet;

use super::{Alias, Aliases, Found, Proteins, check_joined, split_taxon};
use crate::table::{Row, Table, number};
use crate::{FileError, FileReport, Input, Problem};

/// No real table has more kinds of id.
const MOST_COLUMNS: usize = 64;

struct Column {
    at: usize,
    has_synonyms: bool,
    /// UniProt lists a symbol and then its synonyms between spaces.
    is_spaced: bool,
}

/// The columns that hold names.
struct Layout {
    columns: Vec<Column>,
    /// In a long table, such as STRING's aliases, a row has an id, one other name and its source.
    source: Option<usize>,
}

impl Layout {
    fn of(table: &Table) -> Self {
        let (names, has_three) = (table.names(), table.width() == 3);
        let is_from_string = table.column(&["source"]) == Some(2)
            || has_three
                && names.is_empty()
                && table.share(|row| split_taxon(row.get(0)).is_some()) > 0.9;
        let is_from_uniprot = has_three
            && table.share(|row| matches!(row.get(1), "Gene_Name" | "GeneID" | "UniProtKB-ID"))
                > 0.0;
        let source = is_from_string.then_some(2).or(is_from_uniprot.then_some(1));
        let name =
            |at: usize| names.get(at).filter(|_| source.is_none()).map_or("", String::as_str);
        // A length or a chromosome would pass for an Entrez id.
        let is_measure = |at: usize| {
            let is_id = ["id", "entrez", "gene", "ncbi"].iter().any(|word| name(at).contains(word))
                && !name(at).contains("tax");
            !name(at).is_empty() && !is_id && table.share(|row| number(row.get(at)).is_some()) > 0.5
        };
        let all = table.first_column()..table.width().max(names.len()).min(MOST_COLUMNS);
        let column = |at| Column {
            at,
            has_synonyms: is_synonym(name(at)),
            is_spaced: name(at).starts_with("genenames"),
        };
        Self {
            columns: all.filter(|&at| Some(at) != source && !is_measure(at)).map(column).collect(),
            source,
        }
    }

    fn is_weak(&self, row: &Row, column: &Column) -> bool {
        column.has_synonyms
            || column.at > 0
                && self.source.is_some_and(|at| is_synonym(&row.get(at).to_ascii_lowercase()))
    }

    fn aliases(&self, row: &Row, column: &Column) -> Vec<Alias> {
        let parts = row.id(column.at).into_iter().flat_map(|cell| {
            cell.split(|letter| matches!(letter, '|' | ';') || letter == ' ' && column.is_spaced)
        });
        let names = parts
            .map(str::trim)
            .filter(|part| !part.is_empty())
            .map(|part| split_taxon(part).map_or(part, |(_, id)| id));
        let alias = |(place, name): (usize, &str)| Alias {
            name: name.to_owned(),
            is_synonym: self.is_weak(row, column) || column.is_spaced && place > 0,
        };
        names.enumerate().map(alias).collect()
    }
}

fn is_synonym(kind: &str) -> bool {
    ["synonym", "alias", "prev"].iter().any(|word| kind.contains(word))
}

/// Adds a table's names to the network's. Its column that has the most of the network's ids is the key.
pub(crate) fn read_mapping(
    input: &Input,
    role: &str,
    names: &[String],
    aliases: &mut Aliases,
) -> Result<FileReport, FileError> {
    let mut read = |may_need_more: bool| {
        let proteins = Proteins::new(names.to_vec(), aliases, &[], false);
        let ((found, needs_more), report) = input.read(role, |text, report| {
            read_once(Table::new(text)?, &proteins, !may_need_more, report)
        })?;
        found.into_iter().for_each(|(node, alias)| {
            aliases.entry(names[node as usize].clone()).or_default().push(alias)
        });
        Ok::<_, FileError>((report, needs_more))
    };
    match read(true)? {
        // The first reading of a long table found each protein's id, under which its other names are.
        (_, true) if input.is_repeatable() => Ok(read(false)?.0),
        (report, _) => Ok(report),
    }
}

/// Also says whether the table is long, and was keyed by its names and not by its ids.
fn read_once(
    mut table: Table,
    proteins: &Proteins,
    by_first_column: bool,
    report: &mut FileReport,
) -> Result<(Vec<(u32, Alias)>, bool), Problem> {
    table.settle_top(2, report);
    let layout = Layout::of(&table);
    report.format = if layout.source.is_some() { "list of aliases" } else { "table of ids" }.into();
    let some_ids: Vec<String> =
        table.sample().iter().map(|row| row.get(table.first_column()).to_owned()).collect();

    let mut by_key =
        vec![Vec::new(); layout.columns.len().min(if by_first_column { 1 } else { MOST_COLUMNS })];
    table.for_each(|row| {
        for (key, found) in
            layout.columns.iter().zip(&mut by_key).filter(|(key, _)| !layout.is_weak(row, key))
        {
            let id = row
                .id(key.at)
                .and_then(|cell| if key.is_spaced { cell.split(' ').next() } else { Some(cell) });
            let Some(([Found::Node(node)], _)) = id.and_then(|id| proteins.find(id)) else {
                continue;
            };
            for column in layout.columns.iter().filter(|column| column.at != key.at) {
                found.extend(layout.aliases(row, column).into_iter().map(|alias| (*node, alias)));
            }
        }
        Ok(())
    })?;
    let mapped = |found: &Vec<(u32, Alias)>| {
        found.iter().map(|(node, _)| node).collect::<HashSet<_>>().len()
    };
    let (key, found) = by_key
        .into_iter()
        .enumerate()
        .rev()
        .max_by_key(|(_, found)| mapped(found))
        .unwrap_or_default();
    let cure = "one of its columns must hold the network's ids";
    check_joined(
        mapped(&found),
        some_ids.iter().map(String::as_str),
        &proteins.names,
        ("the network", cure),
    )?;
    report.find("proteins of the network given other names", mapped(&found));
    Ok((found, layout.source.is_some() && key > 0))
}
