use std::io::{Cursor, Write};

use tara_io::{Network, NetworkOptions};
use zip::write::SimpleFileOptions;

use crate::{assert_says, edges, read, refusal};

fn gzip(text: &str) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(text.as_bytes()).unwrap();
    packer.finish().unwrap()
}

fn zip(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn packed_and_utf16_files_read_like_plain_ones() {
    let utf16: Vec<u8> = "\u{feff}source\ttarget\r\na\tb\r\nb\tc\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [[gzip("a b\n"), gzip("b c\n")].concat(), zip(&[("net.txt", "a b\nb c\n")]), utf16]
    {
        assert_eq!(edges(&read(bytes).graph), "a-b b-c");
    }
}

#[test]
fn a_member_of_an_archive_can_be_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("all.zip");
    std::fs::write(&path, zip(&[("one.txt", "a b"), ("two.txt", "c d")])).unwrap();
    assert_eq!(
        edges(&Network::read(path.join("two.txt"), &NetworkOptions::default()).unwrap().graph),
        "c-d"
    );
    assert_says(
        &Network::read(&path, &NetworkOptions::default()).unwrap_err().to_string(),
        "\"one.txt\", \"two.txt\"; name one",
    );
}

#[test]
fn what_is_not_data_is_named() {
    let packed = gzip(&(0..5000).map(|node| format!("n{node} m{node}\n")).collect::<String>());
    assert_says(&refusal(&packed[..packed.len() / 2]), "cut short");
    assert_says(&refusal(&zip(&[("a", "a b")])[..40]), "cut short");
    assert_says(
        &refusal("\n<!DOCTYPE html>\n<html><body>404 Not Found</body></html>"),
        "HTML page",
    );
    assert_says(&refusal(""), "the file is empty");
    assert_says(&refusal("# only a comment\n"), "no rows");
    assert_says(&refusal(zip(&[("[Content_Types].xml", "")])), "spreadsheet");
    assert_says(&refusal(&b"a b\nc \xe9\n"[..]), "line 2 is not UTF-8");
    assert_says(&refusal(&b"\x00\x01\x02"[..]), "not text");
}

#[test]
fn the_checksum_is_the_files_sha256() {
    assert_eq!(
        read("abc").report.sha256,
        "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    );
}
