//! The parts of OBO 1.2 and 1.4 that GO's structure needs.

use std::io::BufRead;

use crate::ontology::Term;
use crate::{GoError, Lines, Ontology, TermId};

/// A `[Term]` stanza so far.
#[derive(Default)]
struct Stanza {
    id: Option<TermId>,
    /// Its id belongs to another ontology.
    is_foreign: bool,
    term: Term,
}

impl Ontology {
    /// Reads `go-basic.obo` or `go.obo`, in time linear in its size.
    ///
    /// Fails on a parent that is not defined, which is how a cut file shows, and on a cycle.
    pub fn read_obo(reader: impl BufRead) -> Result<Self, GoError> {
        let (mut lines, mut terms) = (Lines::new(reader), Vec::new());
        let mut stanza: Option<Stanza> = None;
        let mut finish = |stanza: Option<Stanza>| {
            terms.extend(stanza.and_then(|found| Some((found.id?, found.term))))
        };
        while let Some((number, line)) = lines.next_line()? {
            let line = line.trim_ascii_start();
            if line.starts_with('[') {
                finish(std::mem::replace(
                    &mut stanza,
                    line.starts_with("[Term]").then(Stanza::default),
                ));
            } else if let Some(stanza) = stanza.as_mut().filter(|stanza| !stanza.is_foreign) {
                stanza.read(line).map_err(|problem| problem.at(number))?;
            }
        }
        finish(stanza);
        Self::from_terms(terms)
    }
}

impl Stanza {
    fn read(&mut self, line: &str) -> Result<(), GoError> {
        // Most of the file is definitions, synonyms and references, which one byte rules out.
        if !matches!(line.as_bytes().first(), Some(b'i' | b'n' | b'a' | b'r')) {
            return Ok(());
        }
        let Some((tag, value)) = line.split_once(':') else { return Ok(()) };
        let (term, mut words) = (&mut self.term, value.split_ascii_whitespace());
        let first = words.next().unwrap_or_default();
        match tag {
            "id" => {
                self.id = go_id(first)?;
                self.is_foreign = self.id.is_none();
            }
            "name" => term.name = unescape(value.trim_ascii()),
            "namespace" => term.aspect = first.parse().ok(),
            "alt_id" => term.alternative_ids.extend(go_id(first)?),
            "is_a" => term.parents.extend(go_id(first)?),
            "relationship" if matches!(first, "part_of" | "BFO:0000050") => {
                term.parents.extend(go_id(words.next().unwrap_or_default())?);
            }
            "is_obsolete" => term.is_obsolete = first == "true",
            "replaced_by" => term.replaced_by = term.replaced_by.or(go_id(first)?),
            _ => {}
        }
        Ok(())
    }
}

/// Ids of other ontologies are passed over.
fn go_id(word: &str) -> Result<Option<TermId>, GoError> {
    let is_foreign =
        word.split_once(':').is_some_and(|(prefix, _)| !prefix.eq_ignore_ascii_case("GO"));
    (!is_foreign).then(|| word.parse()).transpose()
}

/// Also drops a trailing comment.
fn unescape(value: &str) -> String {
    if memchr::memchr2(b'\\', b'!', value.as_bytes()).is_none() {
        return value.to_owned();
    }
    let (mut text, mut letters) = (String::new(), value.chars());
    while let Some(letter) = letters.next().filter(|&letter| letter != '!') {
        text.extend(match letter {
            '\\' => letters
                .next()
                .map(|escaped| if matches!(escaped, 'n' | 't' | 'W') { ' ' } else { escaped }),
            _ => Some(letter),
        });
    }
    text.trim_end().to_owned()
}
