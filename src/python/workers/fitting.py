"""Fits the models of scikit-learn, XGBoost and gensim, and gives back their numbers. TypeScript predicts from those."""
# ruff: noqa: ANN401 (NumPy arrays and estimators have no types here)

import json
from typing import Any

import numpy as np
from arrays import Json, packed, read
from scipy.sparse import csr_matrix
from vectors import word2vec as word2vec


def _examples(examples: Json) -> tuple[Any, Any]:
    x = examples["x"]
    parts = (read(x["values"]).astype("float64"), read(x["indices"]), read(x["starts"]))
    return csr_matrix(parts, shape=(x["rows"], x["columns"])).sorted_indices(), read(examples["y"])


def _weighting(balanced: bool) -> str | None:
    return "balanced" if balanced else None


def _forest(trees: list[Json], bias: Any) -> Json:
    """Joins trees, each with its own numbering and a value at every node, into the Forest of learners/trees.ts."""
    roots = np.cumsum([0] + [len(one["left"]) for one in trees[:-1]])

    def joined(key: str) -> Any:
        return np.concatenate([one[key] for one in trees])

    is_leaf = joined("left") < 0
    offsets: Any = np.repeat(roots, [len(one["left"]) for one in trees])
    left, right = joined("left") + offsets, joined("right") + offsets
    return {
        "roots": packed(roots, "int32"),
        "columns": packed(np.where(is_leaf, -1, joined("columns")), "int32"),
        "thresholds": packed(joined("thresholds"), "float64"),
        "left": packed(np.where(is_leaf, np.cumsum(is_leaf) - 1, left), "int32"),
        "right": packed(right, "int32"),
        "zero": packed(np.where(joined("zero_left"), left, right), "int32"),
        "leaves": packed(joined("values")[is_leaf], "float32"),
        "bias": packed(bias, "float64"),
    }


def _grown(estimators: list[Any], classes: int) -> Json:
    trees = [
        {
            "left": one.children_left,
            "right": one.children_right,
            "columns": one.feature,
            "thresholds": one.threshold,
            "zero_left": one.threshold >= 0,
            "values": one.value[:, 0],
        }
        for one in (estimator.tree_ for estimator in estimators)
    ]
    return _forest(trees, np.zeros(classes))


def _growth(depth: int, leaf: int, criterion: str, balanced: bool, seed: int) -> Json:
    shape = {"max_depth": depth or None, "min_samples_leaf": leaf, "criterion": criterion}
    return {**shape, "class_weight": _weighting(balanced), "random_state": seed}


def tree(examples: Json, **growth: Any) -> Json:
    from sklearn.tree import DecisionTreeClassifier

    return _grown([DecisionTreeClassifier(**_growth(**growth)).fit(*_examples(examples))], examples["classes"])


def forest(examples: Json, trees: int, **growth: Any) -> Json:
    from sklearn.ensemble import RandomForestClassifier

    model = RandomForestClassifier(trees, n_jobs=-1, **_growth(**growth)).fit(*_examples(examples))
    return _grown(model.estimators_, examples["classes"])


def boosted(examples: Json, rounds: int, depth: int, rate: float, seed: int) -> Json:
    import xgboost

    classes = examples["classes"]
    # With one base score for all classes, softmax needs no bias.
    settings = {"objective": "multi:softprob", "num_class": classes, "base_score": 0.5}
    settings |= {"max_depth": depth, "eta": rate, "seed": seed}
    booster = xgboost.train(settings, xgboost.DMatrix(*_examples(examples)), rounds)
    model = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]
    trees = [
        {
            "left": one["left_children"],
            "right": one["right_children"],
            "columns": one["split_indices"],
            # XGBoost goes left below its threshold, and keeps a leaf's value in the same field.
            "thresholds": np.nextafter(np.array(one["split_conditions"], "float32"), np.float32("-inf")),
            "zero_left": one["default_left"],
            "values": np.outer(one["split_conditions"], np.eye(classes)[label]),
        }
        for one, label in zip(model["trees"], model["tree_info"], strict=True)
    ]
    return _forest(trees, np.zeros(classes))


def svm(examples: Json, kernel: str, c: float, gamma: float, degree: int, coef0: float, balanced: bool) -> Json:
    from sklearn.svm import SVC

    x, y = _examples(examples)
    classes = examples["classes"]
    variance = x.multiply(x).mean() - x.mean() ** 2
    gamma = gamma or (float(1 / (x.shape[1] * variance)) if variance > 0 else 1.0)
    weights, bias = np.zeros((len(y), classes)), np.zeros(classes)
    for label in range(classes == 2, classes):
        model = SVC(C=c, kernel=kernel, gamma=gamma, degree=degree, coef0=coef0, class_weight=_weighting(balanced))
        model.fit(x, y == label)
        weights[model.support_, label], bias[label] = model.dual_coef_.toarray()[0], model.intercept_[0]
    if classes == 2:
        weights[:, 0], bias[0] = -weights[:, 1], -bias[1]
    support = np.flatnonzero(weights.any(axis=1))
    arrays = {"weights": packed(weights[support], "float64"), "bias": packed(bias, "float64")}
    return {"support": packed(support, "int32"), "gamma": gamma, **arrays}


def lda(examples: Json, shrinkage: float) -> Json:
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

    x, y = _examples(examples)
    model = LinearDiscriminantAnalysis(solver="lsqr", shrinkage=shrinkage).fit(x.toarray(), y)
    weights, bias = model.coef_, model.intercept_
    if examples["classes"] == 2:
        weights, bias = np.vstack([-weights, weights]) / 2, np.hstack([-bias, bias]) / 2
    return {"weights": packed(weights.T, "float32"), "bias": packed(bias, "float64")}


def qda(examples: Json, shrinkage: float) -> Json:
    from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

    x, y = _examples(examples)
    # The variances of tf-idf lie below the default tolerance, which would take them for zero.
    model = QuadraticDiscriminantAnalysis(solver="eigen", shrinkage=shrinkage, tol=1e-15).fit(x.toarray(), y)
    classes = []
    for rotation, scaling, mean, prior in zip(
        model.rotations_, model.scalings_, model.means_, model.priors_, strict=True
    ):
        whitening = rotation / np.sqrt(scaling)
        arrays = {"whitening": packed(whitening, "float32"), "centre": packed(mean @ whitening, "float64")}
        classes.append({**arrays, "bias": float(np.log(prior) - np.log(scaling).sum() / 2)})
    return {"classes": classes}


def versions() -> dict[str, str]:
    import gensim
    import sklearn
    import xgboost

    return {"scikit-learn": sklearn.__version__, "XGBoost": xgboost.__version__, "gensim": gensim.__version__}
