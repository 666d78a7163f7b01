//! Keeps the rows of one species as a file streams past.

use foldhash::HashMap;

use crate::input::Text;
use crate::{FileError, FileReport, Input, Problem};

/// The share of a file's rows from which one taxon is taken without being asked for.
const DOMINANT_SHARE: f64 = 0.8;

pub(crate) struct Taxa {
    /// The taxon asked for, or else the first one met.
    kept: Option<u32>,
    counts: HashMap<u32, usize>,
}

impl Taxa {
    /// Whether to keep a row of this taxon. One that names none is kept.
    pub fn keeps(&mut self, taxon: Option<u32>, report: &mut FileReport) -> bool {
        let Some(taxon) = taxon else { return true };
        *self.counts.entry(taxon).or_default() += 1;
        let is_kept = *self.kept.get_or_insert(taxon) == taxon;
        if !is_kept {
            report.drop_one("rows of other species");
        }
        is_kept
    }

    /// The same for an interaction.
    pub fn keeps_pair(&mut self, [a, b]: [Option<u32>; 2], report: &mut FileReport) -> bool {
        if a.zip(b).is_some_and(|(a, b)| a != b) {
            report.drop_one("rows between two species");
            return false;
        }
        self.keeps(a.or(b), report)
    }

    fn largest(&self) -> Vec<(u32, usize)> {
        let mut counts: Vec<(u32, usize)> =
            self.counts.iter().map(|(&taxon, &count)| (taxon, count)).collect();
        counts.sort_unstable_by_key(|&(taxon, count)| (std::cmp::Reverse(count), taxon));
        counts
    }
}

/// Which species to take from a file.
#[derive(Clone, Copy)]
pub(crate) enum Wanted {
    /// This one, or it is an error.
    Exactly(u32),
    /// This one if the file has it, and otherwise the one that dominates.
    Preferably(Option<u32>),
}

/// Reads one species, and says which. If the first guess was wrong, the file is read again.
pub(crate) fn read_one_species<T>(
    input: &Input,
    role: &str,
    (wanted, option): (Wanted, &str),
    parse: impl Fn(Text, &mut Taxa, &mut FileReport) -> Result<T, Problem>,
) -> Result<(T, Option<u32>, FileReport), FileError> {
    let guess = match wanted {
        Wanted::Exactly(taxon) => Some(taxon),
        Wanted::Preferably(taxon) => taxon,
    };
    let mut taxa = Taxa { kept: guess, counts: HashMap::default() };
    let (value, report) = input.read(role, |text, report| parse(text, &mut taxa, report))?;
    let largest = taxa.largest();
    let Some(&(commonest, rows)) = largest.first() else { return Ok((value, guess, report)) };
    let dominates = matches!(wanted, Wanted::Preferably(_))
        && rows as f64 >= DOMINANT_SHARE * taxa.counts.values().sum::<usize>() as f64;
    if guess.is_some_and(|taxon| taxa.counts.contains_key(&taxon))
        || dominates && taxa.kept == Some(commonest)
    {
        return Ok((value, taxa.kept, report));
    } else if dominates && input.is_repeatable() {
        drop(value);
        return read_one_species(input, role, (Wanted::Exactly(commonest), option), parse);
    }
    let listed: Vec<String> =
        largest.iter().take(6).map(|(taxon, rows)| format!("{taxon} ({rows} rows)")).collect();
    let fault = guess.map_or("the file has several species".into(), |taxon| {
        format!("no row is of taxon {taxon}")
    });
    Err(FileError::new(
        input.path(),
        Problem::content(format!(
            "{fault}. Its largest taxa are {}; choose one with {option}",
            listed.join(", ")
        )),
    ))
}
