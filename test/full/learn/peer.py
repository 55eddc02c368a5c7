"""What scikit-learn, imbalanced-learn and XGBoost give, for the tests to compare with."""

import warnings

import numpy as np
from bridge import serve
from imblearn import under_sampling
from scipy.sparse import csr_matrix
from sklearn import feature_selection, metrics
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.utils import all_estimators
from xgboost import XGBClassifier

warnings.simplefilter("ignore")
ESTIMATORS = dict(all_estimators(), XGBClassifier=XGBClassifier, OneVsRestClassifier=OneVsRestClassifier)


def make(value):
    """`{"class": name, ...}` is an estimator, at any depth."""
    if isinstance(value, list):
        return [tuple(make(item)) if isinstance(item, list) else make(item) for item in value]
    if isinstance(value, dict) and "class" in value:
        return ESTIMATORS[value["class"]](**{key: make(item) for key, item in value.items() if key != "class"})
    return value


class Peer:
    def learn(self, estimator, x, y, test, method, dense=False, folds=None):
        model = make(estimator)
        if folds:
            model.set_params(cv=[(fold["train"], fold["test"]) for fold in folds])
        form = np.array if dense else csr_matrix
        return getattr(model.fit(form(x), y), method)(form(test)).tolist()

    def sample(self, name, settings, x, y):
        seeded = {"random_state": 0} if "n_seeds_S" in settings else {}
        sampler = getattr(under_sampling, name)(sampling_strategy="majority", **settings, **seeded)
        sampler.fit_resample(np.array(x), np.array(y))
        size = np.bincount(y).max()
        draws = (np.random.RandomState(0).randint(0, size, settings.get("n_seeds_S", 0)) + 0.5) / size
        return {"rows": np.unique(sampler.sample_indices_).tolist(), "draws": draws.tolist()}

    def select(self, x, y, c):
        x = csr_matrix(x)
        lasso = ESTIMATORS["LogisticRegression"](C=c, l1_ratio=1, solver="saga", tol=1e-9, max_iter=50000).fit(
            x.toarray(), y
        )
        return {
            "chi2": feature_selection.chi2(x, y)[0].tolist(),
            "mi": feature_selection.mutual_info_classif(x, y).tolist(),
            "lasso": np.flatnonzero(lasso.coef_.any(axis=0)).tolist(),
        }

    def tfidf(self, x, sublinear):
        return TfidfTransformer(sublinear_tf=sublinear).fit_transform(x).toarray().tolist()

    def measure(self, y, probabilities, focus):
        predicted = np.argmax(probabilities, axis=1)
        micro = {"labels": focus, "average": "micro"}
        return {
            "accuracy": metrics.accuracy_score(y, predicted),
            "macroF1": metrics.f1_score(y, predicted, average="macro"),
            "weightedF1": metrics.f1_score(y, predicted, average="weighted"),
            "microF2": metrics.fbeta_score(y, predicted, beta=2, **micro),
            "microF1": metrics.f1_score(y, predicted, **micro),
            "precision": metrics.precision_score(y, predicted, **micro),
            "recall": metrics.recall_score(y, predicted, **micro),
            "rocAuc": metrics.roc_auc_score(y, probabilities, multi_class="ovr"),
            "logLoss": metrics.log_loss(y, probabilities),
        }


serve(Peer)
