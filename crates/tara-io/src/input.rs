//! From a path to text: archives, compression, decoding and the checksum.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use sha2::{Digest, Sha256};

use crate::report::examples;
use crate::{FileError, FileReport, Problem};

/// A file to read: plain, gzipped or zipped, in UTF-8 or in UTF-16 with a byte order mark.
///
/// One member of a zip archive is named as `archive.zip/member`. Any path converts into an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    path: PathBuf,
    bytes: Option<Vec<u8>>,
}

impl<P: AsRef<Path>> From<P> for Input {
    fn from(path: P) -> Self {
        Self { path: path.as_ref().to_owned(), bytes: None }
    }
}

/// The text of an input, with its start at hand for telling its format.
pub(crate) struct Text<'a> {
    pub start: String,
    pub reader: &'a mut dyn BufRead,
    /// The file's or the member's, in lower case, without `.gz`.
    pub extension: String,
}

impl Input {
    /// Contents that are already in memory. The name stands for them in messages.
    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: name.into(), bytes: Some(bytes.into()) }
    }

    /// The path, or the name of contents in memory.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file on disk: for a member of an archive, the archive.
    pub(crate) fn file(&self) -> &Path {
        self.path.ancestors().find(|path| path.is_file()).unwrap_or(&self.path)
    }

    /// Whether it can be read a second time, as a pipe cannot.
    pub(crate) fn is_repeatable(&self) -> bool {
        self.bytes.is_some() || self.file().is_file()
    }

    pub(crate) fn read<T>(
        &self,
        role: &str,
        parse: impl FnOnce(Text, &mut FileReport) -> Result<T, Problem>,
    ) -> Result<(T, FileReport), FileError> {
        let mut report =
            FileReport { role: role.to_owned(), path: self.path.clone(), ..FileReport::default() };
        let value = self
            .unpack(&mut report, parse)
            .map_err(|problem| FileError::new(&self.path, problem))?;
        Ok((value, report))
    }

    fn unpack<T>(
        &self,
        report: &mut FileReport,
        parse: impl FnOnce(Text, &mut FileReport) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let source: Box<dyn Read> = match &self.bytes {
            Some(bytes) => Box::new(&bytes[..]),
            None => Box::new(File::open(self.file())?),
        };
        let mut hashed = Hashed { source, hash: Sha256::new() };
        let (magic, mut whole) = peek(&mut hashed, 4)?;
        let value = match (&magic[..], &self.bytes) {
            (b"PK\x03\x04", Some(bytes)) => self.unzip(Cursor::new(bytes), report, parse)?,
            (b"PK\x03\x04", None) => self.unzip(File::open(self.file())?, report, parse)?,
            _ if self.file() != self.path => {
                return Err(Problem::content(format!(
                    "{} is not a zip archive",
                    self.file().display()
                )));
            }
            _ => decode(&mut whole, &self.path, report, parse)?,
        };
        io::copy(&mut { whole }, &mut io::sink())?;
        report.sha256 = hashed.hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        Ok(value)
    }

    fn unzip<T>(
        &self,
        file: impl Read + io::Seek,
        report: &mut FileReport,
        parse: impl FnOnce(Text, &mut FileReport) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let damaged = |error| {
            Problem::content(format!(
                "the zip archive is cut short or damaged ({error}); download it again"
            ))
        };
        let mut archive = zip::ZipArchive::new(file).map_err(damaged)?;
        let is_data = |name: &String| !name.ends_with('/') && !name.starts_with("__MACOSX");
        let members: Vec<String> = archive
            .file_names()
            .filter_map(|name| Some(name.ok()?.into_owned()))
            .filter(is_data)
            .collect();
        if members.iter().any(|name| name == "[Content_Types].xml" || name == "content.xml") {
            return Err(Problem::content(
                "this is a spreadsheet; save the sheet as CSV or as tab-separated text",
            ));
        }
        let named = self.path.strip_prefix(self.file()).unwrap_or(Path::new(""));
        let only = members.first().filter(|_| members.len() == 1 && named.as_os_str().is_empty());
        let Some(member) = only.or(members.iter().find(|&name| Path::new(name) == named)) else {
            let (count, some) = (members.len(), examples(members.iter().map(String::as_str)));
            return Err(Problem::content(format!(
                "the archive has {count} files, such as {some}; name one, as {}/NAME",
                self.file().display()
            )));
        };
        decode(
            &mut Unpacked(archive.by_name(member).map_err(damaged)?),
            Path::new(member),
            report,
            parse,
        )
    }
}

fn decode<T>(
    bytes: &mut dyn Read,
    name: &Path,
    report: &mut FileReport,
    parse: impl FnOnce(Text, &mut FileReport) -> Result<T, Problem>,
) -> Result<T, Problem> {
    let (magic, whole) = peek(bytes, 2)?;
    let plain: Box<dyn Read> = match magic[..] {
        [0x1f, 0x8b] => {
            Box::new(Unpacked(MultiGzDecoder::new(BufReader::with_capacity(1 << 16, whole))))
        }
        _ => Box::new(whole),
    };
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(plain);
    let (start, text) = peek(decoded, 4096)?;
    let is_empty = start.len() < 4096 && start.trim_ascii().is_empty();
    let start = String::from_utf8_lossy(&start).trim_start().to_ascii_lowercase();
    if is_empty {
        return Err(Problem::content("the file is empty"));
    } else if start.contains('\0') || start.starts_with("bzh91ay") {
        return Err(Problem::content(
            "this is not text; give UTF-8 text, plain, gzipped or zipped",
        ));
    } else if start.starts_with('<')
        && ["<!doctype html", "<html", "<head>", "<body", "<error>"]
            .iter()
            .any(|tag| start.contains(tag))
    {
        return Err(Problem::content(
            "this is an HTML page, probably a server's error message; download the data again",
        ));
    }
    let name = name.to_string_lossy().to_ascii_lowercase();
    let extension = name.trim_end_matches(".gz").rsplit('.').next().unwrap_or_default().to_owned();
    parse(Text { start, reader: &mut BufReader::with_capacity(1 << 16, text), extension }, report)
}

/// The first bytes, and a reader that still begins with them.
fn peek<R: Read>(mut reader: R, count: u64) -> io::Result<(Vec<u8>, impl Read)> {
    let mut start = Vec::new();
    reader.by_ref().take(count).read_to_end(&mut start)?;
    Ok((start.clone(), Cursor::new(start).chain(reader)))
}

struct Hashed<R> {
    source: R,
    hash: Sha256,
}

impl<R: Read> Read for Hashed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.hash.update(&buffer[..count]);
        Ok(count)
    }
}

/// Says what a decompressor's error means for the user.
struct Unpacked<R>(R);

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let explain = |error| {
            format!(
                "the compressed (gzip or zip) data is cut short or damaged ({error}); download it again"
            )
        };
        self.0.read(buffer).map_err(|error| io::Error::other(explain(error)))
    }
}
