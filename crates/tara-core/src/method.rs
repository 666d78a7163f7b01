use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::TaraError;

/// A way to align two networks. It parses from, and prints as, its name on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum Method {
    /// `tara`: a classifier on the differences of orbit counts within each network.
    Tara,
    /// `ts-graphlets`: the same on the integrated network.
    TsGraphlets,
    /// `ts-node2vec`: a classifier on the mean of two node2vec vectors of the integrated network.
    TsNode2vec,
    /// `ts-metapath2vec`: the same with metapath2vec++.
    TsMetapath2vec,
    /// `tara++`: what `tara` and `ts-node2vec` agree on.
    TaraPlusPlus,
    /// `context`: learns from the annotations around each protein. It is the most accurate.
    Context,
    /// `sequence`: the anchors themselves.
    Sequence,
    /// `primalign`: the anchors that a random walk uses most, in the style of PrimAlign.
    PrimAlign,
    /// `coin`: a control for the paper's experiment, which aligns a random half of the test pairs.
    Coin,
    /// `coin++`: what two coins agree on.
    CoinPlusPlus,
}

impl Method {
    const NAMES: [(Self, &'static str); 10] = [
        (Self::Tara, "tara"),
        (Self::TsGraphlets, "ts-graphlets"),
        (Self::TsNode2vec, "ts-node2vec"),
        (Self::TsMetapath2vec, "ts-metapath2vec"),
        (Self::TaraPlusPlus, "tara++"),
        (Self::Context, "context"),
        (Self::Sequence, "sequence"),
        (Self::PrimAlign, "primalign"),
        (Self::Coin, "coin"),
        (Self::CoinPlusPlus, "coin++"),
    ];

    /// Every method.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::NAMES.into_iter().map(|(method, _)| method)
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    /// Whether it has no meaning without anchors.
    pub fn needs_anchors(self) -> bool {
        !matches!(self, Self::Tara | Self::Context | Self::Coin | Self::CoinPlusPlus)
    }

    /// Whether it belongs to the paper's experiment alone.
    pub fn is_control(self) -> bool {
        matches!(self, Self::Coin | Self::CoinPlusPlus)
    }
}

impl FromStr for Method {
    type Err = TaraError;

    fn from_str(text: &str) -> Result<Self, TaraError> {
        Self::all().find(|method| method.name().eq_ignore_ascii_case(text.trim())).ok_or_else(
            || {
                let names: Vec<_> = Self::all().map(Self::name).collect();
                TaraError::BadSetting(format!("the methods are {}", names.join(", ")))
            },
        )
    }
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl TryFrom<String> for Method {
    type Error = TaraError;

    fn try_from(text: String) -> Result<Self, TaraError> {
        text.parse()
    }
}

impl From<Method> for String {
    fn from(method: Method) -> Self {
        method.name().to_owned()
    }
}
