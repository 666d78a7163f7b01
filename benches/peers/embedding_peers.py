"""The other implementations of node2vec. Each gives its time, and its vectors in node order."""

import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
from harness import TARGET, Run, timed
from networks import Network

WALKS, LENGTH = 10, 80


def in_node_order(vectors: Any, size: int) -> np.ndarray:
    """A node that no walk reached gets zeros."""
    return np.array(
        [vectors[str(node)] if str(node) in vectors else np.zeros(vectors.vector_size) for node in range(size)]
    )


def gensim(walks: list[list[str]], size: int, settings: dict[str, int]) -> Run:
    from gensim.models import Word2Vec

    start = time.perf_counter()
    model = Word2Vec(
        walks,
        vector_size=settings.get("dimensions", 128),
        window=settings.get("window", 10),
        negative=settings.get("negatives", 5),
        seed=settings.get("seed", 0),
        sg=1,
        sample=0,
        min_count=0,
        epochs=1,
        workers=2,
    )
    return Run(time.perf_counter() - start, in_node_order(model.wv, size))


def gensim_on_file(path: str, size: int) -> Run:
    walks = [line.split() for line in Path(path).read_text().splitlines()]
    return gensim([walk for walk in walks if len(walk) > 1], size, {})


def pecanpy_walks(network: Network, mode: str, p: float = 1, q: float = 1, share: float = 1) -> Run:
    """Set-up and walks, without compilation. A slow mode walks a share, and its time is scaled up."""
    from numba_progress import ProgressBar
    from pecanpy import pecanpy

    def set_up(network: Network) -> tuple[Any, float]:
        graph, matrix = getattr(pecanpy, mode)(p=p, q=q, workers=2), network.adjacency()
        graph.indptr, graph.indices = matrix.indptr.astype(np.uint32), matrix.indices.astype(np.uint32)
        graph.data = matrix.data.astype(np.float32)
        graph.set_node_ids([str(node) for node in range(network.size)])
        start = time.perf_counter()
        graph.preprocess_transition_probs()
        return graph, time.perf_counter() - start

    # Set-up compiles anew on every call, so a trivial graph tells what to take off.
    compiling = min(set_up(Network.of(2, [(0, 1)]))[1] for _ in range(2))
    graph, setting_up = set_up(network)
    starts = np.random.default_rng(0).permutation(np.tile(np.arange(network.size, dtype=np.uint32), WALKS))
    starts = starts[: int(len(starts) * share)]
    steps = (graph.get_has_nbrs(), graph.get_move_forward())
    with ProgressBar(total=len(starts), disable=True) as bar:
        graph._random_walks(1, LENGTH - 1, None, starts[:1], *steps, bar)
        run = timed(lambda: graph._random_walks(len(starts), LENGTH - 1, None, starts, *steps, bar))
    return Run(max(setting_up - compiling, 0) + run.seconds / share, run.result)


def pecanpy_with_gensim(network: Network, settings: dict[str, int]) -> Run:
    """Turning the walks into lists of strings is not counted."""
    walks, names = pecanpy_walks(network, "FirstOrderUnweighted"), np.arange(network.size).astype(str).astype(object)
    run = gensim([names[walk[: walk[-1]]].tolist() for walk in walks.result], network.size, settings)
    return Run(walks.seconds + run.seconds, run.result)


def fastnode2vec(network: Network) -> Run:
    from fastnode2vec import Graph, Node2Vec

    def embed(edges: np.ndarray) -> Any:
        graph = Graph(edges.astype(str).tolist(), directed=False, weighted=False, verbose=False)
        model = Node2Vec(graph, dim=128, walk_length=LENGTH, window=10, workers=2, sample=0)
        model.train(epochs=WALKS, verbose=False)
        return model.wv

    embed(network.edges[:1])
    run = timed(lambda: embed(network.edges))
    return Run(run.seconds, in_node_order(run.result, network.size))


def ensmallen(network: Network) -> Run:
    """Its window is fixed, so 5 gives about the pairs of a window drawn from 1 to 10."""
    from ensmallen import Graph, models

    with tempfile.NamedTemporaryFile() as file:
        np.savetxt(file.name, network.edges, fmt="%d", delimiter="\t")
        graph = Graph.from_csv(
            edge_path=file.name,
            edge_list_separator="\t",
            edge_list_header=False,
            edge_list_numeric_node_ids=True,
            number_of_nodes=network.size,
            directed=False,
            verbose=False,
        )
    model = models.SkipGram(
        embedding_size=128,
        window_size=5,
        number_of_negative_samples=5,
        walk_length=LENGTH,
        iterations=WALKS,
        epochs=1,
        learning_rate=0.025,
        verbose=False,
    )
    run = timed(lambda: model.fit_transform(graph))
    return Run(run.seconds, run.result[0])


def node2vec_rs(network: Network) -> Run:
    """The whole command is timed, reading and writing included."""
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(f"{folder}/edges.csv", network.edges, fmt="%d", delimiter=",", header="from,to", comments="")
        options = (
            f"--embedding-dim 128 --walks-per-node {WALKS} --walk-length {LENGTH} --window-size 10 --num-epochs 1 "
            "--num-workers 2 --num-negatives 5 --learning-rate 0.025 --sample 0 --split 1"
        )
        command = [str(TARGET / "peers/bin/node2vec"), "-i", f"{folder}/edges.csv", "-o", f"{folder}/out"]
        run = timed(lambda: subprocess.run(command + options.split(), check=True, capture_output=True))
        return Run(run.seconds, np.loadtxt(f"{folder}/out/embeddings.csv", delimiter=","))
