use std::io::{self, BufRead};

/// The longest line that is read, in bytes. Real files stay under a thousandth of it.
pub const LONGEST_LINE: usize = 64 << 20;

/// Reads numbered lines of UTF-8 without copying each, and refuses an endless one.
///
/// A line ends in LF, CRLF or CR.
#[derive(Debug)]
pub struct Lines<R> {
    reader: R,
    text: String,
    position: usize,
    /// The start of a line whose end has not been read yet.
    unfinished: Vec<u8>,
    number: usize,
}

impl<R: BufRead> Lines<R> {
    /// Starts at line 1.
    pub fn new(reader: R) -> Self {
        Self { reader, text: String::new(), position: 0, unfinished: Vec::new(), number: 0 }
    }

    /// The next line without its ending, and its number.
    #[inline]
    pub fn next_line(&mut self) -> io::Result<Option<(usize, &str)>> {
        if self.position >= self.text.len() {
            self.refill()?;
            if self.text.is_empty() {
                return Ok(None);
            }
        }
        let rest = &self.text[self.position..];
        let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        self.position += end + if rest.as_bytes()[end..].starts_with(b"\r\n") { 2 } else { 1 };
        self.number += 1;
        Ok(Some((self.number, &rest[..end])))
    }

    /// Reads on until some lines are whole. A last CR waits, because an LF may follow it.
    fn refill(&mut self) -> io::Result<()> {
        let mut bytes = std::mem::take(&mut self.text).into_bytes();
        bytes.clear();
        bytes.append(&mut self.unfinished);
        loop {
            let (searched, chunk) = (bytes.len(), self.reader.fill_buf()?);
            let length = chunk.len().min(1 << 16);
            bytes.extend_from_slice(&chunk[..length]);
            self.reader.consume(length);
            let fresh = &bytes[searched..];
            if length == 0 {
                break;
            } else if let Some(end) =
                memchr::memrchr2(b'\n', b'\r', fresh.strip_suffix(b"\r").unwrap_or(fresh))
            {
                self.unfinished.extend(bytes.drain(searched + end + 1..));
                break;
            } else if bytes.len() > LONGEST_LINE {
                return Err(self.invalid(0, "is longer than 64 MB"));
            }
        }
        self.position = 0;
        self.text = String::from_utf8(bytes).map_err(|error| {
            let before = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            self.invalid(
                memchr::memchr_iter(b'\n', before).count(),
                "is not UTF-8 text; save the file as UTF-8",
            )
        })?;
        Ok(())
    }

    fn invalid(&self, lines_ahead: usize, problem: &str) -> io::Error {
        io::Error::new(
            io::ErrorKind::InvalidData,
            format!("line {} {problem}", self.number + lines_ahead + 1),
        )
    }
}
