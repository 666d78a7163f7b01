//! The experiment of the paper's section 3.

mod cell;
mod results;

use std::collections::BTreeMap;

use go_enrich::{Filter, Transfer};
use serde::{Deserialize, Serialize};

use self::cell::{Cell, Run, Setting};
pub use self::results::{
    FirstSet, GroundTruthSize, Outcome, Overlap, Reproduction, Spread, Summary,
};
use crate::cache::Fingerprint;
use crate::truth::{GroundTruth, sorted_set};
use crate::{
    Aligner, FEWEST_RELATED, Method, Pair, Rarity, Relatedness, Supervision, TaraError, primalign,
};

const STAGE: &str = "fitting classifiers";

/// What to run. The default is all of the paper's section 3, with the controls.
///
/// Its test pairs are drawn from the labels and half of them are related, so its precision says
/// little about new proteins: compare it with the coins', and use [`Aligner::evaluate`] for those.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Experiment {
    /// Any but `context`.
    pub methods: Vec<Method>,
    /// The ground truths. One with under [`FEWEST_RELATED`] related pairs is skipped.
    pub ground_truths: Vec<Relatedness>,
    /// The percentages of a balanced set to train on.
    pub training: Vec<u8>,
    /// Those among them whose alignments also predict functions: by default 10, 50 and 90. Change
    /// it with `training`.
    pub function_training: Vec<u8>,
    /// The samples of unrelated pairs.
    pub balanced_sets: usize,
    /// The splits of each, for each percentage.
    pub splits: usize,
    /// Keeps this many anchors for `primalign`, and not those that score 0.75 or more.
    pub primalign_pairs: Option<usize>,
}

impl Default for Experiment {
    fn default() -> Self {
        let rarities = [Rarity::All, Rarity::AtMost(50), Rarity::AtMost(25)];
        Self {
            methods: Method::all().filter(|&method| method != Method::Context).collect(),
            ground_truths: (1..=3)
                .flat_map(|k| rarities.map(|rarity| Relatedness { k, rarity }))
                .collect(),
            training: (10..=90).step_by(10).collect(),
            function_training: vec![10, 50, 90],
            balanced_sets: 10,
            splits: 10,
            primalign_pairs: None,
        }
    }
}

impl Experiment {
    /// Fails if a setting is out of range. Running it does this first.
    pub fn check(&self) -> Result<(), TaraError> {
        if self.methods.contains(&Method::Context) {
            return Err(TaraError::WrongMethod(
                Method::Context,
                "reproduce the paper, whose test pairs share proteins with its training pairs; evaluate it",
            ));
        }
        TaraError::require(
            self.training.iter().all(|percent| (1..100).contains(percent)),
            "a training percentage must be from 1 to 99",
        )?;
        TaraError::require(
            self.ground_truths.iter().all(|truth| truth.k > 0),
            "k must be 1 or more",
        )?;
        let counts = [
            self.balanced_sets,
            self.splits,
            self.training.len(),
            self.methods.len(),
            self.ground_truths.len(),
        ];
        TaraError::require(
            counts.iter().all(|count| (1..=1000).contains(count)),
            "an experiment needs from 1 to 1000 balanced sets, splits, percentages, methods and ground truths",
        )
    }
}

