"""The output layers and the fitting loop that the teacher and the student share."""

from typing import Any, TypedDict

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

IGNORED = -100
IMPOSSIBLE = -1e4


class Example(TypedDict):
    inputs: list[Any]
    tags: list[int]
    heads: list[int]
    relations: list[int]


class Outputs(TypedDict):
    """See training/labels.ts."""

    uposCount: int
    featureCount: int
    relationCount: int
    tagUpos: list[int]
    tagFeatures: list[list[int]]
    distanceBuckets: list[int]


def padded(rows: list[list[int]], value: int) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=value)


class Heads(nn.Module):
    """Reads tags, heads and relations off one vector a word. Vector 0 of a sentence stands for the root."""

    def __init__(self, width: int, tag: int, arc: int, relation: int, outputs: Outputs) -> None:
        super().__init__()
        self.upos_count = outputs["uposCount"]
        self.tag_upos = torch.tensor(outputs["tagUpos"])
        self.buckets = torch.tensor(outputs["distanceBuckets"])
        self.tag_features = torch.zeros(outputs["featureCount"], len(self.tag_upos))
        for index, features in enumerate(outputs["tagFeatures"]):
            self.tag_features[features, index] = 1
        self.upos_mask = (self.tag_upos[None] != torch.arange(self.upos_count)[:, None]) * IMPOSSIBLE
        self.parts = [tag, arc, arc, relation, relation, int(self.buckets.max()) + 1]
        self.project = nn.Linear(width, sum(self.parts))
        self.tag = nn.Linear(tag, self.upos_count + outputs["featureCount"])
        self.tag_bias = nn.Parameter(torch.zeros(len(self.tag_upos)))
        self.relation = nn.Linear(relation, outputs["relationCount"])

    def arc_scores(self, query: Tensor, key: Tensor, distance: Tensor, lengths: Tensor) -> Tensor:
        places = torch.arange(key.shape[1])
        offsets = places[None] - places[1:, None]
        reach = len(self.buckets) // 2
        buckets = self.buckets[offsets.clamp(-reach, reach) + reach]
        # No word heads itself, so the bucket of offset 0 is free to serve the root.
        buckets[:, 0] = self.buckets[reach]
        scores: Tensor = (query[:, 1:] @ key.transpose(1, 2)).float() * key.shape[2] ** -0.5
        scores = scores + distance[:, 1:].float().gather(2, buckets.expand(len(key), -1, -1))
        return scores.masked_fill((places > lengths[:, None, None]) | (offsets == 0), IMPOSSIBLE)

    def forward(self, states: Tensor, lengths: Tensor, upos: Tensor | None, heads: Tensor | None) -> list[Tensor]:
        """Scores of UPOS, tags, heads and relations. Tags follow `upos` and relations `heads`, else the best."""
        tag, query, key, dependent, governor, distance = self.project(states).split(self.parts, 2)
        scores = self.tag(tag[:, 1:].relu())
        upos_scores = scores[..., : self.upos_count].float()
        tag_scores = (scores[..., self.upos_count :] @ self.tag_features).float()
        tag_scores = tag_scores + (self.upos_mask + self.tag_bias)[upos_scores.argmax(2) if upos is None else upos]
        arcs = self.arc_scores(query, key, distance, lengths)
        chosen = (arcs.argmax(2) if heads is None else heads)[..., None].expand(-1, -1, governor.shape[2])
        relations = self.relation((dependent[:, 1:] + governor.gather(1, chosen)).relu()).float()
        return [upos_scores, tag_scores, arcs, relations]


class Learner:
    """Fits and applies an encoder with its heads. The caller chooses every batch and its learning rate."""

    def __init__(self, encoder: nn.Module, heads: Heads, rates: tuple[float, float], decay: float) -> None:
        self.encoder, self.heads, self.rates = encoder, heads, rates
        self.model = nn.ModuleDict({"encoder": encoder, "heads": heads})
        groups = [{"params": [p for p in part.parameters() if p.requires_grad]} for part in (encoder, heads)]
        self.optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=decay, fused=True)

    def scores(self, inputs: list[list[Any]], upos: Tensor | None = None, heads: Tensor | None = None) -> list[Tensor]:
        with torch.autocast("cpu", torch.bfloat16):
            lengths = torch.tensor([len(words) for words in inputs])
            return list(self.heads(self.encoder(inputs), lengths, upos, heads))

    def fit(self, batches: list[list[Example]], rates: list[float]) -> float:
        """One step a batch, at that share of the full learning rate. Returns the mean loss."""
        self.model.train()
        total = 0.0
        for batch, share in zip(batches, rates, strict=True):
            tags = padded([example["tags"] for example in batch], IGNORED)
            heads = padded([example["heads"] for example in batch], IGNORED)
            relations = padded([example["relations"] for example in batch], IGNORED)
            upos = self.heads.tag_upos[tags.clamp(min=0)]
            scores = self.scores([example["inputs"] for example in batch], upos, heads.clamp(min=0))
            targets = [upos.masked_fill(tags == IGNORED, IGNORED), tags, heads, relations]
            pairs = zip(scores, targets, strict=True)
            loss = torch.stack([functional.cross_entropy(s.flatten(0, 1), t.flatten()) for s, t in pairs]).sum()
            for group, rate in zip(self.optimizer.param_groups, self.rates, strict=True):
                group["lr"] = rate * share
            self.optimizer.zero_grad()
            torch.autograd.backward(loss)
            self.optimizer.step()
            total += loss.item()
        return total / len(batches)

    def predict(self, batches: list[list[list[Any]]]) -> list[dict[str, list[int]]]:
        self.model.eval()
        labels = []
        with torch.no_grad():
            for batch in batches:
                _, tags, heads, relations = (scores.argmax(2).tolist() for scores in self.scores(batch))
                for row, words in enumerate(batch):
                    n = len(words)
                    labels.append({"tags": tags[row][:n], "heads": heads[row][:n], "relations": relations[row][:n]})
        return labels

    def save(self, path: str) -> None:
        torch.save({name: p for name, p in self.model.named_parameters() if p.requires_grad}, path)

    def load(self, path: str) -> None:
        self.model.load_state_dict(torch.load(path), strict=False)
