use std::collections::BTreeMap;

use go_enrich::{Ontology, TermId, TermSets};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tara_context::{Kind, TermModel, TermScores, Witness, keep_best};

use crate::alignment::{Partners, SCORING};
use crate::scorer::Scorer;
use crate::study::joined;
use crate::{Aligner, Method, Side, Study, TaraError};

const PARTNERS: usize = 50;
const LOWEST_SCORE: f32 = 0.1;
const MOST_SUPPORT: usize = 3;

/// A protein that has a predicted term, and so speaks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Support {
    /// Its species.
    pub side: Side,
    /// The protein.
    pub protein: u32,
    /// How it is tied to the protein of the prediction.
    pub kind: Kind,
    /// Whether it has the term only by evidence outside the study's codes.
    pub by_other_evidence: bool,
}

/// A term that a protein does not have yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    /// The protein's species.
    pub side: Side,
    /// The protein.
    pub protein: u32,
    /// The term.
    pub term: TermId,
    /// From 0.1 to 1, in thousandths. See [`Predictions::is_calibrated`].
    pub score: f32,
    /// How specific the term is: −log₂ of the share of annotated proteins that have it.
    pub information: f32,
    /// Whether the protein has other terms of the chosen aspect and evidence.
    pub was_annotated: bool,
    /// Up to three proteins behind it. With none, the score rests on how common the term is.
    pub support: Vec<Support>,
}

/// New terms for the proteins of both species.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Predictions {
    /// By species and protein, then the best first.
    pub rows: Vec<Prediction>,
    /// For each species, whether a score is the probability that an unannotated protein turns out to
    /// have the term. That takes the context model, and annotations of that species to learn from.
    pub is_calibrated: [bool; 2],
}

/// Scores of terms, from the context model or from a vote.
pub(crate) enum TermScorer<'a> {
    Context(Box<TermModel<'a>>),
    /// For each protein of both species, the weights of its voters.
    Vote(Vec<Partners>, Kind),
}

impl TermScorer<'_> {
    pub fn scores(&self, known: &TermSets, proteins: &[u32]) -> Result<Vec<TermScores>, TaraError> {
        Ok(match self {
            Self::Context(model) => model.scores(proteins)?,
            Self::Vote(voters, _) => {
                proteins.par_iter().map(|&protein| vote(known, &voters[protein as usize])).collect()
            }
        })
    }

    fn witnesses(&self, protein: u32) -> Vec<Witness> {
        match self {
            Self::Context(model) => model.witnesses(protein),
            Self::Vote(voters, kind) => voters[protein as usize]
                .iter()
                .map(|&(protein, _)| Witness { protein, kind: *kind })
                .collect(),
        }
    }
}

/// For each term, the weighted share of the annotated voters that have it.
pub(crate) fn vote(known: &TermSets, voters: &[(u32, f32)]) -> TermScores {
    let (mut sums, mut total) = (BTreeMap::new(), 0.0);
    for &(voter, weight) in
        voters.iter().filter(|&&(voter, weight)| weight > 0.0 && !known.of(voter).is_empty())
    {
        total += weight;
        known.of(voter).iter().for_each(|&term| *sums.entry(term).or_insert(0.0) += weight);
    }
    sums.into_iter().map(|(term, sum)| (term, sum / total)).collect()
}

/// The propagated terms of the proteins of both species.
pub(crate) fn known_terms(study: &Study) -> Result<(TermSets, &Ontology), TaraError> {
    let ontology = study.ontology().ok_or(TaraError::NoOntology)?;
    Ok((joined(&study.terms()).propagate(ontology), ontology))
}

