//! Word2vec text and walks.
#![no_main]

use tara_io::Input;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = tara_io::read_embedding(Input::from_bytes("vectors", bytes));
    let _ = tara_io::read_walks(Input::from_bytes("walks", bytes));
});
