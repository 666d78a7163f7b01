//! One module for each command: its arguments, and what it calls.

pub mod align;
pub mod check;
pub mod demo;
pub mod embed;
pub mod enrich;
pub mod evaluate;
pub mod nearest;
pub mod orbits;
pub mod predict;
pub mod reproduce;
