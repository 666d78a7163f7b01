//! Tests on real files, which are not part of the repository. They run with
//! `TARA_DATA=DIR cargo test -- --ignored`; docs/figures.md says what the folder holds.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::PathBuf;

use graphlet_orbits::Size;
use tara_core::go_enrich::Filter;
use tara_core::{Aligner, Experiment, Graph, Method, Rarity, Relatedness, Side, Study, Validation};
use tara_io::{GeneUniverse, Input, Network, NetworkOptions, SpeciesFiles, StudyFiles};

fn data(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("TARA_DATA").expect("TARA_DATA names the folder of real files"))
        .join(name)
}

fn rows(name: &str) -> Vec<Vec<String>> {
    let (file, mut text) = (std::fs::File::open(data(name)).unwrap(), String::new());
    match name.ends_with(".gz") {
        true => flate2::read::GzDecoder::new(file).read_to_string(&mut text),
        false => { file }.read_to_string(&mut text),
    }
    .unwrap();
    text.lines()
        .filter(|line| !line.starts_with(['#', '!']))
        .map(|line| line.split('\t').map(str::to_owned).collect())
        .collect()
}

fn in_memory(lines: impl Iterator<Item = String>) -> Input {
    Input::from_bytes("made", lines.collect::<Vec<_>>().join("\n"))
}

fn graph(name: &str) -> Graph {
    Network::read(data(name), &NetworkOptions::default()).unwrap().graph
}

fn yeast_human(annotations: &str) -> StudyFiles {
    let species = |name| {
        SpeciesFiles::new(data(&format!("yeast-human/{name}.tsv.gz")))
            .with_annotations(data(&format!("yeast-human/{name}.{annotations}.gz")))
    };
    StudyFiles::new(species("yeast"), species("human"))
        .with_anchors(data("yeast-human/anchors.tsv.gz"))
}

#[test]
#[ignore = "needs TARA_DATA"]
fn orbits_equal_those_of_orca_and_evoke() {
    let numbers =
        |cells: &[String]| cells.iter().map(|cell| cell.parse().unwrap()).collect::<Vec<u64>>();
    for (folder, name) in [
        ("orbits", "yeast-1k"),
        ("orbits", "yeast-2k"),
        ("yeast-human", "yeast"),
        ("yeast-human", "human"),
    ] {
        let graph = graph(&format!("{folder}/{name}.tsv.gz"));
        let (node, expected) = (
            |name: &String| graph.node(name).unwrap(),
            rows(&format!("orbits/{name}.node73.tsv.gz")),
        );
        assert_eq!(expected.len(), graph.node_count());
        for size in [Size::Four, Size::Five] {
            let nodes = graphlet_orbits::count(&graph, size).unwrap();
            assert!(
                expected
                    .iter()
                    .all(|row| nodes[node(&row[0])] == numbers(&row[1..=size.node_orbits()])),
                "{name}"
            );
            if folder == "orbits" {
                let (edges, expected) = (
                    graphlet_orbits::count_edges(&graph, size).unwrap(),
                    rows(&format!("orbits/{name}.edge68.tsv.gz")),
                );
                assert_eq!(expected.len(), graph.edge_count());
                assert!(
                    expected.iter().all(|row| edges.get(node(&row[0]), node(&row[1])).unwrap()
                        == numbers(&row[2..][..size.edge_orbits()]))
                );
            }
        }
    }
}

#[test]
#[ignore = "needs TARA_DATA"]
fn edge_orbits_of_human_add_up_to_its_graphlets() {
    let graph = graph("yeast-human/human.tsv.gz");
    let (totals, edges) = (
        graphlet_orbits::count(&graph, Size::Five).unwrap().graphlet_totals(),
        graphlet_orbits::count_edges(&graph, Size::Five).unwrap(),
    );
    for (graphlet, total) in Size::Five.graphlets().iter().zip(totals).skip(1) {
        let orbits: Vec<usize> =
            graphlet.edges().filter_map(|(a, b)| graphlet.edge_orbit(a, b)).collect();
        for &orbit in &orbits {
            assert_eq!(
                u128::from(edges.matrix().column(orbit).sum()),
                total * orbits.iter().filter(|&&other| other == orbit).count() as u128
            );
        }
    }
}

