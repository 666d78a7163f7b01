use crate::TermId;

/// Why an ontology or annotations could not be read or tested.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GoError {
    /// A value is not what its place calls for.
    #[error("{found:?} is not {expected}")]
    BadValue {
        /// The start of the value.
        found: String,
        /// What belongs there.
        expected: &'static str,
    },
    /// A row has too few columns.
    #[error("expected {expected} columns or more, but found {found}; is the file cut short?")]
    TooFewColumns {
        /// The fewest that the format allows.
        expected: usize,
        /// The number in the row.
        found: usize,
    },
    /// Something is wrong on one line.
    #[error("line {line}: {problem}")]
    AtLine {
        /// The line, counted from 1.
        line: usize,
        /// What is wrong.
        problem: Box<GoError>,
    },
    /// A term's parent is not in the file.
    #[error(
        "{term} is a kind or part of {parent}, which is never defined; the file is cut short, so download it again"
    )]
    UndefinedParent {
        /// The term that names the parent.
        term: TermId,
        /// The missing parent.
        parent: TermId,
    },
    /// A term is its own ancestor.
    #[error("{0} is its own ancestor by is_a and part_of; use go-basic.obo")]
    Cycle(TermId),
    /// A term is defined twice, or lies too deep.
    #[error("{term} {problem}")]
    BadTerm {
        /// The term.
        term: TermId,
        /// What is wrong with it.
        problem: &'static str,
    },
    /// The text defines no GO term.
    #[error(
        "no [Term] with a GO id was found; an ontology in OBO format is needed, such as go-basic.obo"
    )]
    NoTerms,
    /// A protein's number is past the end of its annotations.
    #[error("protein {protein} is not among the {count} that are annotated")]
    NoSuchProtein {
        /// The number given.
        protein: u32,
        /// The number of proteins.
        count: usize,
    },
    /// The counts of a test contradict each other.
    #[error("no population of {0} has {1} successes and gives {2} draws")]
    BadCounts(u64, u64, u64),
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl GoError {
    pub(crate) fn bad_value(found: &str, expected: &'static str) -> Self {
        Self::BadValue { found: found.chars().take(40).collect(), expected }
    }

    pub(crate) fn at(self, line: usize) -> Self {
        Self::AtLine { line, problem: Box::new(self) }
    }

    pub(crate) fn check_protein(protein: u32, count: usize) -> Result<(), Self> {
        if (protein as usize) < count {
            Ok(())
        } else {
            Err(Self::NoSuchProtein { protein, count })
        }
    }
}
