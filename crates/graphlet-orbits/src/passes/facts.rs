use super::apexes::ApexPass;
use super::cliques::CliquePass;
use super::cycles::CyclePass;
use crate::ranked::Ranked;
use crate::sites::{Edge, Node};
use crate::workers::Workers;
use crate::{OrbitError, Size};

/// What is known of every node and edge. Facts that a size does not need stay zero.
pub(crate) struct Facts<'a> {
    pub graph: &'a Ranked,
    pub(super) triangles: Vec<u32>,
    four_cliques: Vec<u32>,
    five_cliques: Vec<u64>,
    apex_sums: Vec<[u32; 3]>,
    squares: Vec<u32>,
    pentagons: Vec<u64>,
    nodes: Vec<Node>,
}

impl<'a> Facts<'a> {
    pub fn pass_count(size: Size) -> usize {
        if size == Size::Three { 1 } else { 3 }
    }

    pub fn gather(graph: &'a Ranked, size: Size, workers: &Workers) -> Result<Self, OrbitError> {
        let CliquePass { triangles, four_cliques, five_cliques, .. } =
            workers.run(|| CliquePass::new(graph, size))?;
        let mut facts = Self {
            graph,
            triangles,
            four_cliques,
            five_cliques,
            apex_sums: vec![[0; 3]; graph.edge_count()],
            squares: vec![0; graph.edge_count()],
            pentagons: vec![0; graph.edge_count()],
            nodes: Vec::new(),
        };
        if size >= Size::Four {
            facts.apex_sums = workers.run(|| ApexPass::new(graph, &facts.triangles))?.sums;
            facts.sum_arcs(&workers.run(|| CyclePass::new(graph, size))?, size);
        }
        facts.nodes = (0..graph.node_count()).map(|node| facts.small_facts(node)).collect();
        if size == Size::Five {
            facts.nodes = (0..graph.node_count()).map(|node| facts.all_facts(node)).collect();
        }
        Ok(facts)
    }

    #[inline(always)]
    pub fn node(&self, node: usize) -> &Node {
        &self.nodes[node]
    }

    /// The edge with the given number, seen from `u`.
    #[inline(always)]
    pub fn edge(&self, u: usize, v: usize, edge: usize) -> Edge<'_> {
        let sums = &self.apex_sums[edge];
        Edge {
            u: self.node(u),
            v: self.node(v),
            triangles: self.triangles[edge].into(),
            apex_degrees: sums[0].into(),
            triangles_beside_u: sums[1 + usize::from(u > v)].into(),
            triangles_beside_v: sums[1 + usize::from(u < v)].into(),
            squares: self.squares[edge].into(),
            pentagons: self.pentagons[edge],
            four_cliques: self.four_cliques[edge].into(),
            five_cliques: self.five_cliques[edge],
        }
    }

    #[inline(always)]
    pub fn edge_of_arc(&self, tail: usize, arc: usize) -> Edge<'_> {
        self.edge(tail, self.graph.head(arc), self.graph.edge(arc))
    }

    fn sum_arcs(&mut self, cycles: &CyclePass, size: Size) {
        let graph = self.graph;
        for lower in 0..graph.node_count() {
            for (edge, up) in graph.edges_up(lower).zip(graph.arcs_down(lower).end..) {
                let down = graph.reverse[up] as usize;
                let turning_back = graph.degree(lower) + graph.degree(graph.head(up)) - 1;
                self.squares[edge] =
                    cycles.squares[up] + cycles.squares[down] + turning_back as u32;
                if size == Size::Five {
                    self.pentagons[edge] = (cycles.pentagons[up] + cycles.pentagons[down]) / 2;
                }
            }
        }
    }

    /// The facts of a node that graphlets of up to four nodes need.
    fn small_facts(&self, node: usize) -> Node {
        let mut facts = Node { degree: self.graph.degree(node) as u64, ..Node::default() };
        for arc in self.graph.arcs(node) {
            facts.two_step_walks += self.graph.degree(self.graph.head(arc)) as u64;
            facts.triangles += u64::from(self.triangles[self.graph.edge(arc)]);
        }
        facts
    }

    fn all_facts(&self, node: usize) -> Node {
        let mut facts = self.nodes[node];
        for edge in self.graph.arcs(node).map(|arc| self.edge_of_arc(node, arc)) {
            facts.three_step_walks += edge.v.two_step_walks;
            facts.stars_as_leaf += edge.v.degree.pow(2);
            facts.squares += edge.squares;
            facts.paws_as_tail += edge.v.triangles;
            facts.paws_as_side += edge.triangles * edge.v.degree;
            facts.diamonds_as_tip += edge.triangles_beside_v;
            facts.diamonds_on_chord += edge.triangles.pow(2);
            facts.four_cliques += edge.four_cliques;
        }
        facts
    }
}
