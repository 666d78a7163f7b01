//! Hosts the examples, benchmarks and cross-crate tests. The libraries are under `crates/`.
