use super::triangles::TriangleFinder;
use crate::ranked::Ranked;
use crate::workers::{Worker, add_into};

/// Sums over the apexes of each edge, once the triangles on every edge are known.
pub(super) struct ApexPass<'a> {
    graph: &'a Ranked,
    triangles: &'a [u32],
    finder: TriangleFinder,
    /// For each edge: the degrees of its apexes, and the triangles on the edges that join those to
    /// its lower end and to its upper end.
    pub sums: Vec<[u32; 3]>,
}

impl<'a> ApexPass<'a> {
    pub fn new(graph: &'a Ranked, triangles: &'a [u32]) -> Self {
        let sums = vec![[0; 3]; graph.edge_count()];
        Self { graph, triangles, finder: TriangleFinder::new(graph), sums }
    }
}

impl Worker for ApexPass<'_> {
    #[inline(always)]
    fn visit(&mut self, low: usize) {
        let graph = self.graph;
        let first_edge = graph.edges_up(low).start;
        let low_degree = graph.degree(low) as u32;
        let upper_degree = |edge: usize| graph.degree(graph.upper_ends[edge] as usize) as u32;
        for link in self.finder.links_above(graph, low) {
            let low_mid = first_edge + link.lower as usize;
            let low_high = first_edge + link.upper as usize;
            let mid_high = link.edge as usize;
            let [on_low_mid, on_low_high, on_mid_high] =
                [self.triangles[low_mid], self.triangles[low_high], self.triangles[mid_high]];
            add_into(&mut self.sums[low_mid], &[upper_degree(low_high), on_low_high, on_mid_high]);
            add_into(&mut self.sums[low_high], &[upper_degree(low_mid), on_low_mid, on_mid_high]);
            add_into(&mut self.sums[mid_high], &[low_degree, on_low_mid, on_low_high]);
        }
    }

    fn absorb(&mut self, other: Self) {
        add_into(self.sums.as_flattened_mut(), other.sums.as_flattened());
    }
}
