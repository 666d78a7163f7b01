use serde::{Deserialize, Serialize};

use crate::{GoError, Hypergeometric, Ontology, TermId, TermSets};

/// How p-values are adjusted for the number of terms tested.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Correction {
    /// Controls the false discovery rate.
    #[default]
    BenjaminiHochberg,
    /// Controls the chance of any false discovery.
    Bonferroni,
}

/// One term's test.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EnrichedTerm {
    /// The term.
    pub term: TermId,
    /// Its p-value.
    pub p: f64,
    /// The same, adjusted among the terms of its aspect.
    pub adjusted_p: f64,
    /// The listed genes that have the term.
    pub list_count: usize,
    /// The listed genes.
    pub list_size: usize,
    /// The background genes that have the term.
    pub background_count: usize,
    /// The background genes.
    pub background_size: usize,
}

/// The settings of an enrichment test of a gene list. The crate's page has an example.
///
/// Every term of a background gene is tested, in time linear in the annotations.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Enrichment {
    background: Option<Vec<u32>>,
    correction: Correction,
    two_sided: bool,
}

impl Enrichment {
    /// A one-sided hypergeometric test against all genes, with Benjamini and Hochberg's correction.
    pub fn new() -> Self {
        Self::default()
    }

    /// The genes that the list was drawn from. Listed genes outside it are left out.
    pub fn background(self, genes: impl IntoIterator<Item = u32>) -> Self {
        Self { background: Some(genes.into_iter().collect()), ..self }
    }

    /// The correction for multiple testing.
    pub fn correction(self, correction: Correction) -> Self {
        Self { correction, ..self }
    }

    /// Uses Fisher's two-sided test, as goatools does, which also finds terms that the list lacks.
    pub fn two_sided(self) -> Self {
        Self { two_sided: true, ..self }
    }

    /// Tests each term, and returns the smallest p first. Propagate `terms` before, if it should be.
    pub fn test(
        &self,
        ontology: &Ontology,
        terms: &TermSets,
        list: &[u32],
    ) -> Result<Vec<EnrichedTerm>, GoError> {
        let members = |genes: &[u32]| {
            let mut is_member = vec![false; terms.protein_count()];
            for &gene in genes {
                GoError::check_protein(gene, is_member.len())?;
                is_member[gene as usize] = true;
            }
            Ok::<_, GoError>(is_member)
        };
        let everyone = || Ok(vec![true; terms.protein_count()]);
        let (in_background, is_listed) =
            (self.background.as_deref().map_or_else(everyone, members)?, members(list)?);
        let count = |genes: &[u32]| {
            let counted = genes.iter().filter(|&&gene| in_background[gene as usize]);
            counted.fold((0, 0), |(listed, all), &gene| {
                (listed + usize::from(is_listed[gene as usize]), all + 1)
            })
        };
        let (list_size, background_size) =
            count(&(0..terms.protein_count() as u32).collect::<Vec<_>>());

        let mut tests = Vec::new();
        for (term, genes) in terms.by_term() {
            let (list_count, background_count @ 1..) = count(&genes) else { continue };
            let chance = Hypergeometric::new(
                background_size as u64,
                background_count as u64,
                list_size as u64,
            )?;
            let p = if self.two_sided {
                chance.two_sided(list_count as u64)
            } else {
                chance.at_least(list_count as u64)
            };
            tests.push(EnrichedTerm {
                term,
                p,
                adjusted_p: p,
                list_count,
                list_size,
                background_count,
                background_size,
            });
        }
        tests.sort_by(|a, b| a.p.total_cmp(&b.p));
        let mut by_aspect: Vec<_> =
            tests.iter_mut().map(|test| (ontology.aspect(test.term), test)).collect();
        by_aspect.sort_by_key(|(aspect, _)| *aspect);
        for family in by_aspect.chunk_by_mut(|a, b| a.0 == b.0) {
            let (size, mut least) = (family.len() as f64, 1f64);
            for (rank, (_, test)) in family.iter_mut().enumerate().rev() {
                least = least.min(match self.correction {
                    Correction::BenjaminiHochberg => test.p * size / (rank + 1) as f64,
                    Correction::Bonferroni => test.p * size,
                });
                test.adjusted_p = least;
            }
        }
        Ok(tests)
    }
}
