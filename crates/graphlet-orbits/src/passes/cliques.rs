use super::bits::{BitRows, count_common, for_each_common};
use super::triangles::TriangleFinder;
use crate::Size;
use crate::ranked::Ranked;
use crate::workers::{Worker, add_into};

/// Counts the triangles, 4-cliques and 5-cliques on each edge, from the lowest node of each.
pub(super) struct CliquePass<'a> {
    graph: &'a Ranked,
    size: Size,
    finder: TriangleFinder,
    /// The adjacency among the upper neighbours of the node being visited.
    adjacency: BitRows,
    common: Vec<u64>,
    pub triangles: Vec<u32>,
    pub four_cliques: Vec<u32>,
    pub five_cliques: Vec<u64>,
}

impl<'a> CliquePass<'a> {
    pub fn new(graph: &'a Ranked, size: Size) -> Self {
        Self {
            graph,
            size,
            finder: TriangleFinder::new(graph),
            adjacency: BitRows::default(),
            common: Vec::new(),
            triangles: vec![0; graph.edge_count()],
            four_cliques: vec![0; graph.edge_count()],
            five_cliques: vec![0; graph.edge_count()],
        }
    }
}

impl Worker for CliquePass<'_> {
    #[inline(always)]
    fn visit(&mut self, node: usize) {
        let edges_up = self.graph.edges_up(node);
        let links = self.finder.links_above(self.graph, node);
        let adjacency = &mut self.adjacency;
        adjacency.reshape(edges_up.len(), edges_up.len());
        for link in links {
            adjacency.set(link.lower as usize, link.upper as usize);
            adjacency.set(link.upper as usize, link.lower as usize);
            self.triangles[link.edge as usize] += 1;
        }
        for (place, edge) in edges_up.clone().enumerate() {
            self.triangles[edge] += count_common(adjacency.row(place), adjacency.row(place));
        }

        // An edge is credited once for each order of the clique's other nodes. An edge from the
        // lowest node gets there by being met from several links.
        for link in if self.size >= Size::Four { links } else { &[] } {
            let [lower, upper] = [link.lower, link.upper].map(|place| place as usize);
            let (lower_row, upper_row) = (adjacency.row(lower), adjacency.row(upper));
            let fourth_nodes = count_common(lower_row, upper_row);
            self.four_cliques[link.edge as usize] += 2 * fourth_nodes;
            self.four_cliques[edges_up.start + lower] += fourth_nodes;
            self.four_cliques[edges_up.start + upper] += fourth_nodes;

            if self.size == Size::Five && fourth_nodes >= 2 {
                self.common.clear();
                self.common.extend(lower_row.iter().zip(upper_row).map(|(a, b)| a & b));
                let mut last_two = 0;
                for_each_common(
                    lower_row,
                    upper_row,
                    #[inline(always)]
                    |fourth| {
                        last_two += u64::from(count_common(&self.common, adjacency.row(fourth)));
                    },
                );
                self.five_cliques[link.edge as usize] += 3 * last_two;
                self.five_cliques[edges_up.start + lower] += last_two;
                self.five_cliques[edges_up.start + upper] += last_two;
            }
        }
        adjacency.clear_first_rows(edges_up.len());
    }

    fn absorb(&mut self, other: Self) {
        add_into(&mut self.triangles, &other.triangles);
        add_into(&mut self.four_cliques, &other.four_cliques);
        if self.size == Size::Five {
            add_into(&mut self.five_cliques, &other.five_cliques);
        }
    }
}
