//! The bytes as each other file of a study, and as each kind of list.
#![no_main]

use tara_io::tara_core::Side;
use tara_io::{Input, SpeciesFiles, StudyFiles};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = || Input::from_bytes("file", bytes);
    let species = |edges: &str| SpeciesFiles::new(Input::from_bytes("network", edges));
    let bare =
        StudyFiles::new(species("a b\nb 1\nYAL062W SPT23"), species("x y\ny 2\nP00367 2683"));
    let changes: [&dyn Fn(&mut StudyFiles); 4] = [
        &|files| files.anchors = Some(input()),
        &|files| files.species[0].annotations = Some(input()),
        &|files| files.species[0].ids = Some(input()),
        &|files| files.species.iter_mut().for_each(|species| species.features = Some(input())),
    ];
    for change in changes {
        let mut files = bare.clone();
        change(&mut files);
        let _ = files.load();
    }
    if let Ok(mut loaded) = bare.load() {
        let _ = (loaded.read_pairs(input(), "pairs"), loaded.read_proteins(input()));
        let _ = tara_io::read_node_types(input(), loaded.study.species(Side::Left).network());
    }
});
