//! The learners against smartcore, and against the conditions that a solution must meet.

use pairclass::ndarray::{Array1, Array2, Axis};
use pairclass::{
    ClassifyError, Logistic, LogisticModel, Model, Operator, Pair, PairFeatures, Perceptron,
    PerceptronModel, Rows, sigmoid,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use smartcore::linalg::basic::arrays::Array;
use smartcore::linalg::basic::matrix::DenseMatrix;
use smartcore::linear::logistic_regression::{LogisticRegression, LogisticRegressionParameters};

const OPERATORS: [Operator; 4] =
    [Operator::AbsoluteDifference, Operator::SquaredDifference, Operator::Mean, Operator::Hadamard];

struct Problem {
    items: Array2<f32>,
    pairs: Vec<Pair>,
    labels: Vec<bool>,
}

/// With `heavy_tails`, the columns are powers of one size, like orbit counts of a degree.
fn problem(pairs: usize, width: usize, heavy_tails: bool, seed: u64) -> Problem {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let sizes: Vec<f32> = (0..150).map(|_| 1.0 / (rng.random::<f32>() + 1e-3)).collect();
    let items = Array2::from_shape_fn((150, width), |(item, column)| match heavy_tails {
        true => sizes[item].powi(1 + column as i32 % 4) * (1.0 + 0.1 * rng.random::<f32>()),
        false => rng.random::<f32>() + sizes[item].ln(),
    });
    let pairs: Vec<Pair> =
        (0..pairs).map(|_| (rng.random_range(0..150), rng.random_range(0..150))).collect();
    let label = |&(a, b): &Pair| {
        rng.random::<f32>() < sigmoid((sizes[a as usize] * sizes[b as usize]).ln() - 2.0)
    };
    let labels = pairs.iter().map(label).collect();
    Problem { items, pairs, labels }
}

fn standardised(matrix: &Array2<f32>) -> Array2<f64> {
    let matrix = matrix.mapv(f64::from);
    (&matrix - matrix.mean_axis(Axis(0)).unwrap()) / matrix.std_axis(Axis(0), 0.0)
}

#[test]
fn coefficients_agree_with_smartcores() {
    for (operator, c) in OPERATORS.into_iter().zip([1.0, 0.01, 1.0, 10.0]) {
        let Problem { items, pairs, labels } = problem(1500, 7, false, 1);
        let features = PairFeatures::new(items.view(), items.view(), operator).unwrap();
        let rows = features.rows(&pairs).unwrap();
        let ours = Logistic::new().c(c).fit(&rows, &labels).unwrap();

        let values = standardised(&rows.to_matrix()).into_iter().collect();
        let matrix = DenseMatrix::new(pairs.len(), 7, values, false).unwrap();
        let classes: Vec<i32> = labels.iter().map(|&label| label.into()).collect();
        let settings = LogisticRegressionParameters::default().with_alpha(1.0 / c);
        let theirs = LogisticRegression::fit(&matrix, &classes, settings).unwrap();
        for (column, coefficient) in ours.coefficients().iter().enumerate() {
            assert!(
                (coefficient - theirs.coefficients().get((0, column))).abs() < 2e-4,
                "{operator:?}"
            );
        }
        assert!((ours.intercept() - theirs.intercept().get((0, 0))).abs() < 2e-4);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 60, ..Default::default() })]

    /// The gradient is worked out naively, in double precision, on a whole matrix.
    #[test]
    fn the_gradient_vanishes_at_the_fit(
        pairs in 50..12_000usize, width in 1..40usize, operator in 0..4usize, heavy_tails: bool, seed: u64,
    ) {
        let Problem { items, pairs, labels } = problem(pairs, width, heavy_tails, seed);
        let features = PairFeatures::new(items.view(), items.view(), OPERATORS[operator]).unwrap();
        let rows = features.rows(&pairs).unwrap();
        let model = Logistic::new().fit(&rows, &labels).unwrap();

        let matrix = Array2::from_shape_fn((pairs.len(), width), |(row, column)| {
            let [a, b] = [pairs[row].0, pairs[row].1].map(|item| items[[item as usize, column]]);
            [(a - b).abs(), (a - b).powi(2), (a + b) / 2.0, a * b][operator]
        });
        let (matrix, weights) = (standardised(&matrix), Array1::from(model.coefficients().to_vec()));
        let chances = (matrix.dot(&weights) + model.intercept()).mapv(|score| 1.0 / (1.0 + (-score).exp()));
        for (score, chance) in model.scores(&rows).unwrap().into_iter().zip(&chances) {
            prop_assert!((f64::from(score) - chance).abs() < 1e-4);
        }
        let residuals = chances - Array1::from_iter(labels.iter().map(|&label| f64::from(label)));
        for slope in (matrix.t().dot(&residuals) + weights).into_iter().chain([residuals.sum()]) {
            prop_assert!(slope.abs() < 5e-5 * pairs.len() as f64, "{slope}");
        }
    }
}

#[test]
fn fits_do_not_depend_on_the_threads_and_round_trip() {
    let Problem { items, pairs, labels } = problem(30_000, 5, true, 1);
    let features =
        PairFeatures::new(items.view(), items.view(), Operator::AbsoluteDifference).unwrap();
    let rows = features.rows(&pairs).unwrap();
    let on = |threads| {
        let fit = || {
            (
                Logistic::new().fit(&rows, &labels).unwrap(),
                Perceptron::new().epochs(1).fit(&rows, &labels).unwrap(),
            )
        };
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(fit)
    };
    let models = on(1);
    assert_eq!(models, on(3));
    let text = serde_json::to_string(&models).unwrap();
    assert_eq!(serde_json::from_str::<(LogisticModel, PerceptronModel)>(&text).unwrap(), models);
}

#[test]
fn separable_rows_and_constant_columns_are_fitted_and_bad_rows_refused() {
    let mut rows = Array2::from_shape_fn((40, 2), |(row, column)| (row * column) as f32 + 7.0);
    let labels: Vec<bool> = (0..40).map(|row| row >= 20).collect();
    let model = Logistic::new().fit(&rows, &labels).unwrap();
    assert_eq!(model.coefficients()[0], 0.0);
    assert_eq!(pairclass::metrics::accuracy(&model.scores(&rows).unwrap(), &labels), Ok(1.0));

    assert_eq!(Logistic::new().fit(&rows, &[true; 40]), Err(ClassifyError::OneClass));
    assert!(model.scores(&Array2::<f32>::zeros((1, 3))).is_err());
    let network = Perceptron::new().fit(&rows, &labels).unwrap();
    rows[[3, 1]] = f32::NAN;
    assert!(model.scores(&rows).is_err() && network.scores(&rows).is_err());
    assert_eq!(Logistic::new().fit(&rows, &labels), Err(ClassifyError::NotFinite));
}

#[cfg(feature = "smartcore")]
#[test]
fn smartcores_classifiers_give_labels() {
    use pairclass::{Learner, Smartcore};

    let rows = Array2::from_shape_fn((60, 2), |(row, column)| (row * (1 + 6 * column) % 60) as f32);
    let labels: Vec<bool> = (0..60).map(|row| row >= 30).collect();
    for learner in [Smartcore::Logistic, Smartcore::RandomForest] {
        let model = learner.learn(&rows, &labels, 0).unwrap();
        assert!(!model.is_graded());
        assert!(
            pairclass::metrics::accuracy(&model.scores(&rows).unwrap(), &labels).unwrap() > 0.95
        );
    }
}
