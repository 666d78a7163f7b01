//! Tables in which each row lists names of one protein.

use foldhash::HashSet;

use super::{Alias, Aliases, Found, Proteins, check_joined, split_taxon};
use crate::table::Table;
use crate::{FileError, FileReport, Input};

/// No real table has more kinds of id.
const MOST_COLUMNS: usize = 64;

/// Adds a table's names to the network's. Its column that has the most of the network's ids is the key.
pub(crate) fn read_mapping(
    input: &Input,
    role: &str,
    names: &[String],
    aliases: &mut Aliases,
) -> Result<FileReport, FileError> {
    let proteins = Proteins::new(names.to_vec(), aliases, &[], false);
    let (found, report) = input.read(role, |text, report| {
        let mut table = Table::new(text)?;
        table.settle_top(2, report);
        // STRING's aliases have their source in the third column.
        let has_sources = table.column(&["source"]) == Some(2)
            || table.width() == 3
                && table.share(|row| split_taxon(row.get(0)).is_some()) > 0.9
                && table.names().is_empty();
        report.format = if has_sources { "STRING aliases" } else { "table of ids" }.into();
        let width =
            if has_sources { 2 } else { table.width().max(table.names().len()).min(MOST_COLUMNS) };
        let is_synonym =
            |name: &str| ["synonym", "alias", "prev"].iter().any(|word| name.contains(word));
        let lists_synonyms: Vec<bool> =
            table.names().iter().map(|name| !has_sources && is_synonym(name)).collect();
        let some_ids: Vec<String> =
            table.sample().iter().map(|row| row.get(0).to_owned()).collect();

        let mut by_key_column = vec![Vec::new(); width];
        table.for_each(|row| {
            let is_weak = |column: usize| {
                lists_synonyms.get(column) == Some(&true)
                    || has_sources && column == 1 && is_synonym(&row.get(2).to_ascii_lowercase())
            };
            for (key, found) in by_key_column.iter_mut().enumerate() {
                let Some(([Found::Node(node)], _)) = row.id(key).and_then(|id| proteins.find(id))
                else {
                    continue;
                };
                for (column, cell) in (0..width)
                    .filter(|&column| column != key)
                    .filter_map(|column| Some((column, row.id(column)?)))
                {
                    let parts =
                        cell.split(['|', ';']).map(str::trim).filter(|part| !part.is_empty());
                    let parts = parts.map(|part| split_taxon(part).map_or(part, |(_, id)| id));
                    found.extend(parts.map(|name| {
                        (*node, Alias { name: name.to_owned(), is_synonym: is_weak(column) })
                    }));
                }
            }
            Ok(())
        })?;
        let mapped = |found: &Vec<(u32, Alias)>| {
            found.iter().map(|(node, _)| node).collect::<HashSet<_>>().len()
        };
        let found = by_key_column.into_iter().rev().max_by_key(mapped).unwrap_or_default();
        check_joined(
            mapped(&found),
            some_ids.iter().map(String::as_str),
            names,
            ("the network", "one of its columns must hold the network's ids"),
        )?;
        report.find("proteins of the network given other names", mapped(&found));
        Ok(found)
    })?;
    found.into_iter().for_each(|(node, alias)| {
        aliases.entry(names[node as usize].clone()).or_default().push(alias)
    });
    Ok(report)
}