impl Aligner<'_> {
    /// Predicts new terms for every protein. Methods other than `context` take the vote of each
    /// protein's 50 best annotated partners.
    ///
    /// It leaves out terms that the protein has, terms at or below one that it is known not to have,
    /// terms that score no higher than a descendant, and scores under 0.1.
    pub fn predict(&self, method: Method) -> Result<Predictions, TaraError> {
        let all =
            Side::BOTH.map(|side| self.study.species(side).network().nodes().collect::<Vec<u32>>());
        self.predict_for(method, [&all[0], &all[1]])
    }

    /// The same for some proteins of each species.
    pub fn predict_for(
        &self,
        method: Method,
        proteins: [&[u32]; 2],
    ) -> Result<Predictions, TaraError> {
        let study = self.study;
        let mut numbers = Vec::new();
        for side in Side::BOTH {
            let (listed, count) = (proteins[side as usize], study.species(side).protein_count());
            TaraError::require(
                listed.iter().all(|&protein| (protein as usize) < count),
                "a listed protein is not in the study",
            )?;
            numbers.extend(listed.iter().map(|&protein| study.number(side, protein)));
        }
        let numbers = crate::truth::sorted_set(numbers);
        let ((known, ontology), mut networks) = (known_terms(study)?, None);
        let scorer =
            self.term_scorer(study, method, &known, &mut networks, "learning functions")?;
        let writer = RowWriter::new(self, ontology, &known, method);

        let mut rows = Vec::new();
        for (index, block) in numbers.chunks(1024).enumerate() {
            self.report("predicting", (index * 1024) as f64 / numbers.len() as f64)?;
            let scored = block.par_iter().zip(scorer.scores(&known, block)?);
            rows.par_extend(scored.flat_map_iter(|(&protein, scores)| {
                writer.rows(protein, scores, &scorer.witnesses(protein))
            }));
        }
        self.report("predicting", 1.0)?;
        let is_calibrated = [0, 1].map(
            |species| matches!(&scorer, TermScorer::Context(model) if model.is_calibrated(species)),
        );
        Ok(Predictions { rows, is_calibrated })
    }

    /// `study` is this aligner's with some annotations hidden, and `known` is its terms.
    pub(crate) fn term_scorer<'n>(
        &self,
        study: &Study,
        method: Method,
        known: &TermSets,
        networks: &'n mut Option<tara_context::Networks>,
        stage: &str,
    ) -> Result<TermScorer<'n>, TaraError> {
        if method != Method::Context {
            let kind = if matches!(method, Method::Sequence | Method::PrimAlign) {
                Kind::Anchor
            } else {
                Kind::Partner
            };
            return self.partners_vote(
                &self.scorer(study, method, networks, stage)?,
                known,
                kind,
                SCORING,
            );
        }
        let (networks, knowledge) =
            (networks.insert(self.networks()?), self.knowledge(study, known.clone()));
        Ok(TermScorer::Context(Box::new(TermModel::fit(
            networks,
            &knowledge,
            self.voters,
            self.seed,
            &self.stage(stage),
        )?)))
    }

    pub(crate) fn partners_vote(
        &self,
        scorer: &Scorer,
        known: &TermSets,
        kind: Kind,
        stage: &str,
    ) -> Result<TermScorer<'static>, TaraError> {
        let is_annotated = |side, protein| !known.of(self.study.number(side, protein)).is_empty();
        let [mut voters, of_right] = self.best_partners(scorer, PARTNERS, is_annotated, stage)?;
        voters
            .iter_mut()
            .flatten()
            .for_each(|(partner, _)| *partner = self.study.number(Side::Right, *partner));
        voters.extend(of_right);
        Ok(TermScorer::Vote(voters, kind))
    }
}

/// Turns a protein's scores into its predictions.
struct RowWriter<'a> {
    study: &'a Study,
    ontology: &'a Ontology,
    known: &'a TermSets,
    /// What witnesses have by any evidence that may vote.
    broad: TermSets,
    negated: TermSets,
    information: BTreeMap<TermId, f32>,
}

impl<'a> RowWriter<'a> {
    fn new(
        aligner: &'a Aligner,
        ontology: &'a Ontology,
        known: &'a TermSets,
        method: Method,
    ) -> Self {
        let (study, annotated) = (aligner.study, known.annotated().count() as f32);
        Self {
            study,
            ontology,
            known,
            broad: if method == Method::Context {
                aligner.broad_terms(study, study.filter().aspect).propagate(ontology)
            } else {
                TermSets::default()
            },
            negated: joined(&Side::BOTH.map(|side| study.species(side).annotations().negated())),
            information: known
                .by_term()
                .into_iter()
                .map(|(term, carriers)| (term, (annotated / carriers.len() as f32).log2()))
                .collect(),
        }
    }

    fn rows(&self, number: u32, mut scores: TermScores, witnesses: &[Witness]) -> Vec<Prediction> {
        let is_ruled_out = |term| {
            !self.negated.of(number).is_empty()
                && self
                    .ontology
                    .ancestors(term)
                    .iter()
                    .any(|&ancestor| self.negated.has(number, ancestor))
        };
        // Rounding comes first, so that the rules hold for the scores as they are written.
        scores.iter_mut().for_each(|(_, score)| *score = (*score * 1000.0).round() / 1000.0);
        scores.retain(|&(term, score)| {
            score >= LOWEST_SCORE && !self.known.has(number, term) && !is_ruled_out(term)
        });
        self.ontology.prune_scores(&mut scores);
        keep_best(&mut scores, usize::MAX);

        let (side, protein) = self.study.locate(number);
        let was_annotated = !self.known.of(number).is_empty();
        let row = |(term, score)| {
            let support =
                |witness: &Witness| {
                    let by_other_evidence = !self.known.has(witness.protein, term);
                    let (side, protein) = self.study.locate(witness.protein);
                    (!by_other_evidence || self.broad.has(witness.protein, term))
                        .then_some(Support { side, protein, kind: witness.kind, by_other_evidence })
                };
            let support = witnesses.iter().filter_map(support).take(MOST_SUPPORT).collect();
            Prediction {
                side,
                protein,
                term,
                score,
                information: self.information[&term],
                was_annotated,
                support,
            }
        };
        scores.into_iter().map(row).collect()
    }
}
