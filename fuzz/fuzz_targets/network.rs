//! Every network reader: the format is told from the bytes, and then named by the last one.
#![no_main]

use tara_io::{Input, Network, NetworkOptions};

const FORMATS: [&str; 9] =
    ["edges", "biogrid", "mitab", "string", "sif", "leda", "gml", "graphml", "orca"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let named =
        bytes.last().and_then(|&byte| FORMATS[usize::from(byte) % FORMATS.len()].parse().ok());
    for format in [None, named] {
        let _ = Network::read(
            Input::from_bytes("network", bytes),
            &NetworkOptions { format, ..Default::default() },
        );
    }
});