/// The counts were worked out apart from this code, with networkx and Python's sets.
#[test]
#[ignore = "needs TARA_DATA"]
fn every_sample_network_is_read() {
    for (name, taxon, nodes, edges) in [
        ("ap-ms.csv", None, 453, 499),
        ("biogrid.tab2.txt", None, 78, 49),
        ("biogrid.tab3.txt", Some(9606), 32, 16),
        ("biogrid.tab3.txt", Some(559_292), 6, 3),
        ("cytoscape-edges.csv", None, 4, 4),
        ("galFiltered.gml", None, 331, 361),
        ("galFiltered.sif", None, 330, 358),
        ("igraph-ppi.graphml", None, 51, 55),
        ("karate.edgelist", None, 34, 77),
        ("mitab25.txt", None, 4, 2),
        ("mitab27-header.txt", None, 4, 2),
        ("mitab27.txt", None, 3, 2),
        ("mitab28.txt", None, 2, 1),
        ("orca.in", None, 100, 1000),
        ("rat.el", None, 1657, 2330),
        ("string.links.detailed.txt", None, 16, 15),
        ("string.links.full.txt", None, 3, 2),
        ("yeastHighQuality.sif", None, 3025, 6875),
    ] {
        let graph = Network::read(
            data(&format!("formats/{name}")),
            &NetworkOptions { taxon, ..Default::default() },
        )
        .unwrap()
        .graph;
        assert_eq!((graph.node_count(), graph.edge_count()), (nodes, edges), "{name}");
    }
    for format in ["gml", "graphml", "gw"] {
        assert_eq!(graph(&format!("formats/rat.{format}")), graph("formats/rat.el"));
    }
    assert_eq!(
        tara_io::read_embedding(data("formats/karate.emb")).unwrap().matrix().dim(),
        (34, 128)
    );
}

#[test]
#[ignore = "needs TARA_DATA"]
fn every_other_sample_is_read_and_cut_ontologies_are_refused() {
    let network_of = |name: &str, column: usize| {
        SpeciesFiles::new(in_memory(rows(name).iter().map(|row| format!("{0}\t{0}", row[column]))))
    };
    for (name, genes, annotations) in [
        ("gaf10.gaf", 73, 337),
        ("gaf20.gaf", 228, 252),
        ("gaf21.gaf", 139, 196),
        ("gaf22.gaf", 164, 318),
        ("gaf22-qualifiers.gaf", 5, 4),
        ("gene2go.txt", 6, 58),
    ] {
        let name = format!("formats/{name}");
        let files = StudyFiles::new(
            network_of(&name, 1).with_annotations(data(&name)),
            network_of(&name, 1),
        );
        let loaded = StudyFiles { filter: Filter::everything(), ..files }.load().unwrap();
        assert_eq!(
            (loaded.reports[1].count("genes"), loaded.study.terms()[0].iter().flatten().count()),
            (Some(genes), annotations),
            "{name}"
        );
    }
    for (name, anchors) in [
        ("blastp.outfmt6", 18),
        ("blastp.outfmt7", 18),
        ("diamond.outfmt6", 601),
        ("tblastn.outfmt6", 4),
        ("tblastn.outfmt7", 4),
    ] {
        let name = format!("formats/{name}.txt");
        let loaded = StudyFiles::new(network_of(&name, 0), network_of(&name, 1))
            .with_anchors(data(&name))
            .load()
            .unwrap();
        assert_eq!(loaded.study.anchor_count(), anchors, "{name}");
    }
    for name in ["go-basic.head.obo", "go.head.obo"] {
        let refusal =
            GeneUniverse::load(data("formats/gaf22.gaf"), data(&format!("formats/{name}")), None)
                .err()
                .unwrap();
        assert!(refusal.to_string().contains("never defined"), "{refusal}");
    }
}

fn related_pairs(study: &Study) -> Vec<usize> {
    Experiment::default().ground_truths.iter().map(|truth| truth.pairs(study).len()).collect()
}

#[test]
#[ignore = "needs TARA_DATA"]
fn whole_gafs_join_to_the_same_study_as_their_tables() {
    let [from_gafs, from_tables] =
        ["gaf", "go.tsv"].map(|annotations| yeast_human(annotations).load().unwrap().study);
    assert_eq!(related_pairs(&from_gafs), [290_232, 48_180, 21_221, 15_126, 982, 313, 975, 30, 19]);
    for side in Side::BOTH {
        let [a, b] = [&from_gafs, &from_tables]
            .map(|study| study.species(side).annotations().select(&Filter::everything()));
        assert!(a == b, "{side}");
    }
}

