//! go-enrich's own OBO and GAF readers.
#![no_main]

use tara_io::tara_core::go_enrich::{AnnotatedGenes, Ontology};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = AnnotatedGenes::read_gaf(bytes);
    if let Ok(ontology) = Ontology::read_obo(bytes) {
        ontology.terms().for_each(|term| drop((ontology.ancestors(term), ontology.resolve(term))));
    }
});
