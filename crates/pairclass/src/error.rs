use crate::Pair;

/// Why pairs could not be sampled, fitted or scored.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ClassifyError {
    /// Two things that should be equally long are not.
    #[error("expected {expected} {what}, but found {found}")]
    WrongLength {
        /// What was counted.
        what: &'static str,
        /// How many there should be.
        expected: usize,
        /// How many there are.
        found: usize,
    },
    /// A pair names an item that has no features.
    #[error("the pair {0:?} names a row past the end of the features")]
    NoSuchItem(Pair),
    /// A feature or a score is infinite or not a number.
    #[error("a feature or a score is not a finite number")]
    NotFinite,
    /// There are no positive examples, or no negative ones.
    #[error("both positive and negative examples are needed")]
    OneClass,
    /// There are too few negative pairs to balance the positive ones.
    #[error("{wanted} unrelated pairs are needed, but there are only {available}")]
    TooFewPairs {
        /// The number asked for.
        wanted: usize,
        /// The number that exist.
        available: usize,
    },
    /// A setting is out of range.
    #[error("{0}")]
    BadSetting(&'static str),
    /// The solver stopped without an answer.
    #[error("the classifier could not be fitted: {0}")]
    Failed(String),
}

pub(crate) fn check_length(
    what: &'static str,
    expected: usize,
    found: usize,
) -> Result<(), ClassifyError> {
    if expected == found {
        Ok(())
    } else {
        Err(ClassifyError::WrongLength { what, expected, found })
    }
}

pub(crate) fn checked_scores(scores: Vec<f32>) -> Result<Vec<f32>, ClassifyError> {
    if scores.iter().fold(false, |any, score| any | score.is_nan()) {
        Err(ClassifyError::NotFinite)
    } else {
        Ok(scores)
    }
}

/// Checks that there is a label for each row, and that both classes occur.
pub(crate) fn check_labels(rows: usize, labels: &[bool]) -> Result<(), ClassifyError> {
    check_length("labels", rows, labels.len())?;
    if labels.contains(&true) && labels.contains(&false) {
        Ok(())
    } else {
        Err(ClassifyError::OneClass)
    }
}
