use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use heteropath::Metapath2Vec;
use ndarray::{Array2, Axis};
use pairclass::{Learner, Logistic, Operator, PairFeatures};
use tara_context::Voters;
use walk_embed::{Node2Vec, SkipGram};

use crate::cache::Fingerprint;
use crate::{
    Cache, IntegratedOrbits, Method, NodeFeatures, Orbits, Relatedness, Study, Supervision,
    TaraError, paper_metapaths,
};

/// A callback that gets the name of a stage and the share of it that is done, from any thread. A
/// `Break` ends the work with an error.
pub type Progress<'a> = &'a (dyn Fn(&str, f64) -> ControlFlow<()> + Sync);

/// Runs methods on a study: [`align`](Self::align), [`predict`](Self::predict),
/// [`evaluate`](Self::evaluate) and [`reproduce`](Self::reproduce).
///
/// Features are computed when they are first needed, and only once. The work runs on the current
/// rayon pool, and one seed gives the same results at any thread count.
pub struct Aligner<'a> {
    pub(crate) study: &'a Study,
    pub(crate) seed: u64,
    pub(crate) supervision: Supervision,
    pub(crate) admits_unannotated: bool,
    pub(crate) voters: Voters,
    pub(crate) uses_other_evidence: bool,
    pub(crate) operator: Option<Operator>,
    /// With the name that stands for it in cache keys.
    pub(crate) learner: (Box<dyn Learner + 'a>, Option<String>),
    pub(crate) cache: Option<&'a dyn Cache>,
    progress: Progress<'a>,
    sources: BTreeMap<Method, Box<dyn NodeFeatures + 'a>>,
    computed: BTreeMap<Method, OnceLock<Arc<Array2<f32>>>>,
}

impl<'a> Aligner<'a> {
    /// The paper's settings, with seed 0.
    pub fn new(study: &'a Study) -> Self {
        Self {
            study,
            seed: 0,
            supervision: Supervision::Terms(Relatedness::default()),
            admits_unannotated: false,
            voters: Voters::default(),
            uses_other_evidence: true,
            operator: None,
            learner: (Box::new(Logistic::new()), None),
            cache: None,
            progress: &|_, _| ControlFlow::Continue(()),
            sources: BTreeMap::new(),
            computed: Method::all().map(|method| (method, OnceLock::new())).collect(),
        }
    }

    /// The seed of all sampling, walks and training.
    pub fn seed(mut self, seed: u64) -> Self {
        self.computed.values_mut().for_each(|features| drop(features.take()));
        Self { seed, ..self }
    }

    /// What relatedness is learnt from: by default, sharing a term that at most 50 proteins have.
    /// An [`Experiment`](crate::Experiment) has its own list.
    pub fn supervision(self, supervision: Supervision) -> Self {
        Self { supervision, ..self }
    }

    /// Whether the paper's methods may draw unannotated proteins into unrelated pairs. Off by default.
    pub fn admit_unannotated(self, admits_unannotated: bool) -> Self {
        Self { admits_unannotated, ..self }
    }

    /// Whose annotations the context model may use to predict terms: by default, both species'.
    pub fn voters(self, voters: Voters) -> Self {
        Self { voters, ..self }
    }

    /// Whether annotations outside the study's evidence codes may vote in the context model. They
    /// are never its targets. On by default.
    pub fn use_other_evidence(self, uses_other_evidence: bool) -> Self {
        Self { uses_other_evidence, ..self }
    }

    /// Replaces the features of `tara` or of a TARA-TS version. `tara++` uses those of `tara` and
    /// `ts-node2vec`, so features given for it go to the latter. The context model uses the vectors
    /// of `ts-node2vec`, and features given for it are used as well as those.
    pub fn features(mut self, method: Method, source: impl NodeFeatures + 'a) -> Self {
        let method = if method == Method::TaraPlusPlus { Method::TsNode2vec } else { method };
        self.sources.insert(method, Box::new(source));
        self.computed.insert(method, OnceLock::new());
        self
    }

    /// Replaces the paper's pair operators: the absolute difference of orbit counts, and the mean of
    /// vectors.
    pub fn operator(self, operator: Operator) -> Self {
        Self { operator: Some(operator), ..self }
    }

    /// Replaces the paper's logistic regression. The name tells its results from others in a cache.
    pub fn learner(self, name: &str, learner: impl Learner + 'a) -> Self {
        Self { learner: (Box::new(learner), Some(name.to_owned())), ..self }
    }

