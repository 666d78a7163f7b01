use crate::ranked::Ranked;

const ABSENT: u32 = u32::MAX;

/// Lists each triangle once, from its lowest corner (Chiba and Nishizeki, 1985).
pub(super) struct TriangleFinder {
    place_of: Vec<u32>,
    found: Vec<Link>,
}

/// An edge between two of a node's upper neighbours, which are given by their places among those.
#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    pub lower: u32,
    pub upper: u32,
    pub edge: u32,
}

impl TriangleFinder {
    pub fn new(graph: &Ranked) -> Self {
        Self { place_of: vec![ABSENT; graph.node_count()], found: Vec::new() }
    }

    #[inline(always)]
    pub fn links_above(&mut self, graph: &Ranked, node: usize) -> &[Link] {
        let above = &graph.upper_ends[graph.edges_up(node)];
        let Some((_, below_top @ [_, ..])) = above.split_last() else { return &[] };
        for (place, &neighbour) in (0..).zip(above) {
            self.place_of[neighbour as usize] = place;
        }
        let mut count = 0;
        for (lower, &neighbour) in (0..).zip(below_top) {
            let edges = graph.edges_up(neighbour as usize);
            if self.found.len() < count + edges.len() {
                self.found.resize(2 * (count + edges.len()), Link::default());
            }
            let (found, place_of) = (&mut self.found[..], &self.place_of[..]);
            // Writing every candidate and keeping some is faster than a branch that often fails.
            for (edge, &end) in (edges.start as u32..).zip(&graph.upper_ends[edges]) {
                let upper = place_of[end as usize];
                found[count] = Link { lower, upper, edge };
                count += usize::from(upper != ABSENT);
            }
        }
        for &neighbour in above {
            self.place_of[neighbour as usize] = ABSENT;
        }
        &self.found[..count]
    }
}
