#![doc = include_str!("../README.md")]

mod annotations;
mod assessment;
mod enrichment;
mod error;
mod genes;
mod hypergeometric;
mod lines;
mod obo;
mod ontology;
mod record;
mod term;
mod term_sets;
mod transfer;

pub use annotations::{Annotation, Annotations, Filter, TermChanges};
pub use assessment::{Assessment, CalibrationBin, CurvePoint, InformationAccretion};
pub use enrichment::{Correction, EnrichedTerm, Enrichment};
pub use error::GoError;
pub use genes::{AnnotatedGenes, Gene};
pub use hypergeometric::Hypergeometric;
pub use lines::{LONGEST_LINE, Lines};
pub use ontology::{Ontology, Resolution};
pub use record::Record;
pub use term::{Aspect, Evidence, TermId};
pub use term_sets::TermSets;
pub use transfer::{Transfer, TransferScore, Transferred};
