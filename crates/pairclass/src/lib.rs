#![doc = include_str!("../README.md")]

mod error;
mod learner;
mod logistic;
pub mod metrics;
mod pairs;
mod perceptron;
mod rows;
mod sampling;
mod scaling;
#[cfg(feature = "smartcore")]
mod smartcore;
mod vectors;

pub use error::ClassifyError;
pub use learner::{Learner, Model};
pub use logistic::{Logistic, LogisticModel};
pub use ndarray;
pub use pairs::{Operator, Pair, PairFeatures, PairRows};
pub use perceptron::{Perceptron, PerceptronModel};
pub use rows::Rows;
pub use sampling::{LabelledPairs, derive_seed, sample_pairs};
pub use vectors::sigmoid;

#[cfg(feature = "smartcore")]
pub use self::smartcore::Smartcore;
