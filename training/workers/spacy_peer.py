"""spaCy's pt_core_news_md over given words, for comparison. Its entity recogniser is left out, as we have none."""

import time
from typing import Any

import spacy
from bridge import serve
from spacy.tokens import Doc


class SpacyPeer:
    def __init__(self) -> None:
        self.nlp = spacy.load("pt_core_news_md", exclude=["ner"])

    def annotate(self, sentences: list[list[str]]) -> dict[str, Any]:
        """The analyses as stanza_pipeline.py gives them, and the CPU time of spaCy's pipeline alone."""
        docs = [Doc(self.nlp.vocab, words, sent_starts=[i == 0 for i in range(len(words))]) for words in sentences]
        start = time.process_time()
        docs = list(self.nlp.pipe(docs, batch_size=64))
        seconds = time.process_time() - start
        analyses = [
            [[w.lemma_, w.pos_, str(w.morph), 0 if w.head == w else w.head.i + 1, w.dep_.lower()] for w in doc]
            for doc in docs
        ]
        return {"analyses": analyses, "seconds": seconds}


serve(SpacyPeer)
