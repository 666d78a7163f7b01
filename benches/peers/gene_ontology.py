"""go-enrich against goatools and cafaeval."""

import csv
import gzip
import math
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
from harness import Run, ours, peer, report, tara, timed, timer
from networks import data


def unpack(name: str, folder: str) -> str:
    """The peers do not read gzip."""
    path = Path(folder) / name
    path.write_bytes(gzip.decompress(data(f"yeast-human/{name}.gz").read_bytes()))
    return str(path)


def table(path: str) -> list[dict[str, str]]:
    with open(path) as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def goatools_ontology(path: str) -> Run:
    from goatools.obo_parser import GODag

    return Run(timed(lambda: GODag(path, optional_attrs={"relationship"})).seconds)


def goatools_annotations(path: str) -> Run:
    from goatools.anno.gaf_reader import GafReader

    return Run(timed(lambda: GafReader(path)).seconds)


def goatools_enrichment(obo: str, gaf: str, genes: list[str], background: list[str]) -> Run:
    from goatools.anno.gaf_reader import GafReader
    from goatools.goea.go_enrichment_ns import GOEnrichmentStudyNS
    from goatools.obo_parser import GODag

    def test() -> dict[str, tuple[int, int, float, float]]:
        ontology = GODag(obo, optional_attrs={"relationship"})
        annotations = GafReader(gaf, godag=ontology).get_ns2assc()
        study = GOEnrichmentStudyNS(background, annotations, ontology, relationships={"part_of"}, methods=["fdr_bh"])
        return {t.GO: (t.study_count, t.pop_count, t.p_uncorrected, t.p_fdr_bh) for t in study.run_study(genes)}

    return timed(test)


def current_rows(gaf: str, obo: str) -> list[list[str]]:
    """The rows whose terms are current. goatools does not follow replacements, and counts a gene twice
    where a term is listed under an alternative id too."""
    stanzas = Path(obo).read_text().split("\n[Term]\nid: ")[1:]
    current = {stanza[:10] for stanza in stanzas if "is_obsolete: true" not in stanza}
    rows = [line.split("\t") for line in Path(gaf).read_text().splitlines() if not line.startswith("!")]
    return [row for row in rows if row[4] in current]


def against_goatools() -> None:
    with tempfile.TemporaryDirectory() as folder:
        obo, human, yeast = (unpack(name, folder) for name in ("go-basic.obo", "human.gaf", "yeast.gaf"))
        report("loading go-basic.obo", "goatools", peer(1, goatools_ontology, obo), ours(1, "load_ontology", path=obo))
        theirs = peer(1, goatools_annotations, human)
        report("loading the human GAF", "goatools", theirs, ours(1, "load_annotations", path=human))

        rows = current_rows(yeast, obo)
        Path(yeast).write_text("!gaf-version: 2.2\n" + "".join("\t".join(row) + "\n" for row in rows))
        background = sorted({row[1] for row in rows})
        genes = sorted({row[1] for row in rows if row[2].startswith(("RAD", "CDC"))})
        Path(f"{folder}/genes").write_text("\n".join(genes))
        options = ("--go", yeast, "--ontology", obo, "--two-sided", "-o", f"{folder}/out")
        mine = timed(lambda: tara("enrich", f"{folder}/genes", *options))
        theirs, found = peer(2, goatools_enrichment, obo, yeast, genes, background), table(f"{folder}/out")
    for row in found:
        listed, annotated, p, adjusted = theirs.result[row["term"]]
        # goatools also tests the root of each aspect, which moves the correction a little.
        same_p = math.isclose(p, float(row["p"]), rel_tol=1e-6) and math.isclose(
            adjusted, float(row["adjusted_p"]), rel_tol=0.05
        )
        if (listed, annotated) != (int(row["list_count"]), int(row["background_count"])) or not same_p:
            raise SystemExit(f"goatools has {theirs.result[row['term']]} for {row}")
    report(
        "enrichment of a yeast list, with loading",
        "goatools",
        theirs,
        mine,
        f"{len(found)} of its {len(theirs.result)} terms, equal",
    )


def against_cafaeval() -> None:
    """Scores the vote of the anchors for yeast, on processes, both ways."""
    from cafaeval.evaluation import cafa_eval

    with tempfile.TemporaryDirectory() as folder:
        obo, truth, predicted = unpack("go-basic.obo", folder), defaultdict(list), defaultdict(list)
        for row in current_rows(unpack("yeast.gaf", folder), obo):
            if row[8] == "P" and row[6] == "IDA" and "NOT" not in row[3]:
                truth[row[10].split("|")[0]].append(row[4])
        files = {"left": "yeast.tsv", "right": "human.tsv", "right-go": "human.gaf", "anchors": "anchors.tsv"}
        study = [f"--{option}={data(f'yeast-human/{name}.gz')}" for option, name in files.items()]
        tara("predict", *study, "--ontology", obo, "--method", "sequence", "-o", folder)
        for found in table(f"{folder}/predictions.tsv"):
            # Half a thousandth keeps scores off the thresholds, where rounding would decide.
            predicted[found["protein"]].append((found["term"], float(found["score"]) - 0.0005))

        numbered_truth = [[int(term[3:]) for term in terms] for terms in truth.values()]
        numbered = [[(int(term[3:]), score) for term, score in predicted[protein]] for protein in truth]
        mine = timer(1, {"assess": {"ontology": obo, "truth": numbered_truth, "predicted": numbered}})[0]

        Path(f"{folder}/scores").mkdir()
        Path(f"{folder}/scores/ours").write_text("".join(f"{p}\t{t}\t{s}\n" for p in truth for t, s in predicted[p]))
        Path(f"{folder}/truth").write_text("".join(f"{p}\t{t}\n" for p in truth for t in truth[p]))
        Path(f"{folder}/bits").write_text("".join(f"GO:{int(t):07}\t{bits}\n" for t, bits in mine["bits"].items()))
        curves = cafa_eval(obo, f"{folder}/scores", f"{folder}/truth", ia=f"{folder}/bits", no_orphans=True)[0]
    theirs = (curves["f"].max(), curves["s_w"].min())
    print(f"Fmax {theirs[0]:.6f}, ours {mine['fmax']:.6f}; Smin {theirs[1]:.6f}, ours {mine['smin']:.6f}")
    if not np.allclose(theirs, (mine["fmax"], mine["smin"]), atol=1e-6):
        raise SystemExit("cafaeval disagrees")
