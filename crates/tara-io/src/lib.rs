#![doc = include_str!("../README.md")]

mod anchors;
mod annotations;
mod error;
mod genes;
mod ids;
mod input;
mod lists;
mod load;
mod network;
mod output;
mod report;
pub mod results;
mod table;
mod taxa;

pub use error::{FileError, Problem};
pub use genes::GeneUniverse;
pub use input::Input;
pub use lists::{read_embedding, read_node_types, read_walks};
pub use load::{LoadedStudy, SpeciesFiles, StudyFiles};
pub use network::{Network, NetworkFormat, NetworkOptions};
pub use output::{DiskCache, OutputFile, OutputFolder};
pub use report::FileReport;
pub use tara_core;
