//! Fast, exact graphlet orbit counts for nodes and edges.
