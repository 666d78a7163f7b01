//! Joins the names that different files give to one protein.

mod index;
mod mapping;
mod proteins;

use foldhash::HashMap;
pub(crate) use index::{Index, Rank};
pub(crate) use mapping::read_mapping;
pub(crate) use proteins::{Found, Proteins, index_genes};

use crate::Problem;
use crate::report::examples;

/// A file is refused if less than this share of what could join does.
const LEAST_JOINED: f64 = 0.05;

/// Another name of a network's protein.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Alias {
    pub name: String,
    /// A synonym may also belong to other genes, so it counts for less than an id or a symbol.
    pub is_synonym: bool,
}

impl Alias {
    pub fn id(name: &str) -> Self {
        Self { name: name.to_owned(), is_synonym: false }
    }

    pub fn synonym(name: &str) -> Self {
        Self { name: name.to_owned(), is_synonym: true }
    }
}

/// By the protein's name in the network.
pub(crate) type Aliases = HashMap<String, Vec<Alias>>;

/// Splits STRING's `9606.ENSP00000000233`.
pub(crate) fn split_taxon(id: &str) -> Option<(u32, &str)> {
    let (taxon, rest) = id.split_once('.').filter(|(_, rest)| {
        rest.contains(|letter: char| letter.is_ascii_alphabetic()) && id.parse::<f64>().is_err()
    })?;
    Some((taxon.parse().ok()?, rest))
}

/// Cuts UniProt's `P04637-2` and `P04637-PRO_0000185703` down to `P04637`.
pub(crate) fn without_isoform(id: &str) -> &str {
    let is_accession = |stem: &str| {
        let letters = stem.as_bytes();
        matches!(letters.len(), 6 | 10)
            && letters[0].is_ascii_uppercase()
            && letters[1].is_ascii_digit()
            && letters[5].is_ascii_digit()
    };
    id.split_once('-')
        .filter(|(stem, rest)| {
            is_accession(stem) && (rest.parse::<u16>().is_ok() || rest.starts_with("PRO_"))
        })
        .map_or(id, |(stem, _)| stem)
}

/// An id as written, and then the plainer ids within it: the parts of `sp|P04217|A1BG_HUMAN`, and
/// the id without its database, taxon, isoform or version.
pub(crate) fn spellings(id: &str) -> Vec<&str> {
    let mut found = vec![id];
    let is_tag =
        |part: &str| part.len() <= 3 && part.bytes().all(|letter| letter.is_ascii_lowercase());
    for part in id
        .split('|')
        .skip(if id.starts_with("gi|") { 2 } else { 0 })
        .filter(|part| !is_tag(part))
        .take(4)
    {
        let bare = part
            .split_once(':')
            .map(|(_, bare)| bare)
            .or(split_taxon(part).map(|(_, bare)| bare))
            .unwrap_or(part);
        let has_versions = bare.starts_with("ENS")
            || bare.get(2..3) == Some("_")
            || without_isoform(&bare.replacen('.', "-", 1)).len() < bare.len();
        let unversioned =
            bare.rsplit_once('.').filter(|_| has_versions).map_or(bare, |(stem, _)| stem);
        for spelling in [part, bare, without_isoform(unversioned)] {
            if !spelling.is_empty() && !found.contains(&spelling) {
                found.push(spelling);
            }
        }
    }
    found
}

/// Fails if almost none of a file's ids are the network's, and shows some of each.
pub(crate) fn check_joined<'a>(
    joined: usize,
    ids: impl ExactSizeIterator<Item = &'a str>,
    network: &'a [String],
    (what, cure): (&str, &str),
) -> Result<(), Problem> {
    let count = ids.len();
    if joined as f64 >= LEAST_JOINED * count.min(network.len()).max(1) as f64 {
        return Ok(());
    }
    let (theirs, ours) = (examples(ids), examples(network.iter().map(String::as_str)));
    Err(Problem::content(format!(
        "only {joined} of its {count} ids join {what}. The file has ids such as {theirs}, and {what} has {ours}; {cure}"
    )))
}
