use crate::{assert_says, left_terms, text, two_paths};

fn load(annotations: &str) -> Result<String, String> {
    let mut files = two_paths();
    files.species[0].annotations = Some(text(annotations));
    files.load().map(|loaded| left_terms(&loaded)).map_err(|error| error.to_string())
}

#[test]
fn every_way_of_saving_annotations_gives_the_same_terms() {
    for annotations in [
        "y1\tGO:0000001\ny1\tGO:0000002\ny2\tGO:0000001\n",
        "y1 GO:0000001 IDA P\ny1 GO:0000002 imp p\ny2 go:0000001 EXP P\ny3 GO:0000001 IEA P\ny4 GO:0000003 IDA F\n",
        "My genes\n\nGene;GO term;Evidence\r\ny1;GO:0000001;IDA\r\n\"y1\";\"GO:0000002\";IDA\r\nY2;GO:0000001;IDA\r\ny3;;\r\ny4;GO:0000001;\r\n",
        "DB\tID\tSYMBOL\tGO TERM\nUniProtKB\tP1\ty1\tGO:0000001\nUniProtKB\tP1\ty1\tGO:0000002\nUniProtKB\tP2\ty2\tGO:0000001\n",
        "GO:0000001,y1\nGO:0000002,y1\nGO:0000001,y2\n",
        "y1\tGO:0000001;GO:0000002\ny2\tGO:0000001\n",
        "y1\tGO:0000001, GO:0000002\ny2\tGO:0000001\n",
        "y1 GO:0000001 GO:0000002\ny2 GO:0000001\n",
        "y1\t\tGO:0000001\ny1\t\tGO:0000002\ny2\t\tGO:0000001\ny3\tNOT\tGO:0000001\n",
    ] {
        assert_eq!(load(annotations).as_deref(), Ok("y1:1,2 y2:1"), "{annotations:?}");
    }
}

#[test]
fn bad_annotations_are_refused_with_their_line() {
    assert_says(
        &load("y1 GO:0000001\ny2 GO:1\ny3 GO:0000001").unwrap_err(),
        "line 2: \"GO:1\" is not a GO id",
    );
    assert_says(
        &load("y1 GO:0000001 IDA\ny2 GO:0000001 XYZ\ny3 GO:0000001 IDA").unwrap_err(),
        "line 2: \"XYZ\" is not a GO evidence code",
    );
    assert_says(&load("y1 y2\ny2 y3").unwrap_err(), "found no column");
}
