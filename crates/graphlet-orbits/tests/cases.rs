//! Graphs whose counts are known, and the limits.

use std::ops::ControlFlow;

use graphlet_orbits::tara_graph::random;
use graphlet_orbits::{
    CorrelationMatrix, Counter, EdgeOrbits, GdvSimilarity, Graph, NodeOrbits, OrbitError, Size,
    count, count_edges,
};

fn star(leaves: u32) -> Graph {
    Graph::from_edges(leaves as usize + 1, (1..=leaves).map(|leaf| (0, leaf))).unwrap()
}

#[test]
fn a_lone_node_has_a_row_of_zeros() {
    assert_eq!(count(&star(0), Size::Five).unwrap()[0], [0; 73]);
}

#[test]
fn the_five_clique() {
    let clique = Graph::from_edges(5, (0..5).flat_map(|a| (0..a).map(move |b| (a, b)))).unwrap();
    let mut expected = [0; 73];
    (expected[0], expected[3], expected[14], expected[72]) = (4, 6, 4, 1);
    assert!(count(&clique, Size::Five).unwrap().rows().all(|row| row == expected));
}

#[test]
fn counts_are_exact_up_to_64_bits_and_an_error_beyond() {
    let orbits = count(&star(600), Size::Five).unwrap();
    assert_eq!((orbits[0][23], orbits[1][22]), (5_346_164_850, 35_641_099));

    let leaves = 145_000;
    let four_of_them = (leaves - 3..=leaves).map(u128::from).product::<u128>() / 24;
    assert_eq!(u128::from(count(&star(leaves), Size::Five).unwrap()[0][23]), four_of_them);

    let overflow = OrbitError::Overflow { max_degree: 200_000 };
    assert_eq!(count(&star(200_000), Size::Five), Err(overflow));
    assert_eq!(count(&star(200_000), Size::Four).unwrap()[0][7], 1_333_313_333_400_000);
}

#[test]
fn threads_change_nothing() {
    let graph = random::preferential(3000, 12, 1).unwrap();
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            (count(&graph, Size::Five).unwrap(), count_edges(&graph, Size::Five).unwrap())
        })
    };
    assert_eq!(on(1), on(5));
}

#[test]
fn the_callback_can_cancel() {
    let graph = random::uniform(2000, 9000, 1).unwrap();
    let halfway =
        |done| if done < 0.5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    assert_eq!(
        Counter::new(Size::Five).progress(&halfway).nodes(&graph),
        Err(OrbitError::Cancelled)
    );
}

#[test]
fn results_round_trip_and_are_checked() {
    let (nodes, edges) =
        (count(&star(4), Size::Four).unwrap(), count_edges(&star(4), Size::Five).unwrap());
    assert_eq!(
        serde_json::from_str::<NodeOrbits>(&serde_json::to_string(&nodes).unwrap()).unwrap(),
        nodes
    );
    let text = serde_json::to_string(&edges).unwrap();
    assert_eq!(serde_json::from_str::<EdgeOrbits>(&text).unwrap(), edges);
    assert!(serde_json::from_str::<EdgeOrbits>(&text.replacen("[0,1]", "[0,9]", 1)).is_err());
}

#[test]
fn similarity_weighs_an_orbit_by_the_orbits_that_it_implies() {
    let similarity = GdvSimilarity::new(Size::Five).unwrap();
    let implied = |orbit: usize| 73f64.powf(1.0 - similarity.weights()[orbit]).round();
    assert_eq!([0, 3, 5, 15, 16, 72].map(implied), [1.0, 2.0, 4.0, 4.0, 6.0, 4.0]);

    let size_three = GdvSimilarity::new(Size::Three).unwrap();
    let total_weight = 4.0 - 3.0 * 2f64.ln() / 73f64.ln();
    let expected = 1.0 - 2f64.ln() / 5f64.ln() / total_weight;
    assert!((size_three.between(&[1, 0, 0, 0], &[3, 0, 0, 0]).unwrap() - expected).abs() < 1e-12);
    assert!(size_three.between(&[1], &[1]).is_err());
}

#[test]
fn correlations_are_spearmans_with_one_node_added() {
    // Degrees 3 1 1 1 (1) and orbit 1 counts 0 2 2 2 (1) have ranks 5 2.5 2.5 2.5 2.5 and 1 4 4 4 2.
    let matrix = CorrelationMatrix::new(&count(&star(3), Size::Three).unwrap(), &[0, 1]).unwrap();
    assert!((matrix.matrix()[[0, 1]] + 5.0 / 40f64.sqrt()).abs() < 1e-12);
}
