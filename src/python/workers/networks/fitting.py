"""A network with its optimiser."""

import os
from pathlib import Path

import torch
from arrays import Json
from safetensors import safe_open
from safetensors.torch import save_file

from networks.network import DEVICE, Network


class Fitting:
    def __init__(self, network: Network, decay: float) -> None:
        self.network = network.to(DEVICE)
        self.optimiser = torch.optim.AdamW(network.groups(), weight_decay=decay, fused=True)
        self.free = [one for group in self.optimiser.param_groups for one in group["params"]]

    def step(self, examples: list[Json], rate: float, seed: int) -> float:
        """An example's `targets` are places in its flat output, which share its `weight`. Returns the summed loss."""
        # Seeded afresh, so that a checkpoint needs no state of any device's generator.
        torch.manual_seed(seed)
        self.network.train()
        total = sum(example["weight"] for example in examples)
        summed = 0.0
        for tray, output in self.network.passes(examples):
            wanted = torch.zeros(len(tray), output[0].numel())
            for row, i in enumerate(tray):
                targets = torch.tensor(examples[i]["targets"])
                wanted[row].index_add_(0, targets, torch.full(targets.shape, examples[i]["weight"] / len(targets)))
            loss = -(output.flatten(1) * wanted.to(DEVICE)).sum()
            torch.autograd.backward(loss / total)
            summed += loss.item()
        if not torch.nn.utils.clip_grad_norm_(self.free, 1.0, foreach=DEVICE.type != "mps").isfinite():
            raise FloatingPointError("the loss is no longer a number")
        for group in self.optimiser.param_groups:
            group["lr"] = rate * group["pace"]
        self.optimiser.step()
        self.optimiser.zero_grad()
        return summed

    def store(self, path: Path, progress: str) -> None:
        """One file holds the weights, the moments and the caller's progress, so that they always agree."""
        tensors = {f"{i} value": one.detach() for i, one in enumerate(self.free)}
        for i, state in self.optimiser.state_dict()["state"].items():
            tensors |= {f"{i} {name}": value for name, value in state.items()}
        part = path.with_suffix(".part")
        save_file({name: value.cpu().contiguous() for name, value in tensors.items()}, part, {"progress": progress})
        os.replace(part, path)

    def restore(self, path: Path) -> str:
        states: dict[int, Json] = {}
        with safe_open(path, "pt") as file:
            for key in file.keys():  # noqa: SIM118 (it is no dictionary)
                i, name = key.split()
                states.setdefault(int(i), {})[name] = file.get_tensor(key).clone()
            progress: str = file.metadata()["progress"]
        for i, one in enumerate(self.free):
            one.data.copy_(states[i].pop("value"))
        moments = {i: state for i, state in states.items() if state}
        self.optimiser.load_state_dict({**self.optimiser.state_dict(), "state": moments})
        return progress
