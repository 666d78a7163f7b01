//! A baseline in the style of PrimAlign (Kalecky and Cho, 2018), from that paper's abstract.

use crate::{ScoredPair, Side, Study};

const DAMPING: f64 = 0.85;
/// The lowest score of an anchor that the paper's experiment keeps.
pub(crate) const THRESHOLD: f32 = 0.75;

/// Scores each anchor by the flow across it, both ways, of a PageRank walk that changes species
/// half of the time where it can. The flow is multiplied by the number of proteins.
pub(crate) fn scores(study: &Study) -> Vec<ScoredPair> {
    let (anchors, count) = (study.anchor_graph(), study.protein_count());
    // For each protein, the chance of a step along one interaction, and along one bit of an anchor.
    let chances = |number: u32| {
        let (side, protein) = study.locate(number);
        let degree = study.species(side).network().degree(protein) as f64;
        let bits: f64 =
            anchors.weights(number).unwrap_or_default().iter().copied().map(f64::from).sum();
        let kinds = f64::from(degree > 0.0) + f64::from(bits > 0.0);
        [degree, bits].map(|total| if total > 0.0 { 1.0 / (kinds * total) } else { 0.0 })
    };
    let chances: Vec<[f64; 2]> = anchors.nodes().map(chances).collect();
    let interactions = study.interactions().map(|(a, b)| (a, b, 0, 1.0));
    let edges: Vec<_> = interactions
        .chain(anchors.weighted_edges().map(|(a, b, bits)| (a, b, 1, f64::from(bits))))
        .collect();

    let mut visits = vec![1.0; count];
    let flow = |visits: &[f64], from: u32, kind: usize| {
        visits[from as usize] * chances[from as usize][kind]
    };
    // 0.85 to this power is below the precision of the scores.
    for _ in 0..120 {
        let mut next = vec![0.0; count];
        for &(a, b, kind, weight) in &edges {
            next[b as usize] += DAMPING * weight * flow(&visits, a, kind);
            next[a as usize] += DAMPING * weight * flow(&visits, b, kind);
        }
        let restart = 1.0 - next.iter().sum::<f64>() / count as f64;
        visits = next.into_iter().map(|arrivals| arrivals + restart).collect();
    }
    let score = |anchor: crate::Anchor| {
        let both_ways = flow(&visits, anchor.left, 1)
            + flow(&visits, study.number(Side::Right, anchor.right), 1);
        ScoredPair { left: anchor.left, right: anchor.right, score: anchor.bits * both_ways as f32 }
    };
    study.anchors().map(score).collect()
}