#[test]
#[ignore = "needs TARA_DATA"]
fn other_ids_join_to_nearly_the_same_study() {
    let plain = yeast_human("gaf").load().unwrap().study;
    let (mut by_entrez, mut as_biogrid, mut by_fasta) =
        (yeast_human("gaf"), yeast_human("gaf"), yeast_human("gaf"));
    for (side, name) in ["yeast", "human"].into_iter().enumerate() {
        let table = format!("yeast-human/{name}.ids.tsv.gz");
        let ids: BTreeMap<String, Vec<String>> =
            rows(&table).into_iter().map(|row| (row[0].clone(), row)).collect();
        let edges = rows(&format!("yeast-human/{name}.tsv.gz"));
        let ends = || edges.iter().map(|edge| (&ids[&edge[0]], &ids[&edge[1]]));
        by_entrez.species[side].network =
            in_memory(ends().map(|(a, b)| format!("{}\t{}", a[1], b[1])));
        by_entrez.species[side].ids = Some(data(&table).into());
        as_biogrid.species[side].network = in_memory(ends().map(|(a, b)| {
            let names =
                if side == 0 { [&*a[0], &b[0], &a[3], &b[3]] } else { ["-", "-", &a[0], &b[0]] };
            format!(
                "1\t{}\t{}\t-\t-\t{}\t-\t-\tPCA\tphysical\t-\t-\t{taxon}\t{taxon}{}",
                a[1],
                b[1],
                names.join("\t"),
                "\t-".repeat(20),
                taxon = [559_292, 9606][side]
            )
        }));
        let fasta = |name: &String| {
            Some(&ids[name][2])
                .filter(|id| id.len() == 6)
                .map_or(name.clone(), |id| format!("sp|{id}|ENTRY_HUMAN"))
        };
        if side == 1 {
            by_fasta.anchors = Some(in_memory(
                rows("yeast-human/anchors.tsv.gz")
                    .iter()
                    .map(|row| [&*row[0], &fasta(&row[1]), &row[2], &row[3]].join("\t")),
            ));
        }
    }
    for files in [by_entrez, as_biogrid, by_fasta] {
        let study = StudyFiles { keeps_isolated: false, ..files }.load().unwrap().study;
        let sizes = |study: &Study| {
            [
                study.anchor_count(),
                study.integrated_network().unwrap().edge_count(),
                related_pairs(study)[0],
            ]
        };
        for (found, expected) in sizes(&study).into_iter().zip(sizes(&plain)) {
            assert!(found.abs_diff(expected) * 100 < expected, "{found} against {expected}");
        }
    }
}

/// The expected figures are from a separate implementation, on EVOKE, gensim and scikit-learn.
#[test]
#[ignore = "needs TARA_DATA"]
fn the_papers_experiment_gives_the_reference_figures() {
    let study = yeast_human("gaf").load().unwrap().study;
    let ground_truths = vec![
        Relatedness { k: 1, rarity: Rarity::AtMost(25) },
        Relatedness { k: 2, rarity: Rarity::All },
    ];
    let summaries = Aligner::new(&study)
        .reproduce(&Experiment {
            ground_truths,
            training: vec![90],
            splits: 2,
            ..Experiment::default()
        })
        .unwrap()
        .summaries();
    let of = |k, method| {
        summaries.iter().find(|found| (found.relatedness.k, found.method) == (k, method)).unwrap()
    };
    for (k, method, auroc, predictions, precision, recall) in [
        (1, Method::Tara, Some(0.691), 3335.0, 0.378, 0.190),
        (1, Method::TsNode2vec, Some(0.697), 4020.0, 0.384, 0.233),
        (1, Method::TaraPlusPlus, None, 719.0, 0.708, 0.077),
        (1, Method::Sequence, None, 6446.0, 0.110, 0.107),
        (1, Method::CoinPlusPlus, None, 465.0, 0.814, 0.057),
        (2, Method::Tara, Some(0.840), 5897.0, 0.264, 0.084),
        (2, Method::TsNode2vec, Some(0.927), 6388.0, 0.261, 0.089),
        (2, Method::TaraPlusPlus, None, 1901.0, 0.504, 0.052),
        (2, Method::Coin, Some(0.5), 3920.0, 0.332, 0.070),
    ] {
        let (found, [_, made, precise, recalled]) = (
            of(k, method),
            of(k, method).function.map(|spread| spread.map_or(0.0, |spread| spread.mean)),
        );
        assert!(
            auroc.is_none_or(|auroc| (found.classification[1].unwrap().mean - auroc).abs() < 0.03),
            "{found:?}"
        );
        assert!(
            (made / predictions - 1.0).abs() < 0.1
                && (precise - precision).abs() < 0.03
                && (recalled - recall).abs() < 0.03,
            "{found:?}"
        );
    }
    for method in [Method::TsGraphlets, Method::TsMetapath2vec] {
        assert!([1, 2].into_iter().all(|k| of(k, method).classification[1].unwrap().mean > 0.6));
    }
}

#[test]
#[ignore = "needs TARA_DATA"]
fn the_context_model_is_accurate_and_calibrated() {
    let study =
        yeast_human("gaf").with_ontology(data("yeast-human/go-basic.obo.gz")).load().unwrap().study;
    let aligner = Aligner::new(&study);
    let context = &aligner.evaluate(&[Method::Context], Validation::Folds(3)).unwrap().scores[0];
    assert!(context.pair_average_precision.unwrap() > 0.05);
    for (side, fmax, fmax_unannotated) in [(Side::Left, 0.57, 0.40), (Side::Right, 0.44, 0.33)] {
        let found = &context.terms[side as usize][0];
        assert!(
            found.fmax() > fmax
                && found.calibration().iter().all(|bin| (bin.score - bin.precision).abs() < 0.1),
            "{side}"
        );
        let hidden = aligner.evaluate(&[Method::Context], Validation::Species(side)).unwrap();
        assert!(hidden.scores[0].terms[side as usize][0].fmax() > fmax_unannotated, "{side}");
    }
}
