"""One fit and its scoring on the paper's largest ground truth: pairclass against scikit-learn."""

import tempfile
import warnings
from dataclasses import dataclass

import numpy as np
from embeddings import functions, node2vec
from harness import Run, ours, peer, report, timed
from networks import real
from scipy import sparse


@dataclass
class Problem:
    """The first nine tenths of the pairs are for training."""

    features: np.ndarray
    operator: str
    pairs: np.ndarray
    labels: np.ndarray

    def parts(self) -> list[slice]:
        cut = len(self.pairs) * 9 // 10
        return [slice(cut), slice(cut, None)]

    def standardised(self, precision: type) -> list[np.ndarray]:
        left, right = (self.features.astype(precision)[ends] for ends in self.pairs.T)
        rows = np.abs(left - right) if self.operator == "absolute-difference" else (left + right) / 2
        train = rows[self.parts()[0]]
        rows -= train.mean(axis=0, dtype=np.float64)
        rows /= np.sqrt(np.einsum("ij,ij->j", train, train, dtype=np.float64) / len(train))
        return [rows[part] for part in self.parts()]

    def loss(self, weights: np.ndarray) -> float:
        scores = self.standardised(np.float64)[0] @ weights[:-1] + weights[-1]
        margins = np.where(self.labels[self.parts()[0]], -scores, scores)
        return float(np.logaddexp(0, margins).sum() + weights[:-1] @ weights[:-1] / 2)


def scikit_learn(problem: Problem, solver: str, tolerance: float, precision: type) -> Run:
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score

    def fit() -> np.ndarray:
        (train, test), (known, hidden) = (
            problem.standardised(precision),
            (problem.labels[part] for part in problem.parts()),
        )
        model = LogisticRegression(solver=solver, tol=tolerance, max_iter=500).fit(train, known)
        roc_auc_score(hidden, model.decision_function(test))
        return np.r_[model.coef_[0], model.intercept_].astype(np.float64)

    warnings.simplefilter("ignore")
    return timed(fit)


def labelled_pairs(labels: list[dict[int, set[str]]]) -> tuple[np.ndarray, np.ndarray]:
    """Every pair that shares a term, and as many that do not, shuffled."""
    columns = {
        term: at for at, term in enumerate({term for side in labels for terms in side.values() for term in terms})
    }
    cells = [
        np.array([(row, columns[term]) for row, terms in enumerate(side.values()) for term in terms]) for side in labels
    ]
    left, right = (sparse.csr_matrix((np.ones(len(c)), c.T), shape=(c[:, 0].max() + 1, len(columns))) for c in cells)
    is_related, random = (left @ right.T).astype(bool).toarray(), np.random.default_rng(0)
    related = np.argwhere(is_related)
    pairs = np.r_[related, random.choice(np.argwhere(~is_related), len(related), replace=False)]
    random.shuffle(pairs)
    nodes = [np.array(list(side))[ends] for side, ends in zip(labels, pairs.T, strict=True)]
    return np.stack(nodes, axis=1), is_related[tuple(pairs.T)]


def against_scikit_learn() -> None:
    network = real("integrated")
    pairs, labels = labelled_pairs(functions(network))
    orbits = ours(2, "node_orbits", graphs=[network.as_json()], size=5).result.astype(np.float32)
    for features, operator in ((orbits, "absolute-difference"), (node2vec(network, {}).result, "mean")):
        problem = Problem(features, operator, pairs, labels)
        train, test = (list(zip(pairs[part].tolist(), labels[part].tolist(), strict=True)) for part in problem.parts())
        with tempfile.NamedTemporaryFile(suffix=".npy") as file:
            np.save(file.name, features)
            mine = ours(2, "fit", features=[file.name] * 2, operator=operator, train=train, test=test)
        loss, converged = problem.loss(mine.result), []
        for solver in ("newton-cholesky", "lbfgs"):
            for precision in (np.float32, np.float64):
                for tolerance in (1e-4, 1e-6):
                    theirs = peer(2, scikit_learn, problem, solver, tolerance, precision)
                    if (their_loss := problem.loss(theirs.result)) < loss * (1 + 1e-6):
                        converged.append(
                            (theirs, f"{solver}, {precision.__name__}; loss {their_loss:.2f}, ours {loss:.2f}")
                        )
                        break
        fastest, note = min(converged, key=lambda found: found[0].seconds)
        report(f"{len(pairs)} pairs, {operator}", "scikit-learn", fastest, mine, note)
