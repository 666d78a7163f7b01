use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::error::quote;

/// What was found in one file, what was left out of it, and how much of it joined.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileReport {
    /// What the file is for, such as "left network".
    pub role: String,
    /// The file.
    pub path: PathBuf,
    /// The SHA-256 of its bytes as they are stored.
    pub sha256: String,
    /// The format that it was read as.
    pub format: String,
    /// Counts of what was used, such as `("interactions", 104962)`.
    pub found: Vec<(String, usize)>,
    /// Counts of what was left out, by reason.
    pub dropped: BTreeMap<String, usize>,
    /// What else the user should know.
    pub notes: Vec<String>,
}

impl FileReport {
    /// The count under one of the labels of `found`.
    pub fn count(&self, what: &str) -> Option<usize> {
        self.found.iter().find(|(label, _)| label == what).map(|&(_, count)| count)
    }

    pub(crate) fn find(&mut self, what: &str, count: usize) {
        self.found.push((what.to_owned(), count));
    }

    pub(crate) fn drop_many(&mut self, what: &str, count: usize) {
        match self.dropped.get_mut(what) {
            Some(total) => *total += count,
            None if count > 0 => _ = self.dropped.insert(what.to_owned(), count),
            None => {}
        }
    }

    pub(crate) fn drop_one(&mut self, what: &str) {
        self.drop_many(what, 1);
    }

    pub(crate) fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// Points out gene names, such as SEPT2 and MARCH1, that a spreadsheet turned into dates.
    pub(crate) fn note_dates<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        let mut dates: Vec<&str> = names.filter(|name| is_date(name)).collect();
        dates.sort_unstable();
        dates.dedup();
        if !dates.is_empty() {
            let (count, examples) = (dates.len(), examples(dates.into_iter()));
            self.note(format!("{count} of the names look like dates ({examples}). A spreadsheet turns gene names such as SEPT2 into those: restore them from the original file"));
        }
    }
}

pub(crate) fn examples<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.take(3).map(quote).collect::<Vec<_>>().join(", ")
}

fn is_date(name: &str) -> bool {
    const MONTHS: [&str; 14] = [
        "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec", "sept",
        "okt",
    ];
    let is_number = |part: &str| {
        (1..=4).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
    };
    let is_month = |part: &str| MONTHS.iter().any(|month| month.eq_ignore_ascii_case(part));
    let day = name.trim_end_matches("00:00:00").trim_end_matches([' ', 'T']);
    match day.split(['-', '/', '.', ' ']).filter(|part| !part.is_empty()).collect::<Vec<_>>()[..] {
        // C. elegans has real genes such as sep-1, which a spreadsheet would write as Sep-01.
        [a, b] => is_number(a) && is_month(b) || is_month(a) && is_number(b) && b.len() == 2,
        [a, b, c] => is_number(a) && (is_number(b) || is_month(b)) && is_number(c),
        _ => false,
    }
}

impl fmt::Display for FileReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {} ({})", self.role, self.path.display(), self.format)?;
        let found = self.found.iter().map(|(what, count)| (what, count));
        for (heading, counts) in
            [("found", found.collect::<Vec<_>>()), ("left out", self.dropped.iter().collect())]
        {
            if !counts.is_empty() {
                let counts: Vec<String> =
                    counts.into_iter().map(|(what, count)| format!("{count} {what}")).collect();
                write!(formatter, "\n  {heading}: {}", counts.join("; "))?;
            }
        }
        self.notes.iter().try_for_each(|note| write!(formatter, "\n  note: {note}"))
    }
}
