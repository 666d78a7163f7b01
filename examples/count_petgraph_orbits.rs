//! Counts the orbits of two petgraph graphs, and compares nodes by them.

use graphlet_orbits::{GdvSimilarity, OrbitError, Size};
use petgraph::graph::UnGraph;
use petgraph::stable_graph::StableUnGraph;

fn main() -> Result<(), OrbitError> {
    let mut house = UnGraph::<&str, ()>::new_undirected();
    let [roof, left, right, floor_left, floor_right] =
        ["roof", "left", "right", "left floor", "right floor"].map(|name| house.add_node(name));
    house.extend_with_edges([
        (roof, left),
        (roof, right),
        (left, right),
        (left, floor_left),
        (right, floor_right),
        (floor_left, floor_right),
    ]);

    let orbits = graphlet_orbits::count(&house, Size::Five)?;
    let similarity = GdvSimilarity::new(Size::Five)?;
    for node in house.node_indices() {
        let like_roof = similarity.between(&orbits[node], &orbits[roof])?;
        println!("{:<12} {} triangles, {like_roof:.2} like the roof", house[node], orbits[node][3]);
    }

    // Indices stay valid when a node is removed.
    let mut ruin = StableUnGraph::from(house);
    ruin.remove_node(roof);
    let edges = graphlet_orbits::count_edges(&ruin, Size::Four)?;
    println!(
        "without the roof, the floor is in {:?} square",
        edges.get(floor_left, floor_right).map(|counts| counts[5])
    );
    Ok(())
}
