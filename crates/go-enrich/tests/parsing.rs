//! The ontology and annotation parsers.

use std::io::BufReader;

use go_enrich::{
    AnnotatedGenes, Annotation, Annotations, Filter, GoError, Lines, Ontology, Record, TermChanges,
    TermId,
};

const OBO: &str = "format-version: 1.2

[Term]
id: GO:0008150
name: biological_process
namespace: biological_process

[Term]
id: GO:0000001
name: whole\\, with a comma ! and a comment
namespace: biological_process
alt_id: GO:0000011
is_a: GO:0008150 ! biological_process
relationship: has_part GO:0000002

[Term]
id: GO:0000002
name: part
namespace: biological_process
relationship: part_of GO:0000001 {source=\"x\"} ! whole
relationship: regulates GO:0000003
is_a: BFO:0000015

[Term]
id: GO:0000003
name: an activity
namespace: molecular_function
relationship: part_of GO:0000002

[Term]
id: GO:0000004
namespace: biological_process
is_obsolete: true
replaced_by: GO:0000002

[Term]
id: GO:0000005
namespace: biological_process
is_obsolete: true

[Typedef]
id: part_of
is_a: overlaps
";

fn ontology() -> Ontology {
    Ontology::read_obo(OBO.as_bytes()).unwrap()
}

#[test]
fn only_is_a_and_part_of_are_followed_within_an_aspect() {
    let ontology = ontology();
    assert_eq!(ontology.ancestors(TermId(2)), [TermId(1), TermId(2)]);
    assert_eq!(ontology.ancestors(TermId(1)), [TermId(1)]);
    assert_eq!(ontology.ancestors(TermId(3)), [TermId(3)]);
    assert_eq!(ontology.name(TermId(1)), Some("whole, with a comma"));
    assert_eq!(
        serde_json::from_str::<Ontology>(&serde_json::to_string(&ontology).unwrap()).unwrap(),
        ontology
    );
}

#[test]
fn old_terms_are_merged_replaced_or_dropped_and_counted() {
    let rows =
        (0..).zip([11, 4, 5, 99]).map(|(protein, term)| Annotation::new(protein, TermId(term)));
    let (resolved, changes) = Annotations::new(4, rows).unwrap().resolve(&ontology());
    assert_eq!(
        resolved.select(&Filter::default()),
        vec![vec![TermId(1)], vec![TermId(2)], vec![], vec![]].into()
    );
    assert_eq!(changes, TermChanges { merged: 1, replaced: 1, obsolete: 1, unknown: 1 });
}

#[test]
fn broken_ontologies_are_refused() {
    let read = |text: &str| Ontology::read_obo(text.as_bytes()).unwrap_err();
    assert!(matches!(
        read(&OBO.replace("is_a: GO:0008150", "is_a: GO:0000077")),
        GoError::UndefinedParent { parent: TermId(77), .. }
    ));
    assert!(matches!(read(&OBO.replace("has_part", "part_of")), GoError::Cycle(_)));
    assert!(matches!(
        read(&OBO.replace("is_a: GO:0008150", "is_a: GO:00")),
        GoError::AtLine { line: 13, .. }
    ));
    assert!(matches!(read("<html></html>"), GoError::NoTerms));
    for step in [1, -1] {
        let link = |id: i32| {
            format!(
                "[Term]\nid: GO:{:07}\nis_a: GO:{:07}\n",
                50_000 + id * step,
                50_000 + (id + 1) * step
            )
        };
        let chain = (0..20_000).map(link).collect::<String>()
            + &format!("[Term]\nid: GO:{:07}", 50_000 + 20_000 * step);
        assert!(read(&chain).to_string().contains("more than 200 parents"));
    }
}

fn gaf_row(qualifier: &str, ending: &str) -> String {
    format!(
        "DB\tP1\tABC\t{qualifier}\tGO:0000001\tref\tIDA\t\tP\tname\tY1|Y2\tprotein\ttaxon:9606|taxon:1\t20200101\tDB{ending}"
    )
}

#[test]
fn qualifiers_with_not_negate() {
    for (qualifier, is_kept) in [
        ("", true),
        ("involved_in", true),
        ("NOT", false),
        ("NOT|involved_in", false),
        ("NOT|", false),
    ] {
        let annotations =
            AnnotatedGenes::read_gaf(gaf_row(qualifier, "\n").as_bytes()).unwrap().annotations();
        assert_eq!(
            annotations.select(&Filter::default()).has(0, TermId(1)),
            is_kept,
            "{qualifier}"
        );
        assert_eq!(annotations.negated().has(0, TermId(1)), !is_kept);
    }
    let row = ["9606", "1", "GO:0000001", "IDA", "NOT involved_in", "name", "-", "Process"];
    assert!(Record::from_gene2go(row.len(), |at| row[at]).unwrap().negated);
}

#[test]
fn gaf_rows_of_15_to_17_columns_and_any_line_end_are_alike() {
    let read = |ending| AnnotatedGenes::read_gaf(gaf_row("", ending).as_bytes()).unwrap();
    for ending in ["\t\n", "\t\t\n", "\r\n", "\t\t\r\n\r\n"] {
        assert_eq!(
            (read(ending).genes(), read(ending).rows()),
            (read("").genes(), read("").rows())
        );
    }
    assert_eq!(read("").genes()[0].synonyms, ["Y1", "Y2"]);
    let cut = AnnotatedGenes::read_gaf(
        format!("!gaf-version: 2.2\n{}", &gaf_row("", "")[..30]).as_bytes(),
    );
    assert!(cut.unwrap_err().to_string().starts_with("line 2: expected 13 columns"));
}

#[test]
fn lines_do_not_depend_on_where_the_buffer_ends() {
    for capacity in 1..12 {
        let mut lines =
            Lines::new(BufReader::with_capacity(capacity, "é1\r\n\r\nb\rc\n\nlast".as_bytes()));
        let mut found = Vec::new();
        while let Some((_, line)) = lines.next_line().unwrap() {
            found.push(line.to_owned());
        }
        assert_eq!(found, ["é1", "", "b", "c", "", "last"]);
    }
}
