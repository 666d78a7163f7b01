//! Criterion benchmarks of the orbit, walk and skip-gram kernels, on generated graphs.

use criterion::{Criterion, Throughput};
use graphlet_orbits::Size;
use tara_graph::{Graph, random};
use walk_embed::{Corpus, Node2Vec, SkipGram};

fn orbits(criterion: &mut Criterion, graph: &Graph) {
    let mut group = criterion.benchmark_group("orbits");
    group.throughput(Throughput::Elements(graph.edge_count() as u64));
    for size in [Size::Four, Size::Five] {
        let nodes = usize::from(size);
        group.bench_function(format!("nodes/{nodes}"), |b| {
            b.iter(|| graphlet_orbits::count(graph, size).unwrap())
        });
        group.bench_function(format!("edges/{nodes}"), |b| {
            b.iter(|| graphlet_orbits::count_edges(graph, size).unwrap())
        });
    }
}

fn walks(criterion: &mut Criterion, graph: &Graph) {
    let weigh = |(a, b): (u32, u32)| (a, b, 1.0 + ((a + b) % 7) as f32);
    let weighted =
        Graph::from_weighted_edges(graph.node_count(), graph.edges().map(weigh)).unwrap();
    let mut group = criterion.benchmark_group("walks");
    group.throughput(Throughput::Elements(800 * graph.node_count() as u64));
    for (name, graph, p, q) in [
        ("uniform", graph, 1.0, 1.0),
        ("weighted", &weighted, 1.0, 1.0),
        ("biased", graph, 0.5, 2.0),
    ] {
        let settings = Node2Vec::new().p(p).q(q);
        group.bench_function(name, |b| {
            b.iter(|| Corpus::generate(&settings.walks(&graph).unwrap(), 0))
        });
    }
}

fn skip_gram(criterion: &mut Criterion, graph: &Graph) {
    let corpus = Corpus::generate(&Node2Vec::new().walks_per_node(2).walks(&graph).unwrap(), 0);
    let mut group = criterion.benchmark_group("skip-gram");
    group.throughput(Throughput::Elements(160 * graph.node_count() as u64));
    for dimensions in [32, 128] {
        let settings = SkipGram::new().dimensions(dimensions);
        group.bench_function(dimensions.to_string(), |b| {
            b.iter(|| settings.train(&corpus).unwrap())
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let graph = random::preferential(5000, 15, 1).unwrap();
    for bench in [orbits, walks, skip_gram] {
        bench(&mut criterion, &graph);
    }
    criterion.final_summary();
}
