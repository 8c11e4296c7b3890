"""BERT-BiGRU-MHA. Numbers in comments are the paper's equations.

The texts of a batch all have the same length, so there is no padding to mask.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import BertConfig, BertModel

from ml.labels import INDICATORS, POLARITIES
from ml.outputs import COMMENT_WIDTH, TERM_TAGS


class MultiHeadAttention(nn.Module):
    def __init__(self, size: int, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.query_key_value = nn.Linear(size, 3 * width)
        self.output = nn.Linear(width, width)

    def forward(self, x: Tensor) -> Tensor:
        batch, length, _ = x.shape
        parts = self.query_key_value(x).chunk(3, dim=-1)  # (20)
        query, key, value = (
            p.reshape(batch, length, self.heads, -1).transpose(1, 2) for p in parts
        )
        z = functional.scaled_dot_product_attention(query, key, value)  # (21)
        return self.output(z.transpose(1, 2).reshape(batch, length, -1))  # (22), (23)


class BertBiGruMha(nn.Module):
    input_names = ("tokens",)
    output_names = ("comment", "terms", "opinions", "states")

    def __init__(self, bert: dict[str, Any], width: int, heads: int = 4) -> None:
        super().__init__()
        config = BertConfig(**bert)
        self.bert = BertModel(config, add_pooling_layer=False)
        size = config.hidden_size
        self.dropout = nn.Dropout(config.hidden_dropout_prob)
        self.narrow = nn.Linear(size, width)
        self.bigru = nn.GRU(width, width // 2, batch_first=True, bidirectional=True)
        self.attention = MultiHeadAttention(size, width, heads)
        self.mu = nn.Parameter(torch.tensor(0.5))
        self.term_head = nn.Linear(size + width, TERM_TAGS)
        self.pair_head = nn.Linear(size + width, len(INDICATORS) * len(POLARITIES))
        self.indicator_head = nn.Linear(size + width, len(INDICATORS))
        self.polarity_head = nn.Linear(size + width, len(POLARITIES))
        self.comment_head = nn.Linear(2 * (size + width), COMMENT_WIDTH)
        nn.init.constant_(self.pair_head.bias, -4.0)

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        layers = [self.bert.embeddings(input_ids=tokens)]
        for layer in self.bert.encoder.layer:
            layers.append(layer(layers[-1]))
        x = layers[-1]

        h, _ = self.bigru(self.narrow(x))  # (17), (18)
        z = self.attention(x)
        o = (1 - self.mu) * z + self.mu * h  # (24)

        features = self.dropout(torch.cat([x, o], dim=-1))
        pooled = torch.cat([features.mean(dim=1), features.amax(dim=1)], dim=-1)
        states = torch.cat([layers[len(layers) // 2], x], dim=-1)
        return self.comment_head(pooled), self.term_head(features), self.opinions(features), states

    def opinions(self, features: Tensor) -> Tensor:
        """Rare pairs of indicator and polarity borrow from what their two halves learn."""
        shared = self.indicator_head(features)[..., None] + self.polarity_head(features)[:, :, None]
        return self.pair_head(features) + shared.flatten(2)
