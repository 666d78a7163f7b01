//! The one reader of tables. It settles the separator, the title and the header of every format.

mod header;
mod row;
mod separator;

use std::io::BufRead;

pub(crate) use header::plain;
pub(crate) use row::{Row, number};
use row::{Splitter, is_padding};
use tara_core::go_enrich::Lines;

use crate::input::Text;
use crate::{FileReport, Problem};

const SAMPLE_LINES: usize = 200;
const SAMPLE_BYTES: usize = 1 << 20;
/// The most rows of title and header.
const TOP_ROWS: usize = 8;

pub(crate) struct Table<'a> {
    lines: Lines<&'a mut dyn BufRead>,
    splitter: Splitter,
    /// The first rows, which are read ahead to tell the format.
    sample: Vec<Row>,
    header: Option<Row>,
    /// The comments above the first row, without their marks.
    pub comments: Vec<String>,
    /// The empty columns at the left.
    indent: usize,
}

fn comment(line: &str) -> Option<&str> {
    let line = line.trim_start_matches(|letter| is_padding(letter) || letter == '"');
    line.strip_prefix(['#', '!', '%'])
        .or(line.strip_prefix("//"))
        .or(line.strip_prefix("```"))
        .filter(|_| !line.starts_with("#N/A"))
}

impl<'a> Table<'a> {
    pub fn new(text: Text<'a>) -> Result<Self, Problem> {
        let (mut lines, mut comments, mut ahead, mut bytes) =
            (Lines::new(text.reader), Vec::new(), Vec::new(), 0);
        while ahead.len() < SAMPLE_LINES
            && bytes < SAMPLE_BYTES
            && let Some((number, line)) = lines.next_line()?
        {
            if let Some(comment) = comment(line) {
                comments.drain(..comments.len().saturating_sub(TOP_ROWS));
                comments.extend(ahead.is_empty().then(|| comment.trim_start().to_owned()));
            } else if line
                .contains(|letter| !is_padding(letter) && !matches!(letter, ',' | ';' | '"'))
            {
                bytes += line.len();
                ahead.push((number, line.to_owned()));
            }
        }
        let mut splitter = Splitter::new(separator::choose(
            &ahead.iter().map(|(_, line)| line.as_str()).collect::<Vec<_>>(),
        ));
        let mut sample = vec![Row::default(); ahead.len()];
        ahead
            .iter()
            .zip(&mut sample)
            .for_each(|((number, line), row)| splitter.split(*number, line, row));
        sample.retain(|row| row.len() > 0);
        if sample.is_empty() {
            return Err(Problem::content("the file has no rows of data"));
        }
        let indents = sample
            .iter()
            .filter(|row| row.filled() > 1)
            .filter_map(|row| row.cells().position(|cell| !cell.is_empty()));
        let indent = if sample.len() > 1 { indents.min().unwrap_or(0) } else { 0 };
        let mut table = Self { lines, splitter, sample, header: None, comments, indent };
        table.sample.iter_mut().for_each(|row| unindent(row, indent));
        Ok(table)
    }

    /// The first rows, less the title and the header once those are settled.
    pub fn sample(&self) -> &[Row] {
        &self.sample
    }

    /// The commonest number of cells in a row of more than one.
    pub fn width(&self) -> usize {
        let widths: Vec<usize> =
            self.sample.iter().map(Row::len).filter(|&width| width > 1).collect();
        widths
            .iter()
            .copied()
            .max_by_key(|&width| widths.iter().filter(|&&other| other == width).count())
            .unwrap_or(1)
    }

    /// The share of the sample that passes a test.
    pub fn share(&self, test: impl Fn(&Row) -> bool) -> f64 {
        self.sample.iter().filter(|row| test(row)).count() as f64 / self.sample.len().max(1) as f64
    }

    /// For a format whose rows can be told at sight: those above the first are title and header.
    pub fn start_at(&mut self, is_data: impl Fn(&Row) -> bool, report: &mut FileReport) {
        let first = self.sample.iter().take(TOP_ROWS).position(is_data).unwrap_or(0);
        self.cut_top(first, true, report);
    }

