"""The textCNN and BiLSTM of Sheikhi et al. (2023), over word embeddings learned from scratch."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from checkworthy.artifacts.manifest import NetworkSettings
from checkworthy.runtimes.torch.base import Network, masked_max, masked_mean
from checkworthy.runtimes.torch.papers.recurrent import Bidirectional


class WordLevel(Network):
    """Ends, as in the paper, in a unit for each of the two classes. Their difference is the log-odds."""

    def __init__(self, settings: NetworkSettings, width: int) -> None:
        super().__init__()
        self.words = nn.Embedding(settings.vocabulary_size, settings.embedding_size)
        nn.init.uniform_(self.words.weight, -0.25, 0.25)  # As in Kim (2014), whose textCNN the paper uses.
        self.dropout = nn.Dropout(settings.dropout)
        self.head = nn.Linear(width, 2 * settings.outputs)

    def embed(self, ids: Tensor) -> Tensor:
        return self.words(ids)

    def classify(self, summary: Tensor) -> Tensor:
        no, yes = self.head(self.dropout(summary)).chunk(2, dim=-1)
        return yes - no


class TextCNN(WordLevel):
    """Convolutions of several widths over word embeddings, pooled by their maximum."""

    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__(settings, settings.filters * len(settings.filter_sizes))
        self.sizes = settings.filter_sizes
        self.filters = nn.ModuleList(nn.Linear(size * settings.embedding_size, settings.filters) for size in self.sizes)

    def forward(self, embeddings: Tensor, mask: Tensor, features: Tensor) -> Tensor:
        # A filter starts at each word and reads zeros past the last, whatever the batch's width.
        words = functional.pad(embeddings * mask.unsqueeze(-1), (0, 0, 0, max(self.sizes) - 1))
        width = mask.shape[1]
        responses = []
        for size, linear in zip(self.sizes, self.filters, strict=True):
            assert isinstance(linear, nn.Linear)
            kernel = linear.weight.view(-1, size, words.shape[-1]).permute(0, 2, 1).unsqueeze(2)
            response = functional.conv2d(words.transpose(1, 2).unsqueeze(2), kernel, linear.bias)
            responses.append(masked_max(response.squeeze(2).transpose(1, 2)[:, :width], mask))
        return self.classify(torch.cat(responses, dim=-1).relu())


class BiLSTM(WordLevel):
    """An LSTM that reads the word embeddings in both directions."""

    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__(settings, 64)
        self.lstm = Bidirectional(nn.LSTM, settings.embedding_size, settings.hidden_size)
        self.hidden = nn.Linear(4 * settings.hidden_size, 64)

    def forward(self, embeddings: Tensor, mask: Tensor, features: Tensor) -> Tensor:
        states = self.lstm(embeddings, mask)
        pooled = torch.cat([masked_mean(states, mask), masked_max(states, mask)], dim=-1)
        return self.classify(self.hidden(pooled).relu())
