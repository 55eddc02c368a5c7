"""The teacher: the lower layers of a pretrained transformer under the shared heads."""

import torch
from bridge import serve
from heads import Heads, Learner, Outputs, padded
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

# Ample for Portuguese words. It keeps a URL or a long number from filling the transformer's 512 places.
MOST_PIECES = 6


class Transformer(nn.Module):
    def __init__(self, name: str, layers: int, frozen: int) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.network = AutoModel.from_pretrained(
            name, num_hidden_layers=layers, add_pooling_layer=False, attention_probs_dropout_prob=0.0
        )
        for part in (self.network.embeddings, *self.network.encoder.layer[:frozen]):
            part.requires_grad_(False)

    def forward(self, sentences: list[list[str]]) -> Tensor:
        """A word's vector is the mean of its first and last pieces, since Portuguese inflects at the end."""
        rows, firsts, lasts = [], [], []
        for words in sentences:
            row, first, last = [self.tokenizer.cls_token_id], [0], [0]
            for pieces in self.tokenizer(words, add_special_tokens=False)["input_ids"]:
                first.append(len(row))
                row += pieces[:-1][: MOST_PIECES - 1] + (pieces[-1:] or [self.tokenizer.unk_token_id])
                last.append(len(row) - 1)
            rows.append([*row, self.tokenizer.sep_token_id][:512])
            firsts.append(first)
            lasts.append(last)
        ids = padded(rows, self.tokenizer.pad_token_id)
        states: Tensor = self.network(ids, attention_mask=ids != self.tokenizer.pad_token_id).last_hidden_state
        row_of = torch.arange(len(rows))[:, None]
        start, end = (states[row_of, padded(places, 0).clamp(max=511)] for places in (firsts, lasts))
        return nn.functional.dropout((start + end) / 2, 0.15, self.training)


def teacher(name: str, layers: int, frozen: int, outputs: Outputs, seed: int) -> Learner:
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    encoder = Transformer(name, layers, frozen)
    return Learner(encoder, Heads(encoder.network.config.hidden_size, 384, 256, 256, outputs), (1.5e-4, 1.5e-3), 0.01)


serve(teacher)
