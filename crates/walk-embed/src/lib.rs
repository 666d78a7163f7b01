//! Fast, reproducible node2vec: random walks and skip-gram.
