//! The words of the catalogue's formulas.
//!
//! Like the formulas themselves, these count placements: a triangle at a node counts twice, once
//! for each order of its other corners, and a walk may turn back on itself.

/// What is known of a node.
#[derive(Clone, Copy, Default)]
pub(crate) struct Node {
    pub degree: u64,
    pub two_step_walks: u64,
    pub triangles: u64,
    pub three_step_walks: u64,
    pub stars_as_leaf: u64,
    pub squares: u64,
    pub paws_as_tail: u64,
    pub paws_as_side: u64,
    pub diamonds_as_tip: u64,
    pub diamonds_on_chord: u64,
    pub four_cliques: u64,
}

/// An edge u–v. Its apexes w are the common neighbours of its ends.
#[derive(Clone, Copy)]
pub(crate) struct Edge<'a> {
    pub u: &'a Node,
    pub v: &'a Node,
    pub triangles: u64,
    /// The degrees of the apexes, summed.
    pub apex_degrees: u64,
    /// The triangles on the edges u–w, summed over the apexes.
    pub triangles_beside_u: u64,
    /// The triangles on the edges v–w, summed over the apexes.
    pub triangles_beside_v: u64,
    /// The walks of three steps from u to v.
    pub squares: u64,
    /// The walks of four steps from u to v.
    pub pentagons: u64,
    pub four_cliques: u64,
    pub five_cliques: u64,
}

impl Edge<'_> {
    #[inline(always)]
    pub fn reversed(self) -> Self {
        Self {
            u: self.v,
            v: self.u,
            triangles_beside_u: self.triangles_beside_v,
            triangles_beside_v: self.triangles_beside_u,
            ..self
        }
    }
}

/// A triangle u–v–w.
#[derive(Clone, Copy)]
pub(crate) struct Triangle<'a> {
    pub uv: Edge<'a>,
    pub uw: Edge<'a>,
    pub vw: Edge<'a>,
    pub w: &'a Node,
    /// The common neighbours of all three corners.
    pub four_cliques: u64,
}

impl Triangle<'_> {
    /// The same triangle as v–u–w.
    #[inline(always)]
    pub fn reversed(self) -> Self {
        Self { uv: self.uv.reversed(), uw: self.vw, vw: self.uw, ..self }
    }
}

/// A path u–v–x between two different nodes. Its middles are the common neighbours of u and x,
/// v among them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wedge {
    pub middles: u64,
    /// The middles y other than v, each of which closes a square u–v–x–y.
    pub other_middles: u64,
    /// The degree of x.
    pub far_degree: u64,
    /// The triangles on the edges u–y, summed over the other middles.
    pub triangles_on_near_sides: u64,
    /// The triangles on the edges x–y, summed over the other middles.
    pub triangles_on_far_sides: u64,
    /// The middles that are neighbours of v.
    pub adjacent_middles: u64,
    /// The ordered pairs of middles that are adjacent.
    pub links_among_middles: u64,
    /// The walks of two steps from v that stay among the middles.
    pub two_step_walks_among_middles: u64,
}
