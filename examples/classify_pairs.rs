//! Learns which pairs of items match from their features, with two learners.

use ndarray::Array2;
use pairclass::{
    ClassifyError, LabelledPairs, Learner, Logistic, Operator, Pair, PairFeatures, Perceptron,
    metrics,
};

fn main() -> Result<(), ClassifyError> {
    // Items match when they are of one kind, which their features hint at.
    let features = |count| {
        Array2::from_shape_fn((count, 6), |(item, column)| {
            f32::from(item % 6 == column) + (item * (column + 3) % 11) as f32 / 8.0
        })
    };
    let (left, right): (Vec<u32>, Vec<u32>) = ((0..90).collect(), (0..120).collect());
    let is_match = |(a, b): Pair| a % 6 == b % 6;
    let matches: Vec<Pair> = left
        .iter()
        .flat_map(|&a| right.iter().map(move |&b| (a, b)))
        .filter(|&pair| is_match(pair))
        .collect();

    let (train, test) =
        LabelledPairs::balanced(&matches, &left, &right, |pair| !is_match(pair), 1)?
            .split(0.8, 1)?;
    let pairs = PairFeatures::new(features(90).view(), features(120).view(), Operator::Hadamard)?;
    let learners: [(&str, &dyn Learner); 2] =
        [("logistic", &Logistic::new()), ("perceptron", &Perceptron::new().epochs(100))];
    for (name, learner) in learners {
        let model = learner.learn(&pairs.rows(train.pairs())?, train.labels(), 1)?;
        let scores = model.scores(&pairs.rows(test.pairs())?)?;
        println!("{name}: AUROC {:.3}", metrics::auroc(&scores, test.labels())?);
    }
    Ok(())
}
