"""Runs the suites named on the command line, or all of them."""

import argparse
from collections.abc import Callable

import classifiers
import embeddings
import gene_ontology
import orbits

SUITES: dict[str, Callable[[], None]] = {
    "orbits": orbits.real_networks,
    "orbits-generated": orbits.generated_graphs,
    "orbits-orca": orbits.against_orca,
    "node2vec": embeddings.against_gensim,
    "node2vec-others": embeddings.against_others,
    "node2vec-settings": embeddings.other_settings,
    "node2vec-planted": embeddings.planted_communities,
    "walks": embeddings.walks_alone,
    "metapath2vec": embeddings.metapaths,
    "formats": embeddings.formats,
    "logistic": classifiers.against_scikit_learn,
    "goatools": gene_ontology.against_goatools,
    "cafaeval": gene_ontology.against_cafaeval,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=", ".join(SUITES))
    for name in parser.parse_args().suites or SUITES:
        if name not in SUITES:
            parser.error(f"no suite is named {name}")
        print(f"\n## {name}", flush=True)
        SUITES[name]()
