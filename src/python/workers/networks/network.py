"""What every network is to the service: a module from rows of ids to log-probabilities."""

from collections.abc import Iterator
from pathlib import Path

import torch
from arrays import Json
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

DEVICE = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
EXTRAS = ("segments", "marks")


class Network(nn.Module):
    """`forward(ids, mask, segments, marks)` gives log-probabilities, whose first dimension is the example."""

    padding = 0
    #: Whether its products are done in bfloat16.
    halved = False
    #: The padded tokens of one pass, and how many of them may be padding before a second pass costs less.
    tray, slack = 4096, 96

    def groups(self) -> list[Json]:
        """The optimiser's groups. `pace` multiplies a group's learning rate."""
        return [{"params": [one for one in self.parameters() if one.requires_grad], "pace": 1}]

    def save(self, folder: Path) -> None:
        raise NotImplementedError

    def passes(self, examples: list[Json]) -> Iterator[tuple[list[int], Tensor]]:
        """Runs examples of like length together, and gives their numbers and their padded output."""
        for tray in self._trays([len(example["ids"]) for example in examples]):
            rows = [examples[i] for i in tray]
            ids = _padded([row["ids"] for row in rows], self.padding)
            extras = [_padded([row.get(name) or [0] * len(row["ids"]) for row in rows], 0) for name in EXTRAS]
            mask = _padded([[1] * len(row["ids"]) for row in rows], 0)
            with torch.autocast(DEVICE.type, torch.bfloat16, enabled=self.halved):
                output = self(ids, mask, *extras)
            yield tray, output

    def _trays(self, lengths: list[int]) -> list[list[int]]:
        slack = self.slack if DEVICE.type == "cpu" else self.tray
        trays: list[list[int]] = []
        waste = 0
        for i in sorted(range(len(lengths)), key=lambda i: -lengths[i]):
            width = lengths[trays[-1][0]] if trays else 0
            waste += width - lengths[i]
            if not trays or waste > slack or width * (len(trays[-1]) + 1) > self.tray:
                trays.append([])
                waste = 0
            trays[-1].append(i)
        return trays


def _padded(rows: list[list[int]], value: int) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=value).to(DEVICE)
