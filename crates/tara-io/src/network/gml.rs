//! GML (Himsolt, 1997): keys with values, which are numbers, strings or lists in brackets.

use tara_core::go_enrich::{LONGEST_LINE, Lines};

use super::numbered::{Element, Numbered};
use crate::Problem;
use crate::input::Text;

/// It counts brackets and does not recurse, so any depth of nesting is safe.
#[derive(Default)]
struct Parser {
    graph: Numbered,
    depth: usize,
    graphs: usize,
    in_graph: bool,
    key: Option<String>,
    /// The node or edge that is open: its kind, its line and its attributes.
    open: Option<(String, usize, Element)>,
}

pub(super) fn read(text: Text) -> Result<Numbered, Problem> {
    let (mut lines, mut parser) = (Lines::new(text.reader), Parser::default());
    let mut string: Option<String> = None;
    while let Some((number, mut rest)) = lines.next_line()? {
        while !rest.is_empty() {
            if let Some(mut text) = string.take() {
                let (inside, after) = rest
                    .split_once('"')
                    .map_or((rest, None), |(inside, after)| (inside, Some(after)));
                text.push_str(inside);
                match after {
                    Some(_) => parser
                        .word(&quick_xml::escape::unescape(&text).unwrap_or(text.as_str().into())),
                    None if text.len() > LONGEST_LINE => {
                        return Err(Problem::at(number, "a string is never closed"));
                    }
                    None => string = Some(text + " "),
                }
                rest = after.unwrap_or_default();
                continue;
            }
            rest = rest.trim_start();
            let length = rest
                .find(|letter: char| letter.is_whitespace() || "[]\"#".contains(letter))
                .unwrap_or(rest.len());
            let (token, after) = rest.split_at(length.max(1).min(rest.len()));
            rest = after;
            match token {
                "#" | "" => break,
                "\"" => string = Some(String::new()),
                "[" => parser.open_list(number)?,
                "]" => parser.close_list(number)?,
                word => parser.word(word),
            }
        }
    }
    parser.graph.is_left_open = parser.depth == 1;
    if parser.depth > 1 || parser.key.is_some() || string.is_some() {
        return Err(Problem::content(
            "the GML ends inside a list or a string; is the file cut short?",
        ));
    }
    Ok(parser.graph)
}

impl Parser {
    fn word(&mut self, word: &str) {
        let Some(key) = self.key.take() else {
            self.key = Some(word.to_ascii_lowercase());
            return;
        };
        let Some((_, _, element)) = self.open.as_mut().filter(|_| self.depth == 2) else { return };
        let attribute = match key.as_str() {
            "id" => &mut element.id,
            "name" => &mut element.label,
            "label" if element.label.is_none() => &mut element.label,
            "source" => &mut element.source,
            "target" => &mut element.target,
            "weight" => &mut element.weight,
            "value" if element.weight.is_none() && word.parse::<f64>().is_ok() => {
                &mut element.weight
            }
            _ => return,
        };
        *attribute = Some(word.to_owned());
    }

    fn open_list(&mut self, line: usize) -> Result<(), Problem> {
        let key =
            self.key.take().ok_or_else(|| Problem::at(line, "a list has no key before it"))?;
        match self.depth {
            0 => {
                self.in_graph = key == "graph";
                self.graphs += usize::from(self.in_graph);
            }
            1 if self.in_graph => self.open = Some((key, line, Element::default())),
            _ => {}
        }
        self.depth += 1;
        if self.graphs > 1 {
            Err(Problem::at(line, "a second graph starts; give one graph a file"))
        } else {
            Ok(())
        }
    }

    fn close_list(&mut self, line: usize) -> Result<(), Problem> {
        if self.key.is_some() || self.depth == 0 {
            return Err(Problem::at(line, "a bracket closes nothing, or a key has no value"));
        }
        self.depth -= 1;
        match self.open.take_if(|_| self.depth == 1) {
            Some((kind, line, node)) if kind == "node" => self.graph.add_node(line, node)?,
            Some((kind, line, edge)) if kind == "edge" => self.graph.add_edge(line, edge),
            _ => {}
        }
        Ok(())
    }
}
