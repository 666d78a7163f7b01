//! The paper's experiment, and going on from a cache.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;

use tara_core::pairclass::{Operator, Smartcore};
use tara_core::{
    Aligner, Cache, Experiment, Method, Rarity, Relatedness, Reproduction, Simulation, TaraError,
};

#[derive(Default)]
struct Memory {
    values: Mutex<BTreeMap<String, Vec<u8>>>,
    hits: Mutex<usize>,
}

impl Cache for Memory {
    fn get(&self, key: &str) -> Option<Vec<u8>> {
        self.values
            .lock()
            .unwrap()
            .get(key)
            .cloned()
            .inspect(|_| *self.hits.lock().unwrap() += usize::from(key.starts_with("cell")))
    }

    fn put(&self, key: &str, bytes: &[u8]) -> std::io::Result<()> {
        self.values.lock().unwrap().insert(key.to_owned(), bytes.to_vec());
        Ok(())
    }
}

fn small(methods: &[Method]) -> Experiment {
    let ground_truths = [1, 3].map(|k| Relatedness { k, rarity: Rarity::All }).to_vec();
    Experiment {
        methods: methods.to_vec(),
        ground_truths,
        training: vec![30, 50],
        balanced_sets: 4,
        splits: 2,
        ..Experiment::default()
    }
}

#[test]
fn a_stopped_run_goes_on_to_the_same_result_and_reuses_nothing_stale() {
    let (study, cache) = (Simulation::new(300, 1).unwrap().study, Memory::default());
    let experiment = small(&[Method::TaraPlusPlus, Method::Coin, Method::PrimAlign]);
    let stop_halfway = |stage: &str, done| {
        if stage.starts_with("fitting") && done >= 0.5 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    assert!(matches!(
        Aligner::new(&study).cache(&cache).progress(&stop_halfway).reproduce(&experiment),
        Err(TaraError::Cancelled)
    ));

    let resumed = Aligner::new(&study).cache(&cache).reproduce(&experiment).unwrap();
    assert_eq!(resumed, Aligner::new(&study).reproduce(&experiment).unwrap());
    assert_eq!(*cache.hits.lock().unwrap(), 2);

    let less_annotated = study.hiding(|_, protein| protein < 9);
    for changed in [
        Aligner::new(&study).seed(1),
        Aligner::new(&study).operator(Operator::Hadamard),
        Aligner::new(&less_annotated),
    ] {
        assert_ne!(changed.cache(&cache).reproduce(&experiment).unwrap(), resumed);
    }
    Aligner::new(&study).cache(&cache).reproduce(&Experiment { splits: 3, ..experiment }).unwrap();
    assert_eq!(*cache.hits.lock().unwrap(), 2);
}

#[test]
fn tara_plus_plus_is_what_its_parts_agree_on_whatever_else_is_run() {
    let study = Simulation::new(300, 1).unwrap().study;
    let all = Aligner::new(&study).reproduce(&small(&Experiment::default().methods)).unwrap();
    assert_eq!(
        all.ground_truths.iter().map(|truth| truth.is_large_enough()).collect::<Vec<_>>(),
        [true, false]
    );
    let predictions = |result: &Reproduction, method| {
        result.first_set.iter().find(|found| found.method == method).unwrap().predictions.clone()
    };
    let [mut agreed, ts] =
        [Method::Tara, Method::TsNode2vec].map(|method| predictions(&all, method));
    agreed.retain(|prediction| ts.contains(prediction));
    assert!(!agreed.is_empty() && agreed.len() < ts.len());
    assert_eq!(
        predictions(
            &Aligner::new(&study).reproduce(&small(&[Method::TaraPlusPlus])).unwrap(),
            Method::TaraPlusPlus
        ),
        agreed
    );

    let coin = all.summaries().into_iter().find(|found| found.method == Method::Coin).unwrap();
    assert!((coin.classification[1].unwrap().mean - 0.5).abs() < 0.03);
    assert!(coin.function[1].is_none(), "functions are predicted at 50%, not at 30%");
}

#[test]
fn a_classifier_of_labels_gets_no_auroc() {
    let study = Simulation::new(200, 1).unwrap().study;
    let experiment = Experiment { balanced_sets: 1, splits: 1, ..small(&[Method::Tara]) };
    let outcome = Aligner::new(&study)
        .learner("smartcore", Smartcore::Logistic)
        .reproduce(&experiment)
        .unwrap()
        .outcomes[0];
    assert!(outcome.accuracy.is_some() && outcome.auroc.is_none());
}
