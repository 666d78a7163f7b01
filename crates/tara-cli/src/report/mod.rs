//! `report.html`: one file that needs no network. maud escapes all of the users' text.

mod alignment;
mod charts;
mod evaluation;
mod predictions;
mod reproduction;
mod search;

pub use alignment::alignment;
pub use evaluation::evaluation;
use indicatif::HumanCount;
use maud::{DOCTYPE, Markup, PreEscaped, html};
pub use predictions::predictions;
pub use reproduction::reproduction;
use serde_json::Value;
use tara_io::FileReport;

/// The part of the report for one result.
pub struct Section {
    /// Empty for a section that has only findings.
    pub title: &'static str,
    /// What was found, in plain words. They open the report, and end the run.
    pub findings: Vec<String>,
    /// The same for programs, in `run.json`.
    pub figures: Value,
    pub body: Markup,
}

impl Section {
    pub fn finding(text: &str) -> Self {
        Self { title: "", findings: vec![text.to_owned()], figures: Value::Null, body: html! {} }
    }
}

fn count(number: usize) -> HumanCount {
    HumanCount(number as u64)
}

pub fn page(title: &str, files: &[FileReport], sections: &[Section]) -> Markup {
    let titled = || sections.iter().filter(|section| !section.title.is_empty()).enumerate();
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "tara: " (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                h1 { (title) }
                nav {
                    a href="#read" { "What was read" }
                    @for (number, section) in titled() { a href={ "#section" (number) } { (section.title) } }
                }
                h2 { "What was found" }
                ul.findings { @for finding in sections.iter().flat_map(|section| &section.findings) { li { (finding) } } }
                h2 #read { "What was read and joined" }
                (files_table(files))
                @for (number, section) in titled() {
                    h2 id={ "section" (number) } { (section.title) }
                    (section.body)
                }
                footer { "Made by tara " (env!("CARGO_PKG_VERSION")) ". Every setting and checksum is in run.json." }
                script { (PreEscaped(include_str!("search.js"))) }
            }
        }
    }
}

fn files_table(files: &[FileReport]) -> Markup {
    html! {
        .scroll { table.files {
            thead { tr { th { "File" } th { "Found" } th { "Left out, and notes" } } }
            tbody { @for file in files { tr {
                td { b { (file.role) } br; (file.path.file_name().unwrap_or_default().display()) " " span.quiet { "(" (file.format) ")" } }
                td { @for (what, number) in &file.found { div { (count(*number)) " " (what) } } }
                td {
                    @for (what, number) in &file.dropped { div { (count(*number)) " " (what) } }
                    @for note in &file.notes { div.quiet { (note) } }
                }
            } } }
        } }
    }
}
