//! Tests a list of genes for enriched GO terms: `test_gene_list [go-basic.obo species.gaf GENE…]`.
//! Without arguments it uses a tiny made-up ontology.

use std::{env, fs};

use go_enrich::{AnnotatedGenes, Enrichment, Filter, GoError, Ontology};

fn made_up() -> (String, String, Vec<String>) {
    let term = |(id, name): (u32, &str)| {
        format!("[Term]\nid: GO:{id:07}\nname: {name}\nnamespace: biological_process\n")
    };
    let row = |gene: u32| {
        format!(
            "DB\t{gene}\tGENE{gene}\t\tGO:{:07}\tref\tIDA\t\tP\t\t\tprotein\ttaxon:1\t20200101\tDB\n",
            1 + gene / 10
        )
    };
    let obo = (1..).zip(["repair", "transport", "signalling"]).map(term).collect();
    (
        obo,
        (0..30).map(row).collect(),
        [1, 2, 3, 4, 5, 17].map(|gene| format!("GENE{gene}")).to_vec(),
    )
}

fn main() -> Result<(), GoError> {
    let (obo, gaf, names) = match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [obo, gaf, names @ ..] => {
            (fs::read_to_string(obo)?, fs::read_to_string(gaf)?, names.to_vec())
        }
        _ => made_up(),
    };
    let (ontology, genes) =
        (Ontology::read_obo(obo.as_bytes())?, AnnotatedGenes::read_gaf(gaf.as_bytes())?);
    let terms =
        genes.annotations().resolve(&ontology).0.select(&Filter::everything()).propagate(&ontology);

    let list: Vec<u32> = names.iter().filter_map(|name| genes.find(name)).collect();
    for test in Enrichment::new()
        .test(&ontology, &terms, &list)?
        .iter()
        .take_while(|test| test.adjusted_p < 0.05)
        .take(10)
    {
        let name = ontology.name(test.term).unwrap_or_default();
        println!(
            "{} {name}: {} of {} genes, adjusted p {:.1e}",
            test.term, test.list_count, test.list_size, test.adjusted_p
        );
    }
    Ok(())
}
