"""Trains scikit-learn's tf-idf linear SVM on lines of `label<TAB>text`. Prints its CPU seconds, peak MB and F1."""

import json
import resource
import sys
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits


def read(path: str) -> tuple[list[str], list[str]]:
    with Path(path).open(encoding="utf-8") as lines:
        pairs = [line.split("\t", 1) for line in lines]
    return [text for _, text in pairs], [label for label, _ in pairs]


# Idle BLAS threads spin, which would count as its CPU time.
threadpool_limits(1)
model = make_pipeline(TfidfVectorizer(), LinearSVC()).fit(*read(sys.argv[1]))
usage = resource.getrusage(resource.RUSAGE_SELF)
texts, labels = read(sys.argv[2])
score = f1_score(labels, model.predict(texts), average="macro")
print(json.dumps({"seconds": usage.ru_utime + usage.ru_stime, "megabytes": usage.ru_maxrss / 1024, "macroF1": score}))
