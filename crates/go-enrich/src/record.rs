use crate::{Aspect, Evidence, GoError, TermId};

/// One row of an annotation file, borrowed from its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record<'a> {
    /// The gene's or protein's id.
    pub id: &'a str,
    /// Its symbol, or nothing.
    pub symbol: &'a str,
    /// Its other names, between `|`.
    pub synonyms: &'a str,
    /// The accession of the product, such as `UniProtKB:P35210`, or nothing.
    pub product: &'a str,
    /// The species' NCBI taxon, if the format has it.
    pub taxon: Option<u32>,
    /// The term.
    pub term: TermId,
    /// The evidence, if the format has it.
    pub evidence: Option<Evidence>,
    /// The aspect, if the format has it.
    pub aspect: Option<Aspect>,
    /// Whether the row says that the gene does *not* have the term.
    pub negated: bool,
}

impl<'a> Record<'a> {
    /// A row with only a gene and a term.
    pub fn new(id: &'a str, term: TermId) -> Self {
        Self {
            id,
            symbol: "",
            synonyms: "",
            product: "",
            taxon: None,
            term,
            evidence: None,
            aspect: None,
            negated: false,
        }
    }

    /// Parses the columns of a GAF row, of version 1.0 to 2.2. `column` counts from 0.
    pub fn from_gaf(columns: usize, column: impl Fn(usize) -> &'a str) -> Result<Self, GoError> {
        // Only the columns up to the taxon are needed, and some old files lack the synonyms.
        check_columns(13, columns)?;
        let taxon = |at: usize| column(at).split('|').next()?.split_once(':')?.1.parse().ok();
        Ok(Self {
            symbol: column(2),
            synonyms: column(10),
            product: if columns > 16 { column(16) } else { "" },
            taxon: taxon(12),
            evidence: Some(column(6).parse()?),
            aspect: Some(column(8).parse()?),
            negated: Self::is_negation(column(3)),
            ..Self::new(column(1), column(4).parse()?)
        })
    }

    /// Parses the columns of a row of NCBI's gene2go.
    pub fn from_gene2go(
        columns: usize,
        column: impl Fn(usize) -> &'a str,
    ) -> Result<Self, GoError> {
        check_columns(8, columns)?;
        let present = |at: usize| Some(column(at)).filter(|&value| value != "-");
        Ok(Self {
            taxon: Some(
                column(0).parse().map_err(|_| GoError::bad_value(column(0), "a taxon number"))?,
            ),
            // gene2go leaves out the code of a few rows. They must not pass for experimental.
            evidence: Some(present(3).unwrap_or("NR").parse()?),
            aspect: present(7).map(str::parse).transpose()?,
            negated: Self::is_negation(column(4)),
            ..Self::new(column(1), column(2).parse()?)
        })
    }

    /// Whether a qualifier, such as `NOT|involved_in` or `NOT involved_in`, negates its row.
    pub fn is_negation(qualifier: &str) -> bool {
        qualifier
            .as_bytes()
            .split(|byte| !byte.is_ascii_alphabetic())
            .any(|word| word.eq_ignore_ascii_case(b"NOT"))
    }
}

fn check_columns(expected: usize, found: usize) -> Result<(), GoError> {
    if found >= expected { Ok(()) } else { Err(GoError::TooFewColumns { expected, found }) }
}
