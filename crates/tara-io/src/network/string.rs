//! STRING's `protein.links`, plain, detailed or full.

use super::Draft;
use crate::Problem;
use crate::ids::split_taxon;
use crate::table::{Row, Table, plain};

fn has_string_ids(row: &Row) -> bool {
    row.len() > 2
        && (0..2).all(|end| split_taxon(row.get(end)).is_some())
        && row.get(row.len() - 1).parse::<u16>().is_ok()
}

pub(super) fn is_links(table: &Table) -> bool {
    let is_header = |row: &Row| {
        plain(row.get(0)) == "protein1" && row.cells().any(|name| plain(name) == "combinedscore")
    };
    // The website's exports have the same header, but scores from 0 to 1, and are already filtered.
    let has_thousandths = table
        .share(|row| row.get(row.len().max(1) - 1).parse::<u16>().is_ok_and(|score| score > 1))
        > 0.3;
    table.share(has_string_ids) > 0.7 || has_thousandths && table.sample().iter().any(is_header)
}

pub(super) fn read(mut table: Table, draft: &mut Draft) -> Result<(), Problem> {
    table.start_at(
        |row| row.len() > 2 && row.get(row.len() - 1).parse::<f64>().is_ok(),
        draft.report,
    );
    let column = table.column(&["combinedscore"]).unwrap_or(table.width() - 1);
    let too_weak = format!("rows with a combined score under {}", draft.options.min_score);
    draft.report.note("STRING's score draws on text mining and curated pathways, which already know the proteins' functions. That flatters any evaluation");
    table.for_each(|row| {
        let score = row.amount(column, "combined score")?;
        let [(taxon_a, a), (taxon_b, b)] = [0, 1].map(|end| {
            split_taxon(row.get(end)).map_or((None, row.get(end)), |(taxon, id)| (Some(taxon), id))
        });
        match draft.taxa.keeps_pair([taxon_a, taxon_b], draft.report) {
            true if score >= draft.options.min_score => draft.graph.add_edge(a, b),
            true => draft.report.drop_one(&too_weak),
            false => {}
        }
        Ok(())
    })
}
