use std::io::BufRead;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::{Annotation, Annotations, GoError, Lines, Record};

/// The names under which an annotation file lists a gene or protein.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gene {
    /// Its id: GAF's column 2.
    pub id: String,
    /// Its symbols: column 3.
    pub symbols: Vec<String>,
    /// Its other names: column 11, and the accession in column 17.
    pub synonyms: Vec<String>,
}

/// The contents of an annotation file. Genes are numbered in the order in which they first appear.
#[derive(Clone, Debug, Default)]
pub struct AnnotatedGenes {
    genes: Vec<Gene>,
    numbers: HashMap<String, u32>,
    rows: Vec<Annotation>,
    /// The names in the last row. Rows of one gene tend to follow each other, and repeat them.
    last_names: [String; 4],
}

impl AnnotatedGenes {
    /// Reads a GAF file, of version 1.0 to 2.2, whatever its taxa.
    pub fn read_gaf(reader: impl BufRead) -> Result<Self, GoError> {
        let (mut lines, mut genes) = (Lines::new(reader), Self::default());
        while let Some((number, line)) = lines.next_line()? {
            if !line.starts_with('!') && !line.trim().is_empty() {
                let columns: Vec<&str> = line.split('\t').collect();
                genes.push(
                    &Record::from_gaf(columns.len(), |at| columns[at])
                        .map_err(|problem| problem.at(number))?,
                );
            }
        }
        Ok(genes)
    }

    /// Adds one row.
    pub fn push(&mut self, record: &Record) {
        let names = [record.id, record.symbol, record.synonyms, record.product];
        let protein = match self.rows.last() {
            Some(last) if names == self.last_names.each_ref().map(String::as_str) => last.protein,
            _ => {
                self.last_names
                    .iter_mut()
                    .zip(names)
                    .for_each(|(last, name)| name.clone_into(last));
                self.note_names(record)
            }
        };
        let Record { term, evidence, aspect, negated, .. } = *record;
        self.rows.push(Annotation { protein, term, evidence, aspect, negated });
    }

    fn note_names(&mut self, record: &Record) -> u32 {
        let number = self.numbers.get(record.id).copied().unwrap_or_else(|| {
            self.genes.push(Gene { id: record.id.to_owned(), ..Gene::default() });
            *self.numbers.entry(record.id.to_owned()).or_insert(self.genes.len() as u32 - 1)
        });
        let gene = &mut self.genes[number as usize];
        let accession = record.product.split_once(':').map(|(_, accession)| accession);
        let add = |names: &mut Vec<String>, name: &str| {
            // A search of the latest few keeps a row with endless synonyms from taking endless time.
            if !name.is_empty() && !names.iter().rev().take(64).any(|known| known == name) {
                names.push(name.to_owned());
            }
        };
        add(&mut gene.symbols, record.symbol);
        record
            .synonyms
            .split('|')
            .chain(accession)
            .for_each(|name| add(&mut gene.synonyms, name.trim()));
        number
    }

    /// The genes, by number.
    pub fn genes(&self) -> &[Gene] {
        &self.genes
    }

    /// The rows, in the order of the file.
    pub fn rows(&self) -> &[Annotation] {
        &self.rows
    }

    /// The rows, with each gene's number as the protein.
    pub fn annotations(&self) -> Annotations {
        Annotations::sorted(self.genes.len(), self.rows.clone())
    }

    /// The gene with this id or else, by a search of all genes, the first with this symbol.
    pub fn find(&self, name: &str) -> Option<u32> {
        let by_symbol =
            || self.genes.iter().position(|gene| gene.symbols.iter().any(|symbol| symbol == name));
        self.numbers.get(name).copied().or_else(|| Some(by_symbol()? as u32))
    }
}
