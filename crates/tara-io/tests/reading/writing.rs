use std::{fs, io};

use tara_io::{Input, OutputFile, OutputFolder};

use crate::assert_says;

#[test]
fn a_failed_run_leaves_earlier_output_whole() {
    let folder = tempfile::tempdir().unwrap();
    let earlier = folder.path().join("a.tsv");
    fs::write(&earlier, "earlier").unwrap();

    let mut output = OutputFolder::new(folder.path(), &["a.tsv", "b.tsv"], &[]).unwrap();
    output.add("a.tsv", |out| out.write_all(b"later")).unwrap();
    assert!(
        output
            .add("b.tsv", |out| out.write_all(b"half").and(Err(io::ErrorKind::StorageFull.into())))
            .is_err()
    );
    drop(output);
    assert_eq!(fs::read_to_string(&earlier).unwrap(), "earlier");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

    OutputFile::new(&earlier, &[]).unwrap().write(|out| out.write_all(b"later")).unwrap();
    assert_eq!(fs::read_to_string(&earlier).unwrap(), "later");
}

#[test]
fn an_input_is_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("network.tsv");
    fs::write(&path, "a b").unwrap();
    let refused =
        OutputFile::new(folder.path().join(".").join("network.tsv"), &[&Input::from(&path)]);
    assert_says(&refused.unwrap_err().to_string(), "one of the inputs");
    assert!(OutputFolder::new(folder.path(), &["network.tsv"], &[&Input::from(&path)]).is_err());
    assert_says(
        &OutputFile::new(folder.path().join("missing/out.tsv"), &[]).unwrap_err().to_string(),
        "does its folder exist",
    );
}