impl Aligner<'_> {
    /// Runs the paper's experiment. With a cache, each finished balanced set is kept.
    pub fn reproduce(&self, experiment: &Experiment) -> Result<Reproduction, TaraError> {
        experiment.check()?;
        let experiment = &Experiment {
            methods: sorted_set(experiment.methods.clone()),
            training: sorted_set(experiment.training.clone()),
            ..experiment.clone()
        };
        experiment.methods.iter().try_for_each(|&method| self.check_anchors(method))?;
        let mut result = Reproduction::default();
        for &relatedness in &experiment.ground_truths {
            if result.ground_truths.iter().all(|truth| truth.relatedness != relatedness) {
                result.ground_truths.push(GroundTruthSize {
                    relatedness,
                    related_pairs: relatedness.pairs(self.study).len(),
                });
            }
        }
        let viable: Vec<GroundTruthSize> =
            result.ground_truths.iter().copied().filter(GroundTruthSize::is_large_enough).collect();
        if viable.is_empty() {
            let found =
                result.ground_truths.iter().map(|truth| truth.related_pairs).max().unwrap_or(0);
            return Err(TaraError::TooFewRelated { found, needed: FEWEST_RELATED });
        }

        let (runs, mut features) = (Run::needed_for(&experiment.methods), BTreeMap::new());
        for &method in runs.iter().filter_map(Run::classifier) {
            features.insert(method, self.pair_features(method)?);
        }
        let (fingerprint, fixed) =
            (self.fingerprint(experiment, features.keys())?, self.fixed_alignments(experiment));

        // A fit also takes some time that does not grow with its pairs.
        let cost = |truth: &GroundTruthSize| (truth.related_pairs + 10_000) as f64;
        let (total, mut done) =
            (viable.iter().map(cost).sum::<f64>() * experiment.balanced_sets as f64, 0.0);
        for size @ GroundTruthSize { relatedness, .. } in viable {
            let truth = GroundTruth::new(
                self.study,
                &Supervision::Terms(relatedness),
                self.admits_unannotated,
            )?;
            let transfer = Transfer::new(relatedness.terms(self.study).each_ref(), relatedness.k);
            let setting = Setting {
                aligner: self,
                experiment,
                relatedness,
                truth,
                transfer,
                runs: &runs,
                features: &features,
                fixed: &fixed,
            };
            for set in 0..experiment.balanced_sets {
                self.report(STAGE, done / total)?;
                let key =
                    fingerprint.clone().with_text(&format!("{relatedness:?} {set}")).key("cell");
                let cell = self.load_or_run(&key, || setting.run(set))?;
                result.outcomes.extend(cell.outcomes);
                result.first_set.extend(cell.first_set);
                result.overlaps.extend(cell.overlaps);
                done += cost(&size);
            }
        }
        self.report(STAGE, 1.0)?;
        Ok(result)
    }

    /// The alignments that no training changes.
    fn fixed_alignments(&self, experiment: &Experiment) -> Vec<(Method, Vec<Pair>)> {
        let alignment = |&method: &Method| match method {
            Method::Sequence => Some((
                method,
                self.study.anchors().map(|anchor| (anchor.left, anchor.right)).collect(),
            )),
            Method::PrimAlign => {
                let mut scored: Vec<_> = primalign::scores(self.study)
                    .into_iter()
                    .map(|pair| ((pair.left, pair.right), pair.score))
                    .collect();
                let kept = experiment.primalign_pairs.unwrap_or_else(|| {
                    scored.iter().filter(|pair| pair.1 >= primalign::THRESHOLD).count()
                });
                tara_context::keep_best(&mut scored, kept);
                Some((method, sorted_set(scored.into_iter().map(|(pair, _)| pair).collect())))
            }
            _ => None,
        };
        experiment.methods.iter().filter_map(alignment).collect()
    }

    /// Covers all that a cell depends on, but for its ground truth and the number of its set.
    fn fingerprint<'m>(
        &self,
        experiment: &Experiment,
        classifiers: impl Iterator<Item = &'m Method>,
    ) -> Result<Fingerprint, TaraError> {
        let per_cell =
            Experiment { ground_truths: Vec::new(), balanced_sets: 0, ..experiment.clone() };
        let settings = format!(
            "{:?}",
            (per_cell, self.seed, self.admits_unannotated, self.operator, &self.learner.1)
        );
        let mut fingerprint = Fingerprint::of_networks(self.study).with_text(&settings);
        for sets in self.study.terms().iter().chain(&self.study.select(&Filter::everything())) {
            fingerprint = fingerprint.with_numbers(sets.iter().flat_map(|terms| {
                [terms.len() as u32].into_iter().chain(terms.iter().map(|term| term.0))
            }));
        }
        for &method in classifiers {
            fingerprint = fingerprint.with_numbers(
                self.rows(method)?.unwrap_or_default().iter().map(|value| value.to_bits()),
            );
        }
        Ok(fingerprint)
    }

    fn load_or_run(
        &self,
        key: &str,
        run: impl FnOnce() -> Result<Cell, TaraError>,
    ) -> Result<Cell, TaraError> {
        let Some(cache) = self.cache else { return run() };
        if let Some(cell) = cache.get(key).and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
            return Ok(cell);
        }
        let cell = run()?;
        serde_json::to_vec(&cell)
            .map_err(Into::into)
            .and_then(|bytes| cache.put(key, &bytes))
            .map_err(TaraError::Cache)?;
        Ok(cell)
    }
}
