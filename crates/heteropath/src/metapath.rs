use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::MetapathError;

/// The sequence of node types that a walk follows. It parses from text such as `a,a,b,b`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Metapath(Vec<String>);

impl Metapath {
    /// Takes two or more type names.
    pub fn new(types: impl IntoIterator<Item = impl Into<String>>) -> Result<Self, MetapathError> {
        let types: Vec<String> = types.into_iter().map(Into::into).collect();
        if types.len() < 2 || types.iter().any(String::is_empty) {
            return Err(MetapathError::BadMetapath(types.join(",")));
        }
        Ok(Self(types))
    }

    /// The types, as given.
    pub fn types(&self) -> &[String] {
        &self.0
    }

    /// The part that repeats, and the length of a whole walk that is asked to have `length` nodes.
    pub(crate) fn cycle(&self, length: usize) -> (&[String], usize) {
        let shared_end = usize::from(self.0.first() == self.0.last());
        let period = self.0.len() - shared_end;
        let repeats = ((length - shared_end) / period).max(1);
        (&self.0[..period], repeats * period + shared_end)
    }
}

impl TryFrom<Vec<String>> for Metapath {
    type Error = MetapathError;

    fn try_from(types: Vec<String>) -> Result<Self, MetapathError> {
        Self::new(types)
    }
}

impl FromStr for Metapath {
    type Err = MetapathError;

    fn from_str(text: &str) -> Result<Self, MetapathError> {
        Self::new(text.split(',').map(str::trim))
    }
}

impl fmt::Display for Metapath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.join(","))
    }
}
