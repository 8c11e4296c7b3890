"""AT-BiLSTM. Numbers in comments are the paper's sections.

The texts of a batch all have the same number of words, so there is no padding to mask.
"""

import torch
from torch import Tensor, nn

from ml.labels import INDICATORS, SENTIMENTS
from ml.text.clauses import WINDOW


class InputLayer(nn.Module):
    """3.2: a word's embedding, its position, and a CNN over its characters."""

    def __init__(self, words: int, characters: int, word_size: int, character_size: int) -> None:
        super().__init__()
        self.word = nn.Embedding(words, word_size)
        self.position = nn.Embedding(WINDOW, 16)
        self.character = nn.Embedding(characters, character_size, padding_idx=0)
        self.convolution = nn.Conv1d(character_size, character_size, kernel_size=2)
        self.size = word_size + 16 + character_size

    def forward(self, words: Tensor, characters: Tensor) -> Tensor:
        batch, length = words.shape
        spelling = self.character(characters).flatten(0, 1).transpose(1, 2)
        shape = self.convolution(spelling).amax(dim=-1).reshape(batch, length, -1)
        position = self.position(torch.arange(length, device=words.device).expand(batch, length))
        return torch.cat([self.word(words), position, shape], dim=-1)


class InteractiveAttention(nn.Module):
    """3.4, with the evaluation indicators where the paper has user information."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.indicators = nn.Parameter(torch.randn(len(INDICATORS), size) / size**0.5)

    def forward(self, states: Tensor) -> Tensor:
        interaction = states @ self.indicators.T
        words_by_indicator = interaction.softmax(dim=1)
        indicator_weights = interaction.softmax(dim=2).mean(dim=1, keepdim=True)
        return (words_by_indicator * indicator_weights).sum(dim=2)


class AtBiLstm(nn.Module):
    input_names = ("words", "characters")
    output_names = ("comment", "attention")

    def __init__(
        self,
        words: int,
        characters: int,
        word_size: int = 128,
        character_size: int = 64,
        hidden_size: int = 250,
        decoder_size: int = 64,
        noise: float = 0.2,
        input_dropout: float = 0.25,
        state_dropout: float = 0.25,
    ) -> None:
        super().__init__()
        self.noise = noise
        self.input = InputLayer(words, characters, word_size, character_size)
        self.input_dropout = nn.Dropout(input_dropout)
        self.bilstm = nn.LSTM(
            self.input.size, hidden_size // 2, batch_first=True, bidirectional=True
        )
        self.state_dropout = nn.Dropout(state_dropout)
        self.attention = InteractiveAttention(hidden_size)
        self.post_lstm = nn.LSTM(hidden_size, decoder_size, batch_first=True)
        self.output = nn.Linear(decoder_size + hidden_size, len(SENTIMENTS))

    def forward(self, words: Tensor, characters: Tensor) -> tuple[Tensor, Tensor]:
        x = self.input(words, characters)
        if self.training:
            x = x + self.noise * torch.randn_like(x)
        states, _ = self.bilstm(self.input_dropout(x))  # 3.3
        states = self.state_dropout(states)
        attention = self.attention(states)
        weighted = states * attention[..., None]
        decoded, _ = self.post_lstm(weighted)  # 3.5
        summary = torch.cat([decoded[:, -1], weighted.sum(dim=1)], dim=-1)
        return self.output(summary), attention  # 3.6
