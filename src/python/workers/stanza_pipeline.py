"""Stanza's tagger, lemmatizer and parser, over words that are already split."""

from pathlib import Path
from typing import Any

from bridge import serve

# Without `mwt`: contractions arrive as their words.
PROCESSORS = "tokenize,pos,lemma,depparse"


class StanzaPipeline:
    def __init__(self, models: str, download: bool) -> None:
        # Imported here, so that a missing package is an answer to `start` and not a crash.
        import stanza

        if download:
            stanza.download("pt", model_dir=models, processors=PROCESSORS, verbose=False)
        self.version = stanza.__version__
        # Stanza takes a GPU where there is one. Left to itself, it would fetch its index again at every start.
        self.pipeline = stanza.Pipeline(
            "pt", dir=models, processors=PROCESSORS, tokenize_pretokenized=True, download_method=None, verbose=False
        )

    def describe(self) -> dict[str, str]:
        return {"version": self.version, "model": Path(self.pipeline.config["depparse_model_path"]).stem}

    def annotate(self, sentences: list[list[str]]) -> list[list[list[Any]]]:
        return [
            [[word.lemma, word.upos, word.feats, word.head, word.deprel] for word in sentence.words]
            for sentence in self.pipeline(sentences).sentences
        ]


serve(StanzaPipeline)
