//! BioGRID's tab2 and tab3, whose first 17 columns are the same.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::Draft;
use crate::Problem;
use crate::ids::Alias;
use crate::table::{Row, Table};

// Each column of interactor A is followed by that of B.
const ENTREZ: usize = 1;
const BIOGRID_ID: usize = 3;
const SYSTEMATIC_NAME: usize = 5;
const SYMBOL: usize = 7;
const SYNONYMS: usize = 9;
const SYSTEM: usize = 11;
const SYSTEM_TYPE: usize = 12;
const TAXON: usize = 15;
/// In tab3: the Swiss-Prot, TrEMBL and RefSeq accessions of A, and then those of B.
const ACCESSIONS: usize = 23;

#[derive(Default)]
struct Gene {
    /// The systematic name, the symbol and the Entrez id, or nothing.
    names: [String; 3],
    aliases: Vec<Alias>,
}

pub(super) fn is_data(row: &Row) -> bool {
    row.len() > TAXON
        && ["physical", "genetic"]
            .iter()
            .any(|kind| kind.eq_ignore_ascii_case(row.get(SYSTEM_TYPE)))
}

pub(super) fn read(mut table: Table, draft: &mut Draft) -> Result<(), Problem> {
    table.start_at(is_data, draft.report);
    let (mut numbers, mut genes, mut edges) =
        (HashMap::<String, u32>::default(), Vec::new(), Vec::new());
    table.for_each(|row| {
        if !is_data(row) || row.len() <= TAXON + 1 {
            return Err(row.problem(
                "this is not a whole row of BioGRID's tab2 or tab3; is the file cut short?",
            ));
        } else if !draft
            .taxa
            .keeps_pair([0, 1].map(|end| row.get(TAXON + end).parse().ok()), draft.report)
        {
            return Ok(());
        }
        let keys = [0, 1].map(|end| key(row, end));
        match (unwanted(row).filter(|_| !draft.options.all_interactions), keys) {
            (Some(reason), _) => draft.report.drop_one(reason),
            (None, [Some(a), Some(b)]) => edges.push([(0, a), (1, b)].map(|(end, key)| {
                *numbers.entry(key).or_insert_with(|| {
                    genes.push(Gene::new(row, end));
                    genes.len() - 1
                } as u32)
            })),
            (None, _) => draft.report.drop_one("rows that lack an id"),
        }
        Ok(())
    })?;

    let names = node_names(&genes, &numbers);
    edges
        .into_iter()
        .for_each(|[a, b]| draft.graph.add_edge(&names[a as usize], &names[b as usize]));
    draft.aliases.extend(names.into_iter().zip(genes.into_iter().map(|gene| gene.aliases)));
    Ok(())
}

fn unwanted(row: &Row) -> Option<&'static str> {
    if row.get(SYSTEM_TYPE).eq_ignore_ascii_case("genetic") {
        return Some("genetic interactions");
    }
    ["Affinity Capture-RNA", "Protein-RNA"]
        .iter()
        .any(|system| system.eq_ignore_ascii_case(row.get(SYSTEM)))
        .then_some("interactions with RNA")
}

/// What tells one gene from another. Symbols do not: some belong to two.
fn key(row: &Row, end: usize) -> Option<String> {
    [ENTREZ, BIOGRID_ID, SYSTEMATIC_NAME, SYMBOL]
        .into_iter()
        .find_map(|column| Some(format!("{}-{column}", row.id(column + end)?)))
}

impl Gene {
    fn new(row: &Row, end: usize) -> Self {
        let parts = |column: usize| row.id(column).into_iter().flat_map(|cell| cell.split('|'));
        let accessions =
            (0..3).map(|kind| ACCESSIONS + 3 * end + kind).filter(|_| row.len() > ACCESSIONS + 5);
        let ids = [ENTREZ + end, SYSTEMATIC_NAME + end, SYMBOL + end]
            .into_iter()
            .chain(accessions)
            .flat_map(parts);
        Self {
            names: [SYSTEMATIC_NAME, SYMBOL, ENTREZ]
                .map(|column| row.id(column + end).unwrap_or_default().to_owned()),
            aliases: ids.map(Alias::id).chain(parts(SYNONYMS + end).map(Alias::synonym)).collect(),
        }
    }
}

/// Systematic names where a species has them for nearly all genes, as yeasts do, and otherwise
/// symbols. Genes that would share a name get their ids added.
fn node_names(genes: &[Gene], keys: &HashMap<String, u32>) -> Vec<String> {
    let is_systematic =
        10 * genes.iter().filter(|gene| !gene.names[0].is_empty()).count() >= 9 * genes.len();
    let mut by_name: BTreeMap<&str, Vec<(&str, u32)>> = BTreeMap::new();
    for (key, &number) in keys {
        let id = key.rsplit_once('-').map_or("", |(id, _)| id);
        let name = genes[number as usize].names[usize::from(!is_systematic)..]
            .iter()
            .find(|name| !name.is_empty());
        by_name.entry(name.map_or(id, String::as_str)).or_default().push((id, number));
    }
    let mut names = vec![String::new(); genes.len()];
    for (name, bearers) in by_name {
        for &(id, number) in &bearers {
            names[number as usize] =
                if bearers.len() == 1 { name.to_owned() } else { format!("{name}_{id}") };
        }
    }
    names
}
