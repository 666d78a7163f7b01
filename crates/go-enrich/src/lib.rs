//! Gene Ontology parsing, enrichment tests and function transfer.
