//! A table that the browser searches. Its rows are data, and only those shown become elements.

use foldhash::HashMap;
use maud::{Markup, PreEscaped, html};
use serde_json::json;

/// More rows would make the page slow to open.
pub const MOST_ROWS: usize = 250_000;

pub struct SearchTable {
    numbers: HashMap<String, u32>,
    words: Vec<String>,
    cells: Vec<u32>,
    width: usize,
}

impl SearchTable {
    pub fn new(width: usize) -> Self {
        Self { numbers: HashMap::default(), words: Vec::new(), cells: Vec::new(), width }
    }

    /// A short row is filled with empty cells.
    pub fn push<'a>(&mut self, row: impl IntoIterator<Item = &'a str>) {
        for word in row.into_iter().chain(std::iter::repeat("")).take(self.width) {
            let number = self.numbers.get(word).copied().unwrap_or_else(|| {
                self.words.push(word.to_owned());
                *self.numbers.entry(word.to_owned()).or_insert(self.words.len() as u32 - 1)
            });
            self.cells.push(number);
        }
    }

    /// Cells past the last heading are shown under it.
    pub fn render(&self, headings: &[&str], searched: &[usize], prompt: &str) -> Markup {
        let data = json!({ "words": self.words, "cells": self.cells, "width": self.width, "searched": searched, "shown": headings.len() });
        html! {
            .search {
                // Without a `<`, no name can end the element.
                script type="application/json" { (PreEscaped(data.to_string().replace('<', "\\u003c"))) }
                input type="search" placeholder=(prompt) aria-label=(prompt);
                .status.quiet role="status" { "The search needs JavaScript." }
                .scroll { table { thead { tr { @for heading in headings { th { (heading) } } } } tbody {} } }
                button { "Show more" }
            }
        }
    }
}
