"""The student: the small network that ships. src/annotate/portuguese/network.ts runs the same computation."""

import base64
from typing import Any

import torch
from bridge import serve
from heads import Heads, Learner, Outputs, padded
from torch import Tensor, nn
from torch.nn import functional

START, END = 0, 1


class Recurrent(nn.Module):
    """A word type is the sum of its cues' vectors. Bidirectional LSTM layers read the types between two end marks."""

    def __init__(self, types: list[list[int]], cue_dropout: list[float], sizes: dict[str, int], dropout: float) -> None:
        super().__init__()
        self.types = padded(types, -1)
        self.cue_dropout = torch.tensor(cue_dropout)
        self.dropout = dropout
        self.cues = nn.EmbeddingBag(len(cue_dropout), sizes["word"], mode="sum")
        nn.init.normal_(self.cues.weight, std=0.03)
        widths = [sizes["word"]] + [2 * sizes["state"]] * (sizes["layers"] - 1)
        self.layers = nn.ModuleList(nn.LSTM(width, sizes["state"], bidirectional=True) for width in widths)

    def forward(self, sentences: list[list[int]]) -> Tensor:
        ids = padded([[START, *words, END] for words in sentences], END).T
        table = self.types[ids.flatten()]
        kept = table >= 0
        if self.training:
            kept &= torch.rand(table.shape) >= self.cue_dropout[table]
        counts = kept.sum(1)
        states = self.cues(table[kept], counts.cumsum(0) - counts).view(*ids.shape, -1)
        states = functional.layer_norm(states, states.shape[2:])
        for layer in self.layers:
            states, _ = layer(self.thinned(states))
        return self.thinned(states)[:-1].transpose(0, 1)

    def thinned(self, states: Tensor) -> Tensor:
        """Dropout with one mask a sentence, which costs far less to draw than one a word."""
        return states * functional.dropout(torch.ones_like(states[:1]), self.dropout, self.training)


class Student(Learner):
    def parameters(self) -> dict[str, Any]:
        """Every parameter by name, as little-endian floats in base 64."""
        return {
            name: base64.b64encode(values.detach().numpy().astype("<f4").tobytes()).decode()
            for name, values in self.model.named_parameters()
        }


def student(
    types: list[list[int]], cue_dropout: list[float], sizes: dict[str, int], dropout: float, outputs: Outputs, seed: int
) -> Student:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    heads = Heads(2 * sizes["state"], sizes["tag"], sizes["arc"], sizes["relation"], outputs)
    return Student(Recurrent(types, cue_dropout, sizes, dropout), heads, (5e-3, 3e-3), 0.04)


serve(student)