    /// For a table whose first `ids` columns could hold any text.
    pub fn settle_top(&mut self, ids: usize, report: &mut FileReport) {
        let (rows, width) = (&self.sample, self.width());
        let is_header = |at: usize| {
            rows[at].len() + 1 >= width && header::is_header(&rows[at], &rows[at + 1..], ids)
        };
        let is_title = |at: usize| {
            (rows[at].len() != width || rows[at].filled() == 1)
                && width > 1
                && header::is_title(&rows[at], &rows[at + 1..])
        };
        // Nothing above a header is data, so a header is looked for only below rows that stand alone.
        let stands_alone = |at: usize| is_title(at) || is_header(at) || rows[at].len() != width;
        let top = (0..TOP_ROWS.min(rows.len())).take_while(|&at| stands_alone(at)).count();
        match (0..TOP_ROWS.min(rows.len()).min(top + 2)).rev().find(|&at| {
            is_header(at) && (at <= top || at == 1 && header::is_title(&rows[0], &rows[1..]))
        }) {
            Some(header) => self.cut_top(header + 1, true, report),
            None => self.cut_top((0..top).take_while(|&at| is_title(at)).count(), false, report),
        }
    }

    fn cut_top(&mut self, count: usize, ends_in_header: bool, report: &mut FileReport) {
        let mut top: Vec<Row> = self.sample.drain(..count).collect();
        self.header = top.pop_if(|row| {
            ends_in_header && (row.filled() > 1 || self.sample.iter().all(|row| row.len() == 1))
        });
        for (row, kind) in top
            .iter()
            .map(|row| (row, "title"))
            .chain(self.header.iter().map(|row| (row, "header")))
        {
            report.note(format!("line {} was read as a {kind}: {}", row.line, row.quoted()));
        }
        let width = self.width();
        match (&mut self.header, self.comments.last()) {
            // R leaves its column of row numbers without a name.
            (Some(header), _)
                if header.len() + 1 == width
                    && self.sample.iter().all(|row| {
                        row.get(0).parse::<u32>().is_ok() && number(row.get(1)).is_none()
                    }) =>
            {
                header.insert_empty_column()
            }
            (None, Some(comment)) => {
                let mut row = Row::default();
                self.splitter.split(0, comment, &mut row);
                self.header = Some(row).filter(|row| row.len() >= width);
            }
            _ => {}
        }
    }

    /// The header's names, made [`plain`]. A comment just above the rows counts as a header.
    pub fn names(&self) -> Vec<String> {
        // Between spaces, names of several words cannot be told apart.
        let fits = |header: &&Row| {
            !self.splitter.is_spaced() || self.sample.iter().any(|row| row.len() >= header.len())
        };
        self.header.iter().filter(fits).flat_map(Row::cells).map(plain).collect()
    }

    /// The first column that has one of these plain names.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        self.names().iter().position(|name| names.contains(&name.as_str()))
    }

    /// The first column of data: the second, if the first holds a program's row numbers.
    pub fn first_column(&self) -> usize {
        let counts_up = self
            .sample
            .windows(2)
            .all(|rows| rows[0].get(0).parse::<u64>().is_ok() && rows[0].get(0) != rows[1].get(0));
        usize::from(
            self.column(&["", "index", "row", "no", "unnamed0", "edge", "edgeid", "id"]) == Some(0)
                && counts_up
                && self.width() > 2,
        )
    }

    /// Visits each row of data. Blank rows, comments and repeats of the header are passed over.
    pub fn for_each(
        mut self,
        mut visit: impl FnMut(&Row) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let mut visit = |row: &Row| match &self.header {
            _ if row.has_open_quote => {
                Err(row.problem("a quotation mark is never closed; a cell cannot span lines"))
            }
            Some(header) if header.line > 0 && header.cells().eq(row.cells()) => Ok(()),
            _ if row.len() == 0 => Ok(()),
            _ => visit(row),
        };
        self.sample.iter().try_for_each(&mut visit)?;
        let mut row = Row::default();
        while let Some((number, line)) = self.lines.next_line()? {
            if comment(line).is_none() {
                self.splitter.split(number, line, &mut row);
                unindent(&mut row, self.indent);
                visit(&row)?;
            }
        }
        Ok(())
    }
}

#[inline]
fn unindent(row: &mut Row, indent: usize) {
    if indent > 0 {
        row.drop_columns(row.cells().take(indent).take_while(|cell| cell.is_empty()).count());
    }
}
