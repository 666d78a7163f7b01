"""walk-embed and heteropath against their peers, on two threads each, with quality beside time."""

import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import embedding_peers as peers
import numpy as np
from harness import Run, ours, peer, report, require_equal, tara
from networks import Network, data, planted, real, rows

Labels = dict[int, set[str]]
EXPERIMENTAL = ("EXP", "IDA", "IPI", "IMP", "IGI", "IEP")


def functions(network: Network) -> list[Labels]:
    """Each species' experimental biological processes, by node."""
    numbers, found = {name: node for node, name in enumerate(network.names)}, []
    for species in ("yeast", "human"):
        labels: Labels = defaultdict(set)
        for protein, term, evidence, aspect in rows(f"yeast-human/{species}.go.tsv.gz"):
            if protein in numbers and evidence in EXPERIMENTAL and aspect == "P" and term != "GO:0008150":
                labels[numbers[protein]].add(term)
        found.append(labels)
    return [labels for labels in found if labels]


def agreement(vectors: np.ndarray, labels: Labels, nearest: int = 10) -> float:
    """How often a labelled node shares a label with its nearest labelled nodes, by centred cosine."""
    sets, points = list(labels.values()), vectors[list(labels)].astype(np.float32)
    points = points - points.mean(axis=0)
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    hits = []
    for query in range(min(len(sets), 10_000)):
        cosines = points @ points[query]
        cosines[query] = -np.inf
        hits += [not sets[query].isdisjoint(sets[other]) for other in np.argpartition(-cosines, nearest)[:nearest]]
    return float(np.mean(hits))


def quality(theirs: list[Run], mine: list[Run], label_sets: list[Labels], nearest: int = 10) -> str:
    means = [
        [np.mean([agreement(run.result, labels, nearest) for run in runs]) for runs in (theirs, mine)]
        for labels in label_sets
    ]
    return "quality " + "; ".join(f"{a:.4f}, ours {b:.4f} ({b / a:.1%})" for a, b in means)


def node2vec(network: Network, settings: dict[str, int], threads: int = 2) -> Run:
    return ours(threads, "node2vec", graph=network.as_json(), settings={"skip_gram": settings})


def compare(
    case: str, network: Network, settings: dict[str, int], labels: list[Labels], seeds: int = 1, nearest: int = 10
) -> Run:
    theirs = [peer(2, peers.pecanpy_with_gensim, network, settings | {"seed": seed}) for seed in range(seeds)]
    mine = [node2vec(network, settings | {"seed": seed}) for seed in range(seeds)]
    their_mean, my_mean = (
        replace(runs[0], seconds=sum(run.seconds for run in runs) / seeds) for runs in (theirs, mine)
    )
    report(case, "gensim", their_mean, my_mean, quality(theirs, mine, labels, nearest))
    return my_mean


def against_gensim() -> None:
    for name in ("yeast", "integrated"):
        network = real(name)
        mine = compare(f"{name}, mean of 3 seeds", network, {}, functions(network), seeds=3)
        report(name, "our 1 thread", node2vec(network, {}, threads=1), mine, f"ours {mine.megabytes:.0f} MB")


def against_others() -> None:
    network = real("yeast")
    mine = node2vec(network, {})
    for other in (peers.node2vec_rs, peers.ensmallen, peers.fastnode2vec):
        theirs = peer(2, other, network)
        report("yeast", other.__name__, theirs, mine, quality([theirs], [mine], functions(network)))


def other_settings() -> None:
    network = real("yeast")
    changes = {"dimensions": (32, 64, 100, 256), "window": (3, 20), "negatives": (1, 2, 15)}
    for name, values in changes.items():
        for value in values:
            compare(f"yeast, {name} {value}", network, {name: value}, functions(network))


def planted_communities() -> None:
    base = planted(10_000, 100, 4, 0.2)
    with_hub = Network.of(10_001, [*base.edges, *((node, 10_000) for node in range(10_000))])
    for case, network, communities, seeds in (
        ("30 nodes", planted(30, 3, 8, 0.3), 3, 10),
        ("1,000 nodes", planted(1000, 20, 10, 0.5), 20, 3),
        ("50,000 nodes", planted(50_000, 500, 10, 0.65), 500, 1),
        ("10,000 nodes and a hub joined to all", with_hub, 100, 1),
    ):
        labels = {node: {str(node % communities)} for node in range(network.size)}
        compare(case, network, {}, [labels], seeds, nearest=5)


def walks_alone() -> None:
    plain = real("yeast")
    weighted = replace(plain, weights=np.random.default_rng(1).uniform(0.1, 1, len(plain.edges)))
    for case, network, p, q, modes in (
        ("uniform", plain, 1.0, 1.0, {"FirstOrderUnweighted": 1.0}),
        ("weighted", weighted, 1.0, 1.0, {"PreCompFirstOrder": 1.0, "SparseOTF": 0.02}),
        ("p = 0.5, q = 2", plain, 0.5, 2.0, {"PreComp": 1.0, "SparseOTF": 0.02}),
    ):
        mine = ours(2, "walks", graph=network.as_json(), settings={"p": p, "q": q})
        for mode, share in modes.items():
            report(f"yeast, {case}", "PecanPy", peer(2, peers.pecanpy_walks, network, mode, p, q, share), mine, mode)


def metapaths() -> None:
    network, yeast = real("integrated"), set(real("yeast").names)
    paths = [[a] * run + [b] * run for a, b in ("yh", "hy") for run in (*range(3, 11), 25, 50)]
    settings = {"metapaths": paths, "walk_length": 80, "walks_per_node": 5, "negatives": "SameType", "skip_gram": {}}
    types = ["y" if name in yeast else "h" for name in network.names]
    with tempfile.NamedTemporaryFile() as walks:
        mine = ours(2, "metapath2vec", graph=network.as_json(), types=types, settings=settings, walks_to=walks.name)
        theirs = peer(2, peers.gensim_on_file, walks.name, network.size)
    report("integrated, 20 metapaths", "gensim", theirs, mine, quality([theirs], [mine], functions(network)))


def formats() -> None:
    from gensim.models import KeyedVectors

    with tempfile.TemporaryDirectory() as folder:
        for name in ("vectors.emb", "vectors.npy"):
            tara("embed", data("orbits/yeast-1k.tsv.gz"), "-o", f"{folder}/{name}")
        text = KeyedVectors.load_word2vec_format(f"{folder}/vectors.emb")
        require_equal("vectors", text.vectors, np.load(f"{folder}/vectors.npy"))
        require_equal("names", text.index_to_key, Path(f"{folder}/vectors.npy.names.txt").read_text().split())
    print(f"gensim and numpy load the same {text.vectors.shape} vectors")
