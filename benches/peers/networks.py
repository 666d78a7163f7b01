"""The graphs of the benchmark: real ones from TARA_DATA, and generated ones."""

import gzip
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
from scipy import sparse


@dataclass
class Network:
    """Edges are sorted rows of (smaller, larger)."""

    size: int
    edges: np.ndarray
    names: list[str] = field(default_factory=list)
    weights: np.ndarray | None = None

    @staticmethod
    def of(size: int, pairs: Any) -> "Network":
        edges = np.sort(np.array(pairs).reshape(-1, 2), axis=1)
        return Network(size, np.unique(edges[edges[:, 0] != edges[:, 1]], axis=0))

    @staticmethod
    def from_networkx(graph: nx.Graph) -> "Network":
        return Network.of(len(graph), list(graph.edges))

    def edge_weights(self) -> np.ndarray:
        return np.ones(len(self.edges)) if self.weights is None else self.weights

    def as_json(self) -> dict[str, Any]:
        edges = list(zip(*self.edges.T.tolist(), self.edge_weights().tolist(), strict=True))
        return {"node_count": self.size, "edges": edges, "weighted": self.weights is not None, "names": None}

    def adjacency(self) -> sparse.csr_matrix:
        upper = sparse.csr_matrix((self.edge_weights(), self.edges.T), shape=(self.size, self.size))
        return (upper + upper.T).sorted_indices()


def data(name: str) -> Path:
    if "TARA_DATA" not in os.environ:
        raise SystemExit("this suite needs the real networks: set TARA_DATA (see docs/figures.md)")
    return Path(os.environ["TARA_DATA"]) / name


def rows(name: str) -> list[list[str]]:
    with gzip.open(data(name), "rt") as file:
        return [line.split() for line in file]


def real(name: str) -> Network:
    parts = ["yeast", "human", "anchors"] if name == "integrated" else [name]
    folder = "orbits" if "-" in name else "yeast-human"
    pairs = [row[:2] for part in parts for row in rows(f"{folder}/{part}.tsv.gz")]
    names, numbers = np.unique(pairs, return_inverse=True)
    network = Network.of(len(names), numbers)
    network.names = names.tolist()
    return network


def planted(size: int, communities: int, degree: int, mixing: float) -> Network:
    """Node i is in community i % communities, and a share `mixing` of the edges is uniform."""
    random = np.random.default_rng(1)
    first = np.arange(size * degree // 2) % size
    within = first % communities + communities * random.integers(size // communities, size=len(first))
    second = np.where(random.random(len(first)) < mixing, random.integers(size, size=len(first)), within)
    return Network.of(size, np.c_[first, second])
