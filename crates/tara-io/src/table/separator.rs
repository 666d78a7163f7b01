//! Finds what stands between the cells of a table.

use super::row::{Row, Separator, Splitter, number};

/// The separator that the first lines of a table use, or a tab if they have one cell each.
pub(super) fn choose(lines: &[&str]) -> Separator {
    // Titles are at the top and notes at the bottom, so the middle tells most.
    let body = if lines.len() > 12 { &lines[6..lines.len() - 3] } else { lines };
    let split_by = |separator: Separator| {
        let (mut splitter, mut rows) = (Splitter::new(separator), vec![Row::default(); body.len()]);
        body.iter().zip(&mut rows).for_each(|(line, row)| splitter.split(0, line, row));
        rows.retain(|row| row.filled() > 1);
        rows
    };
    let [tab, semicolon, comma, space, bar] = b"\t;, |".map(split_by);
    // In a file of mostly lone names, the few edges have to decide.
    let most = [&tab, &semicolon, &comma, &space].map(Vec::len).into_iter().max().unwrap_or(0);
    let is_common =
        |rows: &[Row]| !rows.is_empty() && (2 * rows.len() >= most || lines.len() <= 12);
    let first_cells = |rows: &[Row]| {
        rows.iter().map(|row| row.get(0).len()).sum::<usize>() as f64 / rows.len() as f64
    };
    let is_decimal_comma =
        space.iter().all(|row| row.cells().take(2).all(|cell| !cell.contains(',')))
            && 2 * space
                .iter()
                .filter(|row| row.cells().any(|cell| cell.contains(',') && number(cell).is_some()))
                .count()
                >= comma.len();
    // In a short file, a title's punctuation must not pass for the separator of the lines below.
    let ends_spaced = |separator: char| {
        lines.last().is_some_and(|line| line.trim().contains(' ') && !line.contains(separator))
    };
    let [by_semicolon, by_comma] = [(&semicolon, ';'), (&comma, ',')].map(|(rows, separator)| {
        is_common(rows) && !(2 * rows.len() < space.len() && ends_spaced(separator))
    });

    if is_common(&tab) {
        b'\t'
    } else if by_semicolon
        && !(by_comma
            && comma.len() >= semicolon.len()
            && first_cells(&comma) < first_cells(&semicolon))
    {
        b';'
    } else if by_comma && !is_decimal_comma {
        b','
    } else if bar.len() >= space.len().max(1)
        && bar.iter().all(|row| !row.get(0).contains(' ') || row.len() == bar[bar.len() - 1].len())
        && !bar.iter().any(is_fasta_id)
        && (space.len() < bar.len() || body.iter().all(|line| line.contains(" | ")))
    {
        b'|'
    } else if is_common(&space) {
        b' '
    } else {
        b'\t'
    }
}

fn is_fasta_id(row: &Row) -> bool {
    matches!(row.get(0), "sp" | "tr" | "gi" | "ref")
}
