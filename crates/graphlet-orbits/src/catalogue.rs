//! The 30 graphlets, their orbits in ORCA's numbering, and the formulas that count them.
//!
//! Each graphlet is drawn with nodes `a` to `e`, and `orbits` gives their node orbits in that
//! order. Then comes one rule for each edge orbit. `rule(12, "ab", …)` counts, for an edge u–v of
//! the graph, the ways to lay the graphlet on the graph with `a` on u and `b` on v, so that each
//! of its edges lies on an edge. Nodes may land on each other, except the pairs named by `apart`,
//! and further edges may join them. That keeps the formulas free of correction terms:
//! [`crate::induce`] works out from these definitions what to subtract.
//!
//! A node orbit is counted by the first rule that has an end in it, summed over the node's edges.
//! The words in the formulas are defined in [`crate::sites`].

use crate::graphlet::Graphlet;
use crate::rule::Formula::{Clique, Diamond, Edge, Triangle, Wedge};
use crate::rule::{edge_itself, rule};

#[rustfmt::skip]
pub(crate) const GRAPHLETS: [Graphlet; 30] = [
    // a───b
    Graphlet { name: "edge", edges: "ab", orbits: &[0, 0], rules: &[
        edge_itself(Edge(|_| 1)),
    ]},
    // a───b───c
    Graphlet { name: "3-path", edges: "ab bc", orbits: &[1, 2, 1], rules: &[
        rule(0, "ab", Edge(|e| e.v.degree)),
    ]},
    //   c
    //  ╱ ╲
    // a───b
    Graphlet { name: "triangle", edges: "ab bc ca", orbits: &[3, 3, 3], rules: &[
        rule(1, "ab", Edge(|e| e.triangles)),
    ]},
    // a───b───c───d
    Graphlet { name: "4-path", edges: "ab bc cd", orbits: &[4, 5, 5, 4], rules: &[
        rule(2, "ab", Edge(|e| e.v.two_step_walks)),
        rule(3, "bc", Edge(|e| e.u.degree * e.v.degree)),
    ]},
    //     d
    //     │
    // a───b───c
    Graphlet { name: "4-star", edges: "ab bc bd", orbits: &[6, 7, 6, 6], rules: &[
        rule(4, "ab", Edge(|e| e.v.degree.pow(2))),
    ]},
    // d───c
    // │   │
    // a───b
    Graphlet { name: "square", edges: "ab bc cd da", orbits: &[8, 8, 8, 8], rules: &[
        rule(5, "ab", Edge(|e| e.squares)),
    ]},
    //       d
    //      ╱ ╲
    // a───b───c
    Graphlet { name: "paw", edges: "ab bc cd db", orbits: &[9, 11, 10, 10], rules: &[
        rule(6, "ab", Edge(|e| e.v.triangles)),
        rule(8, "cb", Edge(|e| e.triangles * e.v.degree)),
        rule(7, "cd", Edge(|e| e.apex_degrees)),
    ]},
    //   c───d
    //  ╱ ╲ ╱
    // a───b
    Graphlet { name: "diamond", edges: "ab ac bc bd cd", orbits: &[12, 13, 13, 12], rules: &[
        rule(9, "ab", Edge(|e| e.triangles_beside_v)),
        rule(10, "bc", Edge(|e| e.triangles.pow(2))),
    ]},
    // d───c
    // │ ╳ │
    // a───b
    Graphlet { name: "4-clique", edges: "ab ac ad bc bd cd", orbits: &[14, 14, 14, 14], rules: &[
        rule(11, "ab", Edge(|e| e.four_cliques)),
    ]},
    // a───b───c───d───e
    Graphlet { name: "5-path", edges: "ab bc cd de", orbits: &[15, 16, 17, 16, 15], rules: &[
        rule(12, "ab", Edge(|e| e.v.three_step_walks)),
        rule(13, "bc", Edge(|e| e.u.degree * e.v.two_step_walks)),
    ]},
    //         e
    //         │
    // a───b───c───d
    Graphlet { name: "fork", edges: "ab bc cd ce", orbits: &[18, 20, 21, 19, 19], rules: &[
        rule(14, "ab", Edge(|e| e.v.stars_as_leaf)),
        rule(15, "dc", Edge(|e| e.v.degree * e.v.two_step_walks)),
        rule(16, "bc", Edge(|e| e.u.degree * e.v.degree.pow(2))),
    ]},
    //     d
    //     │
    // a───b───c
    //     │
    //     e
    Graphlet { name: "5-star", edges: "ab bc bd be", orbits: &[22, 23, 22, 22, 22], rules: &[
        rule(17, "ab", Edge(|e| e.v.degree.pow(3))),
    ]},
    //       e
    //      ╱ ╲
    // a───b───c───d
    Graphlet { name: "bull", edges: "ab bc cd be ce", orbits: &[24, 26, 26, 24, 25], rules: &[
        rule(18, "ab", Edge(|e| e.v.paws_as_side)),
        rule(19, "eb", Edge(|e| e.apex_degrees * e.v.degree)),
        rule(20, "bc", Edge(|e| e.triangles * e.u.degree * e.v.degree)),
    ]},
    //           e
    //          ╱ ╲
    // a───b───c───d
    Graphlet { name: "tadpole", edges: "ab bc cd de ec", orbits: &[27, 28, 30, 29, 29], rules: &[
        rule(21, "ab", Edge(|e| e.v.paws_as_tail)),
        rule(22, "bc", Edge(|e| e.u.degree * e.v.triangles)),
        rule(24, "dc", Edge(|e| e.triangles * e.v.two_step_walks)),
        rule(23, "de", Triangle(|t| t.w.two_step_walks)),
    ]},
    //   e───d
    //    ╲ ╱
    // a───b───c
    Graphlet { name: "cricket", edges: "ab bc bd de eb", orbits: &[31, 33, 31, 32, 32], rules: &[
        rule(25, "ab", Edge(|e| e.v.degree * e.v.triangles)),
        rule(27, "db", Edge(|e| e.triangles * e.v.degree.pow(2))),
        rule(26, "de", Triangle(|t| t.w.degree.pow(2))),
    ]},
    //   d
    //  ╱ ╲
    // e   c
    // │   │
    // a───b
    Graphlet { name: "pentagon", edges: "ab bc cd de ea", orbits: &[34, 34, 34, 34, 34], rules: &[
        rule(28, "ab", Edge(|e| e.pentagons)),
    ]},
    //     e───d
    //     │   │
    // a───b───c
    Graphlet { name: "banner", edges: "ab bc cd de eb", orbits: &[35, 38, 37, 36, 37], rules: &[
        rule(29, "ab", Edge(|e| e.v.squares)),
        rule(31, "cb", Edge(|e| e.squares * e.v.degree)),
        rule(30, "dc", Wedge(|w| w.other_middles * w.far_degree)).apart("bd ce"),
    ]},
    //       c
    //      ╱ ╲
    // a───b───d
    //      ╲ ╱
    //       e
    Graphlet { name: "dart", edges: "ab bc bd be cd de", orbits: &[39, 42, 40, 41, 40], rules: &[
        rule(32, "ab", Edge(|e| e.v.diamonds_on_chord)),
        rule(35, "db", Edge(|e| e.triangles.pow(2) * e.v.degree)),
        rule(34, "cb", Edge(|e| e.triangles_beside_v * e.v.degree)),
        rule(33, "cd", Triangle(|t| t.vw.triangles * t.w.degree)),
    ]},
    // a   d
    // │╲ ╱│
    // │ c │
    // │╱ ╲│
    // b   e
    Graphlet { name: "bowtie", edges: "ab ac bc cd ce de", orbits: &[43, 43, 44, 43, 43], rules: &[
        rule(37, "ac", Edge(|e| e.triangles * e.v.triangles)),
        rule(36, "ab", Triangle(|t| t.w.triangles)),
    ]},
    //       d───e
    //      ╱ ╲ ╱
    // a───b───c
    Graphlet { name: "kite", edges: "ab bc bd cd ce de", orbits: &[45, 47, 48, 48, 46], rules: &[
        rule(38, "ab", Edge(|e| e.v.diamonds_as_tip)),
        rule(40, "bc", Edge(|e| e.u.degree * e.triangles_beside_v)),
        rule(41, "cd", Edge(|e| e.triangles * e.apex_degrees)),
        rule(39, "ec", Triangle(|t| t.vw.apex_degrees)),
    ]},
    //   ╭─b─╮
    //   a─c─e
    //   ╰─d─╯
    Graphlet { name: "lantern", edges: "ab ac ad be ce de", orbits: &[50, 49, 49, 49, 50], rules: &[
        rule(42, "ab", Wedge(|w| w.other_middles.pow(2))).apart("ae bc bd"),
    ]},
    //   e
    //  ╱ ╲
    // d───c
    // │   │
    // a───b
    Graphlet { name: "house", edges: "ab bc cd da ce de", orbits: &[51, 51, 53, 53, 52], rules: &[
        rule(46, "cd", Edge(|e| e.squares * e.triangles)),
        rule(45, "ec", Triangle(|t| t.vw.squares)),
        rule(44, "da", Wedge(|w| w.triangles_on_near_sides)).apart("ac bd"),
        rule(43, "ab", Wedge(|w| w.triangles_on_far_sides)).apart("ac bd"),
    ]},
    // ╭───c───╮
    // │ ╭─d─╮ │
    // ╰─a───b─╯
    //   ╰─e─╯
    Graphlet { name: "book", edges: "ab ac bc ad bd ae be", orbits: &[55, 55, 54, 54, 54], rules: &[
        rule(48, "ab", Edge(|e| e.triangles.pow(3))),
        rule(47, "ca", Triangle(|t| t.vw.triangles.pow(2))),
    ]},
    //     e───d
    //     │ ╳ │
    // a───b───c
    Graphlet { name: "tailed clique", edges: "ab bc bd be cd ce de", orbits: &[56, 58, 57, 57, 57], rules: &[
        rule(49, "ab", Edge(|e| e.v.four_cliques)),
        rule(51, "cb", Edge(|e| e.four_cliques * e.v.degree)),
        rule(50, "cd", Triangle(|t| t.four_cliques * t.w.degree)),
    ]},
    //   b───c
    //  ╱ ╲ ╱ ╲
    // a───e───d
    Graphlet { name: "gem", edges: "ab bc cd ae be ce de", orbits: &[59, 60, 60, 59, 61], rules: &[
        rule(55, "be", Edge(|e| e.triangles * e.triangles_beside_v)),
        rule(53, "ae", Triangle(|t| t.vw.triangles_beside_u)),
        rule(52, "ab", Triangle(|t| t.vw.triangles_beside_v)),
        rule(54, "bc", Triangle(|t| t.uw.triangles * t.vw.triangles)),
    ]},
    //   c───d
    //  ╱ ╲ ╱│
    // a───b │
    //  ╲    │
    //   ╰───e
    Graphlet { name: "basket", edges: "ab ac bc bd cd ae de", orbits: &[63, 64, 64, 63, 62], rules: &[
        rule(56, "ae", Wedge(|w| w.links_among_middles)).apart("ad"),
        rule(57, "ab", Wedge(|w| w.adjacent_middles * w.middles)).apart("ad"),
        rule(58, "bc", Diamond(|w| w.middles)).apart("ad"),
    ]},
    //   e
    //  ╱ ╲
    // d───c
    // │ ╳ │
    // a───b
    Graphlet { name: "envelope", edges: "ab ac ad bc bd cd ce de", orbits: &[66, 66, 67, 67, 65], rules: &[
        rule(62, "cd", Edge(|e| e.four_cliques * e.triangles)),
        rule(59, "ec", Triangle(|t| t.vw.four_cliques)),
        rule(61, "ac", Triangle(|t| t.four_cliques * t.vw.triangles)),
        rule(60, "ab", Clique(|t| t.uv.triangles)),
    ]},
    // d───c
    // │╲ ╱│
    // │ e │
    // │╱ ╲│
    // a───b
    Graphlet { name: "wheel", edges: "ab bc cd da ae be ce de", orbits: &[68, 68, 68, 68, 69], rules: &[
        rule(64, "ae", Wedge(|w| w.adjacent_middles.pow(2))).apart("ac"),
        rule(63, "ab", Wedge(|w| w.two_step_walks_among_middles)).apart("ac"),
    ]},
    //     ┌   b   ┐
    // a ══╡  ╱ ╲  ╞══ e      a and e are each joined to the whole triangle
    //     └ c───d ┘
    Graphlet { name: "near-clique", edges: "ab ac ad bc bd cd be ce de", orbits: &[70, 71, 71, 71, 70], rules: &[
        rule(66, "bc", Triangle(|t| t.four_cliques.pow(2))),
        rule(65, "ba", Clique(|t| t.four_cliques)),
    ]},
    //     ┌ b───c
    // a ══╡ │ ╳ │            every node is joined to every other
    //     └ e───d
    Graphlet { name: "5-clique", edges: "ab ac ad ae bc bd be cd ce de", orbits: &[72, 72, 72, 72, 72], rules: &[
        rule(67, "ab", Edge(|e| e.five_cliques)),
    ]},
];
