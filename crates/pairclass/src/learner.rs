use crate::{ClassifyError, Rows};

/// A way to fit a binary classifier. Implement it, and [`Model`], to bring your own.
pub trait Learner: Send + Sync {
    /// Fits a model to rows with one label each.
    fn learn(
        &self,
        rows: &dyn Rows,
        labels: &[bool],
        seed: u64,
    ) -> Result<Box<dyn Model>, ClassifyError>;
}

/// A fitted classifier.
pub trait Model: Send + Sync {
    /// A score from 0 to 1 for each row. One above 0.5 calls the row positive.
    fn scores(&self, rows: &dyn Rows) -> Result<Vec<f32>, ClassifyError>;

    /// Whether scores are graded. If they are only 0 and 1, accuracy is the one fair metric.
    fn is_graded(&self) -> bool {
        true
    }
}
