//! Comparing nodes, and whole graphs, by their orbit counts.

use ndarray::{Array2, ArrayView2};
use serde::{Deserialize, Serialize};
use tara_graph::Graph;

use crate::{NodeOrbits, OrbitError, Size};

/// The graphlet degree vector similarity of Milenković and Pržulj (Cancer Informatics, 2008).
///
/// It is 1 minus the weighted mean, over the orbits, of
/// |ln(a + 1) − ln(b + 1)| / ln(max(a, b) + 2). An orbit that implies o orbits, itself included,
/// weighs 1 − ln o / ln 73. One comparison takes time linear in the orbits.
///
/// ```
/// use graphlet_orbits::{GdvSimilarity, Graph, Size};
///
/// let path = Graph::from_edges(4, [(0, 1), (1, 2), (2, 3)])?;
/// let orbits = graphlet_orbits::count(&path, Size::Five)?;
/// let similarity = GdvSimilarity::new(Size::Five)?;
/// assert_eq!(similarity.between(&orbits[0], &orbits[3])?, 1.0);
/// assert!(similarity.between(&orbits[0], &orbits[1])? < 1.0);
/// # Ok::<(), graphlet_orbits::OrbitError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct GdvSimilarity {
    weights: Vec<f64>,
}

impl GdvSimilarity {
    /// Derives the weights, by counting the orbits within each graphlet.
    pub fn new(size: Size) -> Result<Self, OrbitError> {
        let mut weights = vec![0.0; size.node_orbits()];
        for graphlet in size.graphlets() {
            let edges = graphlet.edges().map(|(a, b)| (a as u32, b as u32));
            let within = crate::count(&Graph::from_edges(graphlet.node_count(), edges)?, size)?;
            for (&orbit, counts) in graphlet.node_orbits().iter().zip(within.rows()) {
                let implied = counts.iter().filter(|&&count| count > 0).count();
                weights[orbit] = 1.0 - (implied as f64).ln() / 73f64.ln();
            }
        }
        Ok(Self { weights })
    }

    /// The weight of each orbit.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// The similarity of two nodes, of one graph or two: above 0, and 1 for equal counts.
    pub fn between(&self, a: &[u64], b: &[u64]) -> Result<f64, OrbitError> {
        let expected = self.weights.len();
        if let Some(found) = [a.len(), b.len()].into_iter().find(|&found| found != expected) {
            return Err(OrbitError::WrongOrbitCount { expected, found });
        }
        let distance = |((&a, &b), weight): ((&u64, &u64), &f64)| {
            let (low, high) = (a.min(b) as f64, a.max(b) as f64);
            weight * ((high + 1.0) / (low + 1.0)).ln() / (high + 2.0).ln()
        };
        let total: f64 = a.iter().zip(b).zip(&self.weights).map(distance).sum();
        Ok(1.0 - total / self.weights.iter().sum::<f64>())
    }
}

/// The 11 orbits of up to four nodes that do not follow from the others. They give GCD-11.
pub const NON_REDUNDANT_ORBITS: [usize; 11] = [0, 1, 2, 4, 5, 6, 7, 8, 9, 10, 11];

/// The graphlet correlation matrix of Yaveroğlu et al. (Scientific Reports, 2014): Spearman's
/// correlation between each two orbits, over the nodes.
///
/// As there, one node with a count of 1 in every orbit is added, so that an orbit that never occurs
/// still has a correlation. For n nodes and k orbits it takes O(kn log n + k²n) time.
///
/// ```
/// use graphlet_orbits::tara_graph::random;
/// use graphlet_orbits::{CorrelationMatrix, Graph, NON_REDUNDANT_ORBITS, Size};
///
/// let matrix = |graph: Graph| {
///     CorrelationMatrix::new(&graphlet_orbits::count(&graph, Size::Four)?, &NON_REDUNDANT_ORBITS)
/// };
/// let uniform = matrix(random::uniform(1000, 3000, 1)?)?;
/// let its_like = matrix(random::uniform(1000, 3000, 2)?)?;
/// let with_hubs = matrix(random::preferential(1000, 3, 1)?)?;
/// assert!(uniform.distance(&its_like)? < uniform.distance(&with_hubs)?);
/// # Ok::<(), graphlet_orbits::OrbitError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CorrelationMatrix(Array2<f64>);

impl CorrelationMatrix {
    /// Correlates the chosen orbits, all of which must have been counted.
    pub fn new(counts: &NodeOrbits, orbits: &[usize]) -> Result<Self, OrbitError> {
        let found = counts.size().node_orbits();
        if let Some(&orbit) = orbits.iter().find(|&&orbit| orbit >= found) {
            return Err(OrbitError::WrongOrbitCount { expected: orbit.saturating_add(1), found });
        }
        let ranks =
            |&orbit: &usize| unit_ranks(counts.rows().map(|row| row[orbit]).chain([1]).collect());
        let ranks: Vec<Vec<f64>> = orbits.iter().map(ranks).collect();
        let correlation = |(a, b): (usize, usize)| match a == b {
            true => 1.0,
            false => ranks[a].iter().zip(&ranks[b]).map(|(a, b)| a * b).sum(),
        };
        Ok(Self(Array2::from_shape_fn((orbits.len(), orbits.len()), correlation)))
    }

    /// The correlations. An orbit with a count of 1 at every node correlates with no other.
    pub fn matrix(&self) -> ArrayView2<'_, f64> {
        self.0.view()
    }

    /// The graphlet correlation distance: the Euclidean distance between the upper triangles.
    pub fn distance(&self, other: &Self) -> Result<f64, OrbitError> {
        if self.0.dim() != other.0.dim() {
            let (expected, found) = (self.0.nrows(), other.0.nrows());
            return Err(OrbitError::WrongOrbitCount { expected, found });
        }
        Ok(((&self.0 - &other.0).pow2().sum() / 2.0).sqrt())
    }
}

/// The ranks of the values, with ties sharing theirs, centred and scaled to length 1.
fn unit_ranks(values: Vec<u64>) -> Vec<f64> {
    let mut sorted = values.clone();
    sorted.sort_unstable();
    let centred = |value: &u64| {
        let below = sorted.partition_point(|other| other < value);
        let above = sorted.len() - sorted.partition_point(|other| other <= value);
        below as f64 - above as f64
    };
    let ranks: Vec<f64> = values.iter().map(centred).collect();
    let length = ranks.iter().map(|rank| rank * rank).sum::<f64>().sqrt().max(1.0);
    ranks.into_iter().map(|rank| rank / length).collect()
}
