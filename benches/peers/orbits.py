"""graphlet-orbits against EVOKE, FGlT and ORCA. Only each peer's counting call is timed."""

import networkx as nx
import numpy as np
from harness import Run, ours, peer, report, require_equal, timed, timer
from networks import Network, real

# FGlT's column for each of ORCA's orbits.
FGLT_COLUMNS = [1, 2, 3, 4, 5, 6, 7, 8, 12, 9, 10, 11, 13, 14, 15]


def evoke(network: Network, size: int) -> Run:
    from orbitsi.orbit import EVOKEOrbitCounter

    matrix = network.adjacency()
    run = timed(lambda: EVOKEOrbitCounter.count_csr(matrix.indptr, matrix.indices, size=size))
    run.result = EVOKEOrbitCounter(nx.Graph(), size).converter.noninduced_to_induced(run.result)
    return run


def fglt(network: Network) -> Run:
    from pyfglt.fglt import _fglt_c

    matrix = network.adjacency().tocsc()
    run = timed(lambda: _fglt_c.count(matrix))
    run.result = run.result[1].T[:, FGLT_COLUMNS]
    return run


def orca(kind: str, networks: list[Network]) -> Run:
    from orbit_count._orca import motif_counts

    run = timed(lambda: [motif_counts(kind, 5, network.size, network.edges) for network in networks])
    run.result = np.concatenate(run.result)
    return run


def compare(case: str, name: str, theirs: Run, network: Network, size: int = 5, threads: int = 1) -> None:
    mine = ours(threads, "node_orbits", graphs=[network.as_json()], size=size)
    require_equal(case, theirs.result, mine.result)
    report(case, name, theirs, mine, f"equal; {theirs.megabytes:.0f} MB, ours {mine.megabytes:.0f} MB")


def real_networks() -> None:
    for name in ("yeast-1k", "yeast-2k", "yeast", "human"):
        network = real(name)
        theirs = peer(1, evoke, network, 5)
        for threads in (1, 2):
            compare(f"{name}, 73 orbits, {threads} of our threads", "EVOKE", theirs, network, threads=threads)
        compare(f"{name}, 15 orbits", "EVOKE", peer(1, evoke, network, 4), network, size=4)
        compare(f"{name}, 15 orbits", "FGlT", peer(1, fglt, network), network, size=4)
    share = timer(1, {"longest_task": {"graph": real("human").as_json()}})[0]["share"]
    print(f"human: the longest task is {share:.2%} of the work")


def generated_graphs() -> None:
    graphs = {
        "uniform, sparse": nx.gnm_random_graph(100_000, 400_000, seed=1),
        "uniform, dense": nx.gnm_random_graph(600, 36_000, seed=1),
        "preferential, sparse": nx.barabasi_albert_graph(100_000, 3, seed=1),
        "preferential, dense": nx.barabasi_albert_graph(2000, 40, seed=1),
        "geometric, sparse": nx.random_geometric_graph(100_000, 0.005, seed=1),
        "geometric, dense": nx.random_geometric_graph(2000, 0.11, seed=1),
    }
    for name, graph in graphs.items():
        network = Network.from_networkx(graph)
        compare(f"{name}: {network.size} / {len(network.edges)}", "EVOKE", peer(1, evoke, network, 5), network)


def against_orca() -> None:
    network = real("yeast-2k")
    theirs, mine = peer(1, orca, "edge", [network]), ours(1, "edge_orbits", graph=network.as_json())
    require_equal("edge orbits", theirs.result, mine.result)
    report("yeast-2k, 68 edge orbits", "ORCA", theirs, mine, "equal")

    for edges in (75, 150, 370):
        small = [Network.from_networkx(nx.gnm_random_graph(50, edges, seed=seed)) for seed in range(10_000)]
        theirs = peer(1, orca, "node", small)
        mine = ours(1, "node_orbits", graphs=[network.as_json() for network in small], size=5)
        require_equal("small graphs", theirs.result, mine.result)
        report(f"10,000 graphs of 50 nodes and {edges} edges", "ORCA", theirs, mine, "equal")
