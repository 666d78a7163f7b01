//! Hands a study to the context model.

use go_enrich::{Aspect, Filter, TermSets};
use tara_context::{Knowledge, Networks, latent_terms};
use tara_graph::Graph;

use crate::study::joined;
use crate::{Aligner, Method, Study, Supervision, TaraError};

impl Aligner<'_> {
    pub(crate) fn networks(&self) -> Result<Networks, TaraError> {
        let study = self.study;
        let vectors = self.rows(Method::TsNode2vec)?.unwrap_or_default();
        let interactions = Graph::from_edges(study.protein_count(), study.interactions())?;
        let networks = Networks::new(
            interactions,
            study.anchor_graph().clone(),
            study.protein_counts()[0],
            vectors.view(),
        )?;
        Ok(match self.rows(Method::Context)? {
            Some(features) => networks.with_features(features.view())?,
            None => networks,
        })
    }

    /// The direct terms of both species by any evidence that may vote.
    pub(crate) fn broad_terms(&self, study: &Study, aspect: Option<Aspect>) -> TermSets {
        let evidence = study.filter().evidence.clone().filter(|_| !self.uses_other_evidence);
        joined(&study.select(&Filter { aspect, evidence }))
    }

    /// `study` is this aligner's, with some annotations hidden.
    pub(crate) fn knowledge<'s>(&self, study: &'s Study, target: TermSets) -> Knowledge<'s> {
        let [broad, all] =
            [study.filter().aspect, None].map(|aspect| self.broad_terms(study, aspect));
        let others = (0..).zip(all.iter()).map(|(protein, terms)| {
            terms.iter().copied().filter(|&term| !broad.has(protein, term)).collect()
        });
        let other_aspects: TermSets = others.collect();
        let [broad, other_aspects] = [broad, other_aspects]
            .map(|sets| study.ontology().map(|ontology| sets.propagate(ontology)).unwrap_or(sets));
        Knowledge { target, broad, other_aspects, ontology: study.ontology() }
    }

    pub(crate) fn knowledge_of_pairs<'s>(&self, study: &'s Study) -> Knowledge<'s> {
        match &self.supervision {
            Supervision::Terms(relatedness) => {
                self.knowledge(study, joined(&relatedness.terms(study)))
            }
            Supervision::Pairs(pairs) => {
                Knowledge::new(latent_terms(pairs, study.protein_counts()))
            }
        }
    }
}
