//! Our side of the peer benchmark: reads one job as JSON, times the library call, and prints the
//! figures as JSON. Results go to the `.npy` file that is the first argument.

use std::fs::File;
use std::io::{BufReader, stdin};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Context, Result};
use go_enrich::{AnnotatedGenes, Assessment, InformationAccretion, Ontology, TermId, TermSets};
use graphlet_orbits::{Counter, Size};
use heteropath::{Metapath2Vec, TypedGraph};
use ndarray::{Array1, Array2, Axis, concatenate};
use ndarray_npy::{read_npy, write_npy};
use pairclass::{LabelledPairs, Logistic, Model, Operator, PairFeatures, metrics};
use serde::Deserialize;
use serde_json::{Value, json};
use tara_graph::Graph;
use walk_embed::{Corpus, Node2Vec};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Job {
    NodeOrbits { graphs: Vec<Graph>, size: Size },
    EdgeOrbits { graph: Graph },
    LongestTask { graph: Graph },
    Walks { graph: Graph, settings: Node2Vec },
    Node2vec { graph: Graph, settings: Node2Vec },
    Metapath2vec { graph: Graph, types: Vec<String>, settings: Metapath2Vec, walks_to: String },
    Fit { features: [PathBuf; 2], operator: Operator, train: LabelledPairs, test: LabelledPairs },
    LoadOntology { path: PathBuf },
    LoadAnnotations { path: PathBuf },
    Assess { ontology: PathBuf, truth: TermSets, predicted: Vec<Vec<(TermId, f32)>> },
}

fn open(path: &Path) -> std::io::Result<BufReader<File>> {
    File::open(path).map(|file| BufReader::with_capacity(1 << 16, file))
}

fn assess(ontology: &Ontology, truth: &TermSets, predicted: &[Vec<(TermId, f32)>]) -> Value {
    let (truth, mut assessment) = (truth.propagate(ontology), Assessment::new());
    let bits = InformationAccretion::new(ontology, &truth);
    for (truth, scores) in truth.iter().zip(predicted) {
        assessment.add(truth, &ontology.propagate_scores(scores), &bits);
    }
    json!({ "fmax": assessment.fmax(), "smin": assessment.smin(), "bits": bits })
}

/// The result, and the best time of up to three runs that start within two seconds.
fn timed<T, E>(mut call: impl FnMut() -> Result<T, E>) -> Result<(T, f64), E> {
    let (first_start, mut best, mut runs) = (Instant::now(), f64::INFINITY, 0);
    loop {
        let start = Instant::now();
        let result = call()?;
        (best, runs) = (best.min(start.elapsed().as_secs_f64()), runs + 1);
        if runs == 3 || first_start.elapsed().as_secs() >= 2 {
            return Ok((result, best));
        }
    }
}

/// On one thread, the time between two progress reports is the time of one task.
fn longest_task_share(graph: &Graph) -> Result<f64> {
    let reports = Mutex::new(Vec::new());
    let note_time = |_| {
        reports.lock().expect("no thread panics").push(Instant::now());
        ControlFlow::Continue(())
    };
    let start = Instant::now();
    Counter::new(Size::Five).progress(&note_time).nodes(graph)?;
    let (total, reports) = (start.elapsed(), reports.into_inner()?);
    let longest = reports.windows(2).map(|pair| pair[1] - pair[0]).max().context("no tasks")?;
    Ok(longest.div_duration_f64(total))
}

fn run(job: Job, output: &str) -> Result<Value> {
    let seconds = match job {
        Job::NodeOrbits { graphs, size } => {
            let count_all = || {
                graphs
                    .iter()
                    .map(|graph| graphlet_orbits::count(graph, size))
                    .collect::<Result<Vec<_>, _>>()
            };
            let (orbits, seconds) = timed(count_all)?;
            let matrices: Vec<_> = orbits.iter().map(|orbits| orbits.matrix()).collect();
            write_npy(output, &concatenate(Axis(0), &matrices)?)?;
            seconds
        }
        Job::EdgeOrbits { graph } => {
            let (orbits, seconds) = timed(|| graphlet_orbits::count_edges(&graph, Size::Five))?;
            write_npy(output, &orbits.matrix())?;
            seconds
        }
        Job::LongestTask { graph } => return Ok(json!({ "share": longest_task_share(&graph)? })),
        Job::Walks { graph, settings } => {
            timed(|| settings.walks(&&graph).map(|walks| Corpus::generate(&walks, 0)))?.1
        }
        Job::Node2vec { graph, settings } => {
            let (embedding, seconds) = timed(|| settings.embed(&graph))?;
            write_npy(output, &embedding.matrix())?;
            seconds
        }
        Job::Metapath2vec { graph, types, settings, walks_to } => {
            let typed = TypedGraph::new(&graph, types)?;
            let (embedding, seconds) = timed(|| settings.embed(&typed))?;
            write_npy(output, &embedding.matrix())?;
            walk_embed::write_walks(&settings.walks(&typed)?, 0, File::create(walks_to)?)?;
            seconds
        }
        Job::Fit { features: [left, right], operator, train, test } => {
            let (left, right): (Array2<f32>, Array2<f32>) = (read_npy(left)?, read_npy(right)?);
            let (model, seconds) = timed(|| {
                let features = PairFeatures::new(left.view(), right.view(), operator)?;
                let model = Logistic::new().fit(&features.rows(train.pairs())?, train.labels())?;
                metrics::auroc(&model.scores(&features.rows(test.pairs())?)?, test.labels())
                    .map(|_| model)
            })?;
            write_npy(
                output,
                &Array1::from_iter(model.coefficients().iter().copied().chain([model.intercept()])),
            )?;
            seconds
        }
        Job::LoadOntology { path } => timed(|| Ontology::read_obo(open(&path)?))?.1,
        Job::LoadAnnotations { path } => timed(|| AnnotatedGenes::read_gaf(open(&path)?))?.1,
        Job::Assess { ontology, truth, predicted } => {
            return Ok(assess(&Ontology::read_obo(open(&ontology)?)?, &truth, &predicted));
        }
    };
    Ok(json!({ "seconds": seconds, "megabytes": peak_megabytes() }))
}

fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<f64>().ok()? / 1024.0)
}

fn main() -> Result<()> {
    let output = std::env::args().nth(1).context("give the path of the result")?;
    let job = serde_json::from_reader(BufReader::new(stdin()))?;
    println!("{}", run(job, &output)?);
    Ok(())
}