    /// Keeps features, and finished parts of an experiment, and reuses those that are there.
    pub fn cache(self, cache: &'a dyn Cache) -> Self {
        Self { cache: Some(cache), ..self }
    }

    /// Reports on long work.
    pub fn progress(self, progress: Progress<'a>) -> Self {
        Self { progress, ..self }
    }

    pub(crate) fn stage(&self, name: &str) -> impl Fn(f64) -> ControlFlow<()> + Sync + use<'a> {
        let (progress, name) = (self.progress, name.to_owned());
        move |done| progress(&name, done)
    }

    pub(crate) fn report(&self, stage: &str, done: f64) -> Result<(), TaraError> {
        (self.progress)(stage, done).continue_value().ok_or(TaraError::Cancelled)
    }

    pub(crate) fn check_anchors(&self, method: Method) -> Result<(), TaraError> {
        let has_own_features = self.sources.contains_key(if method == Method::TaraPlusPlus {
            &Method::TsNode2vec
        } else {
            &method
        });
        let is_classifier = !matches!(method, Method::Sequence | Method::PrimAlign);
        let is_lacking = method.needs_anchors()
            && !(is_classifier && has_own_features)
            && self.study.anchor_count() == 0;
        if is_lacking { Err(TaraError::NoAnchors(method)) } else { Ok(()) }
    }

    /// The features that belong to a method, if any do, for the proteins of both species.
    pub(crate) fn rows(&self, method: Method) -> Result<Option<Arc<Array2<f32>>>, TaraError> {
        if let Some(rows) = self.computed[&method].get() {
            return Ok(Some(rows.clone()));
        }
        let skip_gram = SkipGram::new().seed(self.seed);
        let (stage, standard): (&str, Option<Box<dyn NodeFeatures>>) = match method {
            Method::Tara => ("counting orbits", Some(Box::new(Orbits::default()))),
            Method::TsGraphlets => {
                ("counting integrated orbits", Some(Box::new(IntegratedOrbits::default())))
            }
            Method::TsNode2vec => {
                ("node2vec", Some(Box::new(Node2Vec::new().skip_gram(skip_gram))))
            }
            Method::TsMetapath2vec => (
                "metapath2vec++",
                Some(Box::new(Metapath2Vec::new(paper_metapaths()).skip_gram(skip_gram))),
            ),
            _ => ("features", None),
        };
        let Some(source) = self.sources.get(&method).map(Box::as_ref).or(standard.as_deref())
        else {
            return Ok(None);
        };
        let rows = Arc::new(self.load_or_compute(source, stage)?);
        Ok(Some(self.computed[&method].get_or_init(|| rows).clone()))
    }

    fn load_or_compute(
        &self,
        source: &dyn NodeFeatures,
        stage: &str,
    ) -> Result<Array2<f32>, TaraError> {
        let key = |settings: String| {
            Fingerprint::of_networks(self.study).with_text(&settings).key("features")
        };
        let place = self.cache.and_then(|cache| Some((cache, key(source.cache_key()?))));
        let kept = place.as_ref().and_then(|(cache, key)| cache.get(key));
        if let Some(rows) = kept.and_then(|bytes| decode(&bytes, self.study.protein_count())) {
            return Ok(rows);
        }
        let rows = source.compute(self.study, &self.stage(stage))?.integrated(self.study)?;
        if let Some((cache, key)) = place {
            let values = rows.iter().flat_map(|value| value.to_le_bytes());
            let bytes: Vec<u8> =
                (rows.ncols() as u32).to_le_bytes().into_iter().chain(values).collect();
            cache.put(&key, &bytes).map_err(TaraError::Cache)?;
        }
        Ok(rows)
    }

    pub(crate) fn pair_features(&self, method: Method) -> Result<PairFeatures, TaraError> {
        let rows = self.rows(method)?.ok_or(TaraError::WrongMethod(method, "classify pairs"))?;
        let (left, right) = rows.view().split_at(Axis(0), self.study.protein_counts()[0]);
        let usual = if matches!(method, Method::Tara | Method::TsGraphlets) {
            Operator::AbsoluteDifference
        } else {
            Operator::Mean
        };
        Ok(PairFeatures::new(left, right, self.operator.unwrap_or(usual))?)
    }
}

/// Cached features are their width, and then their values.
fn decode(bytes: &[u8], proteins: usize) -> Option<Array2<f32>> {
    let (width, values) = bytes.as_chunks().0.split_first()?;
    let values = values.iter().copied().map(f32::from_le_bytes).collect();
    Array2::from_shape_vec((proteins, u32::from_le_bytes(*width) as usize), values).ok()
}
