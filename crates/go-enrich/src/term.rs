//! The small values of the Gene Ontology.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::GoError;

/// A GO term, by the number in its id: `TermId(8150)` is `GO:0008150`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TermId(pub u32);

impl TermId {
    /// Whether this is the root of an aspect, which says nothing about a protein.
    pub fn is_root(self) -> bool {
        matches!(self.0, 8150 | 3674 | 5575)
    }
}

impl FromStr for TermId {
    type Err = GoError;

    fn from_str(text: &str) -> Result<Self, GoError> {
        let number = match text.as_bytes() {
            [b'G' | b'g', b'O' | b'o', b':' | b'_', digits @ ..]
                if digits.len() == 7 && digits[0] != b'+' =>
            {
                text[3..].parse().ok()
            }
            _ => None,
        };
        number.map(Self).ok_or_else(|| GoError::bad_value(text, "a GO id such as GO:0008150"))
    }
}

impl fmt::Display for TermId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "GO:{:07}", self.0)
    }
}

/// One of the ontology's three parts. It parses from its letter or its name, in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Aspect {
    /// Biological process, `P`.
    Process,
    /// Molecular function, `F`.
    Function,
    /// Cellular component, `C`.
    Component,
}

impl Aspect {
    const SPELLINGS: [(Self, [&'static str; 5]); 3] = [
        (Self::Process, ["P", "biological process", "biological_process", "process", "BP"]),
        (Self::Function, ["F", "molecular function", "molecular_function", "function", "MF"]),
        (Self::Component, ["C", "cellular component", "cellular_component", "component", "CC"]),
    ];

    /// The aspect in words, such as "biological process".
    pub fn name(self) -> &'static str {
        Self::SPELLINGS[self as usize].1[1]
    }
}

impl FromStr for Aspect {
    type Err = GoError;

    fn from_str(text: &str) -> Result<Self, GoError> {
        let found = Self::SPELLINGS
            .iter()
            .find(|(_, names)| names.iter().any(|name| name.eq_ignore_ascii_case(text)));
        found.map(|found| found.0).ok_or_else(|| GoError::bad_value(text, "an aspect: P, F or C"))
    }
}

impl fmt::Display for Aspect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(Self::SPELLINGS[*self as usize].1[0])
    }
}

/// A GO evidence code, such as `IDA`. It parses in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Evidence(u8);

impl Evidence {
    /// The experimental codes of TARA's paper: EXP, IDA, IPI, IMP, IGI and IEP.
    pub const EXPERIMENTAL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// Today's codes, then the retired ones that old files have.
    const CODES: [&'static str; 29] = [
        "EXP", "IDA", "IPI", "IMP", "IGI", "IEP", "IEA", "IBA", "TAS", "ISS", "NAS", "HDA", "ND",
        "IC", "HTP", "HMP", "HGI", "HEP", "IBD", "IKR", "IRD", "ISO", "ISA", "ISM", "IGC", "RCA",
        "NR", "IMR", "E",
    ];

    /// The code in capitals.
    pub fn code(self) -> &'static str {
        Self::CODES[usize::from(self.0)]
    }
}

impl FromStr for Evidence {
    type Err = GoError;

    fn from_str(text: &str) -> Result<Self, GoError> {
        let found = Self::CODES.iter().position(|code| code.eq_ignore_ascii_case(text));
        found
            .map(|at| Self(at as u8))
            .ok_or_else(|| GoError::bad_value(text, "a GO evidence code such as IDA"))
    }
}

impl TryFrom<String> for Evidence {
    type Error = GoError;

    fn try_from(text: String) -> Result<Self, GoError> {
        text.parse()
    }
}

impl From<Evidence> for String {
    fn from(evidence: Evidence) -> Self {
        evidence.code().to_owned()
    }
}
