use std::ops::ControlFlow;

use tara_graph::ToGraph;

use crate::assemble::Findings;
use crate::passes::{Facts, WedgePass};
use crate::ranked::Ranked;
use crate::tally::Table;
use crate::workers::{Progress, Workers};
use crate::{EdgeOrbits, NodeOrbits, OrbitError, Size};

/// Counts, for each node, the induced graphlets in which it has each orbit.
///
/// Runs on the current rayon pool. See the [crate's page](crate#cost) for time and memory.
///
/// ```
/// use graphlet_orbits::{Graph, Size};
///
/// // 0───1───2───3───4
/// let path = Graph::from_edges(5, [(0, 1), (1, 2), (2, 3), (3, 4)])?;
/// let orbits = graphlet_orbits::count(&path, Size::Five)?;
/// assert_eq!([orbits[0][15], orbits[1][16], orbits[2][17]], [1, 1, 1]);
/// # Ok::<(), graphlet_orbits::OrbitError>(())
/// ```
pub fn count(graph: impl ToGraph, size: Size) -> Result<NodeOrbits, OrbitError> {
    Counter::new(size).nodes(graph)
}

/// Counts, for each edge, the induced graphlets in which it has each edge orbit.
///
/// ```
/// use graphlet_orbits::{Graph, Size};
///
/// let square = Graph::from_edges(4, [(0, 1), (1, 2), (2, 3), (3, 0)])?;
/// let orbits = graphlet_orbits::count_edges(&square, Size::Four)?;
/// assert_eq!(orbits.get(3, 0).map(|counts| counts[5]), Some(1));
/// # Ok::<(), graphlet_orbits::OrbitError>(())
/// ```
pub fn count_edges(graph: impl ToGraph, size: Size) -> Result<EdgeOrbits, OrbitError> {
    Counter::new(size).edges(graph)
}

/// [`count`] and [`count_edges`], with a progress callback and an estimate of the work ahead.
#[derive(Clone, Copy)]
pub struct Counter<'a> {
    size: Size,
    progress: Progress<'a>,
}

impl<'a> Counter<'a> {
    /// Counts graphlets of up to `size` nodes.
    pub fn new(size: Size) -> Self {
        Self { size, progress: &|_| ControlFlow::Continue(()) }
    }

    /// Has `callback` called after each small task, from any thread, with the share of the tasks
    /// that are done. A `Break` ends the count with [`OrbitError::Cancelled`].
    pub fn progress(self, callback: &'a (dyn Fn(f64) -> ControlFlow<()> + Sync)) -> Self {
        Self { progress: callback, ..self }
    }

    /// The orbit counts of every node.
    pub fn nodes(&self, graph: impl ToGraph) -> Result<NodeOrbits, OrbitError> {
        let ranked = Ranked::new(&*graph.to_graph()?);
        let counts = self.search::<false>(&ranked)?.node_rows().ok_or_else(|| overflow(&ranked))?;
        Ok(NodeOrbits::new(counts, self.size))
    }

    /// The orbit counts of every edge.
    pub fn edges(&self, graph: impl ToGraph) -> Result<EdgeOrbits, OrbitError> {
        let graph = graph.to_graph()?;
        let (ranked, edges) = (Ranked::new(&graph), graph.edges().collect::<Vec<_>>());
        let counts =
            self.search::<true>(&ranked)?.edge_rows(&edges).ok_or_else(|| overflow(&ranked))?;
        Ok(EdgeOrbits::new(edges, counts, self.size))
    }

    /// Roughly how many steps counting the nodes' orbits takes, from a sample of the edges. A core
    /// does some hundred million to a billion a second.
    pub fn estimated_steps(&self, graph: impl ToGraph) -> Result<f64, OrbitError> {
        const SAMPLES: usize = 2000;
        let graph = graph.to_graph()?;
        let stride = graph.edge_count().div_ceil(SAMPLES).max(1);
        let steps_on_edge = |(a, b)| {
            let [smaller, larger] =
                if graph.degree(a) <= graph.degree(b) { [a, b] } else { [b, a] };
            let (few, many) = (graph.degree(smaller) as f64, graph.degree(larger) as f64);
            if self.size < Size::Five || few < 2.0 {
                return few;
            }
            let is_apex = |&&node: &&u32| graph.has_edge(larger, node);
            let apexes = graph.neighbours(smaller).iter().filter(is_apex).count() as f64;
            let four_cliques = apexes * apexes * (apexes / few) / 2.0;
            (few + many) * (4.0 + few / 256.0) + 30.0 * apexes + four_cliques * (3.0 + few / 512.0)
        };
        Ok(graph.edges().step_by(stride).map(steps_on_edge).sum::<f64>() * stride as f64)
    }

    fn search<'g, const EDGES: bool>(
        &self,
        graph: &'g Ranked,
    ) -> Result<Findings<'g, EDGES>, OrbitError> {
        let needs_wedges = self.size == Size::Five;
        if needs_wedges && !sums_fit(graph) {
            return Err(overflow(graph));
        }
        let passes = Facts::pass_count(self.size) + usize::from(needs_wedges);
        let workers = Workers::new(graph, passes, self.progress);
        let facts = Facts::gather(graph, self.size, &workers)?;
        let rows = if EDGES { graph.edge_count() } else { graph.node_count() };
        let wedges = || workers.run(|| WedgePass::new(&facts, Table::new(rows)));
        let tallies = needs_wedges.then(wedges).transpose()?.map(|pass| pass.tally);
        Ok(Findings { facts, tallies, size: self.size, threads: workers.thread_count() })
    }
}

/// Whether the passes' sums are sure to fit their integers at size five. Stars aside, a graphlet
/// has at most 2mΔ² placements at a node, and the tables by node hold at most 5m walks.
fn sums_fit(graph: &Ranked) -> bool {
    let (edges, max_degree) = (graph.edge_count() as u128, graph.max_degree() as u128);
    2 * edges * max_degree.pow(2) <= u64::MAX.into() && 5 * edges <= u32::MAX.into()
}

fn overflow(graph: &Ranked) -> OrbitError {
    OrbitError::Overflow { max_degree: graph.max_degree() }
}
