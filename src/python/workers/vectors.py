"""Word vectors, for the weighting of that name and for the small networks."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from arrays import Json, packed, read


class _Sentences:
    """Runs of term numbers, each ended by -1, which gensim can read once for each epoch."""

    def __init__(self, tokens: Json) -> None:
        self.tokens = read(tokens)

    def __iter__(self) -> Iterator[list[int]]:
        for before, end in pairwise([-1, *np.flatnonzero(self.tokens < 0)]):
            yield self.tokens[before + 1 : end].tolist()


def word2vec(tokens: Json, wanted: Json, dimensions: int, seed: int, epochs: int = 5) -> Json:
    """Skip-gram vectors of the wanted terms. One thread, as more would give other vectors at each run."""
    from gensim.models import Word2Vec

    model = Word2Vec(_Sentences(tokens), vector_size=dimensions, sg=1, min_count=1, workers=1, seed=seed, epochs=epochs)
    return packed([model.wv.vectors[model.wv.key_to_index[term]] for term in read(wanted).tolist()], "float32")
