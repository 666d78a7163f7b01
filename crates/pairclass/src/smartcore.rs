use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::{Deserialize, Serialize};
use smartcore::ensemble::random_forest_classifier::{
    RandomForestClassifier, RandomForestClassifierParameters,
};
use smartcore::error::Failed;
use smartcore::linalg::basic::matrix::DenseMatrix;
use smartcore::linear::logistic_regression::{LogisticRegression, LogisticRegressionParameters};

use crate::error::check_labels;
use crate::scaling::Scaling;
use crate::{ClassifyError, Learner, Model, Rows};

/// smartcore's classifiers, on standardised columns. They hold all rows as a dense matrix, run on
/// one thread and give labels only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Smartcore {
    /// Logistic regression with an L2 penalty and C = 1.
    Logistic,
    /// A random forest of 100 trees.
    RandomForest,
}

type Predict = Box<dyn Fn(&DenseMatrix<f64>) -> Result<Vec<i32>, Failed> + Send + Sync>;

struct Labeller {
    scaling: Scaling,
    predict: Predict,
}

impl Learner for Smartcore {
    fn learn(
        &self,
        rows: &dyn Rows,
        labels: &[bool],
        seed: u64,
    ) -> Result<Box<dyn Model>, ClassifyError> {
        check_labels(rows.row_count(), labels)?;
        let scaling = Scaling::fit(rows)?;
        let (matrix, classes) =
            (dense(rows, &scaling)?, labels.iter().copied().map(i32::from).collect::<Vec<_>>());
        let fit = || -> Result<Predict, Failed> {
            Ok(match self {
                Self::Logistic => {
                    let settings = LogisticRegressionParameters::default().with_alpha(1.0);
                    let model = LogisticRegression::fit(&matrix, &classes, settings)?;
                    Box::new(move |rows| model.predict(rows))
                }
                Self::RandomForest => {
                    let settings = RandomForestClassifierParameters::default().with_seed(seed);
                    let model = RandomForestClassifier::fit(&matrix, &classes, settings)?;
                    Box::new(move |rows| model.predict(rows))
                }
            })
        };
        // smartcore panics when its line search fails.
        let fitted = catch_unwind(AssertUnwindSafe(fit))
            .map_err(|_| failed("smartcore's solver gave up"))?;
        Ok(Box::new(Labeller { scaling, predict: fitted.map_err(failed)? }))
    }
}

impl Model for Labeller {
    fn scores(&self, rows: &dyn Rows) -> Result<Vec<f32>, ClassifyError> {
        self.scaling.check(rows)?;
        if rows.row_count() == 0 {
            return Ok(Vec::new());
        }
        let classes = (self.predict)(&dense(rows, &self.scaling)?).map_err(failed)?;
        Ok(classes.into_iter().map(|class| class as f32).collect())
    }

    fn is_graded(&self) -> bool {
        false
    }
}

fn dense(rows: &dyn Rows, scaling: &Scaling) -> Result<DenseMatrix<f64>, ClassifyError> {
    let scaled = |((_, column), &value): ((usize, usize), &f32)| {
        let (mean, scale) = scaling.mean_and_scale(column);
        (f64::from(value) - mean) * scale
    };
    let values = rows.to_matrix().indexed_iter().map(scaled).collect();
    DenseMatrix::new(rows.row_count(), rows.width(), values, false).map_err(failed)
}

fn failed(cause: impl ToString) -> ClassifyError {
    ClassifyError::Failed(cause.to_string())
}
