"""The scorer of the CoNLL 2018 shared task, as Universal Dependencies maintains it."""

import io

from bridge import serve
from udtools.udeval import evaluate, load_conllu


class Scorer:
    def score(self, gold: str, system: str) -> dict[str, float]:
        scores = evaluate(load_conllu(io.StringIO(gold), "gold", {}), load_conllu(io.StringIO(system), "system", {}))
        return {name: score.f1 for name, score in scores.items()}


serve(Scorer)
