"""The networks of Shu (2021), section 4.4, over fixed word vectors. Id 0 is padding."""

from pathlib import Path

import torch
from arrays import Json, read
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from networks.network import Network

FILE = "model.safetensors"
KERNEL, POOL = 5, 3


class Convolutions(nn.Module):
    """Three layers with max pooling between. Padding is zeroed, so that it changes no document's result."""

    def __init__(self, width: int, units: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(nn.Conv1d(size, units, KERNEL, padding="same") for size in (width, units, units))

    def forward(self, states: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        states, mask = states.transpose(1, 2), mask.unsqueeze(1)
        for depth, layer in enumerate(self.layers):
            if depth > 0:
                states, mask = (functional.max_pool1d(one, POOL, ceil_mode=True) for one in (states, mask))
            states = layer(states).relu() * mask
        return states.transpose(1, 2), mask.squeeze(1)


class Recurrence(nn.Module):
    """Each direction is a network of its own, which keeps padding last without the cost of packed sequences."""

    def __init__(self, kind: str, width: int, units: int, layers: int, bidirectional: bool) -> None:
        super().__init__()
        cell = nn.LSTM if kind == "lstm" else nn.GRU
        self.directions = nn.ModuleList(cell(width, units, layers, batch_first=True) for _ in range(1 + bidirectional))

    def forward(self, states: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Without attention only the last state counts. It has read all of the text, in each direction."""
        outputs = [self.directions[0](states)[0]]
        if len(self.directions) > 1:
            mirror = (mask.sum(1, keepdim=True).long() - 1 - torch.arange(mask.shape[1], device=mask.device)).clamp(0)
            outputs.append(self.directions[1](states.take_along_dim(mirror.unsqueeze(-1), 1))[0])
        return torch.cat(outputs, -1), mask


class Small(Network):
    tray, slack = 1 << 15, 1 << 11

    def __init__(self, design: Json) -> None:
        super().__init__()
        self.kind, width, units = design["kind"], design["dimensions"], design["units"]
        self.embedding = nn.Embedding.from_pretrained(torch.zeros(design["terms"] + 1, width))  # type: ignore[no-untyped-call]
        self.dropout = nn.Dropout(design["dropout"])
        self.reader: nn.Module | None = None
        if self.kind == "cnn":
            self.reader, width = Convolutions(width, units), units
        elif self.kind != "mlp":
            self.reader = Recurrence(self.kind, width, units, design["layers"], design["bidirectional"])
            width = units * (1 + design["bidirectional"])
        # Bahdanau's additive score, with a learnt query.
        self.attention = (
            nn.Sequential(nn.Linear(width, units), nn.Tanh(), nn.Linear(units, 1)) if design["attention"] else None
        )
        dense = [nn.Linear(width, units), nn.ReLU()] if self.kind in ("mlp", "cnn") else []
        self.head = nn.Sequential(*dense, self.dropout, nn.Linear(units if dense else width, design["outputs"]))
        if "source" in design:
            self.load_state_dict(load_file(Path(design["source"], FILE)))
        else:
            vectors = torch.from_numpy(read(design["vectors"])).view(design["terms"], -1)
            # Skip-gram vectors share a large common part, which tells no word from another.
            centred = vectors - vectors.mean(0)
            self.embedding.weight.data[1:] = centred / centred.std().clamp(1e-6)

    def forward(self, ids: Tensor, present: Tensor, *_extras: Tensor) -> Tensor:
        states, mask = self.embedding(ids), present.float()
        if self.reader:
            states, mask = self.reader(states, mask)
        logits: Tensor = self.head(self._pooled(states, mask.unsqueeze(-1)))
        return logits.log_softmax(-1)

    def _pooled(self, states: Tensor, mask: Tensor) -> Tensor:
        if self.attention:
            weights: Tensor = self.attention(states).masked_fill(mask == 0, -torch.inf).softmax(1)
            return (weights * states).sum(1)
        if self.kind == "mlp":
            return states.sum(1) / mask.sum(1)
        if self.kind == "cnn":
            return states.amax(1)
        return states.take_along_dim(mask.sum(1, keepdim=True).long() - 1, 1).squeeze(1)

    def save(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        save_file({name: value.cpu().clone() for name, value in self.state_dict().items()}, folder / FILE)
