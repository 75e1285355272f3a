"""Classifiers over a transformer encoder: a plain head, and the two of Hüsünbeyi et al. (2022) that add features."""

from typing import Any

import torch
from torch import Tensor, nn

from checkworthy.artifacts.manifest import BERTS, NetworkSettings
from checkworthy.errors import ModelError
from checkworthy.runtimes.early_exit import full_share
from checkworthy.runtimes.torch.attention import use_keys_by_queries
from checkworthy.runtimes.torch.base import Network, masked_mean
from checkworthy.runtimes.torch.papers.recurrent import Bidirectional
from checkworthy.runtimes.torch.pretrained import build_encoder


class OverEncoder(Network):
    """What the networks over a pretrained encoder share."""

    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__()
        self.encoder = build_encoder(settings)
        self.pooling = settings.pooling
        self.ignores_padding = self.encoder.config.model_type != "convbert"  # Its convolutions are not masked.
        self.width: int = self.encoder.config.hidden_size

    def embed(self, ids: Tensor) -> Tensor:
        return self.encoder.get_input_embeddings()(ids)

    def encode(self, embeddings: Tensor, mask: Tensor, **options: bool) -> Any:
        return self.encoder(inputs_embeds=embeddings, attention_mask=mask.long(), **options)

    def pool(self, states: Tensor, mask: Tensor) -> Tensor:
        return states[:, 0] if self.pooling == "first" else masked_mean(states, mask)


class EncoderClassifier(OverEncoder):
    """An encoder with a linear head, and perhaps an early exit."""

    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__(settings)
        self.dropout = nn.Dropout(settings.dropout)
        self.head = nn.Linear(self.width, settings.outputs)
        self.exit_layer, self.exit_below = settings.exit_layer, settings.exit_below
        if self.exit_layer:
            if self.exit_layer >= self.encoder.config.num_hidden_layers:
                raise ModelError(
                    f"exit_layer must be below the encoder's {self.encoder.config.num_hidden_layers} layers."
                )
            self.exit_head = nn.Linear(self.width, settings.outputs)
        if self.pooling == "first" and self.encoder.config.model_type in BERTS:
            # After the last attention, nothing but the first token reaches the head. It is copied out, since
            # torch multiplies a strided slice by copying the weights once for each row.
            self.encoder.encoder.layer[-1].attention.output.register_forward_pre_hook(
                lambda _, inputs: tuple(states[:, 0].contiguous().unsqueeze(1) for states in inputs)
            )

    def forward(self, embeddings: Tensor, mask: Tensor, features: Tensor) -> Tensor:
        """An early exit's outputs follow the head's, so that both learn and attributions can read the head alone."""
        encoded = self.encode(embeddings, mask, output_hidden_states=bool(self.exit_layer))
        outputs = self.head(self.dropout(self.pool(encoded.last_hidden_state, mask)))
        if not self.exit_layer:
            return outputs
        early = self.exit_head(masked_mean(encoded.hidden_states[self.exit_layer], mask))
        return torch.cat([outputs, early], dim=1)

    def tune_for_gradients(self) -> None:
        if self.encoder.config.model_type in BERTS:
            use_keys_by_queries(self.encoder, first_only=self.pooling == "first")

    def answer(self, outputs: Tensor) -> Tensor:
        """The head's outputs, or the early exit's where it dismisses the text."""
        if not self.exit_layer:
            return outputs
        full, early = outputs.chunk(2, dim=1)
        return torch.lerp(early, full, full_share(early, self.exit_below)) if self.exit_below else full


class FeatureHead(nn.Module):
    """Joins a text's vector with its features, standardised as on the training split."""

    mean: Tensor
    spread: Tensor

    def __init__(self, width: int, settings: NetworkSettings) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(settings.feature_count))
        self.register_buffer("spread", torch.ones(settings.feature_count))
        self.layers = nn.Sequential(
            nn.Linear(width + settings.feature_count, 128), nn.ReLU(), nn.Dropout(0.1), nn.Linear(128, settings.outputs)
        )

    def standardise_on(self, features: Tensor) -> None:
        spread = features.std(0)
        self.mean, self.spread = features.mean(0), torch.where(spread > 0, spread, 1.0)

    def forward(self, summary: Tensor, features: Tensor) -> Tensor:
        return self.layers(torch.cat([summary, (features - self.mean) / self.spread], dim=-1))


class Fusion(OverEncoder):
    """The encoder's last four layers, joined with hand-made features."""

    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__(settings)
        self.layers = min(4, self.encoder.config.num_hidden_layers)
        self.hidden = nn.Sequential(nn.Linear(self.layers * self.width, 1024), nn.ReLU(), nn.Dropout(0.2))
        self.head = FeatureHead(1024, settings)

    def forward(self, embeddings: Tensor, mask: Tensor, features: Tensor) -> Tensor:
        layers = self.encode(embeddings, mask, output_hidden_states=True).hidden_states[-self.layers :]
        return self.head(self.hidden(torch.cat([self.pool(states, mask) for states in layers], dim=-1)), features)


class AttentiveBiGRU(OverEncoder):
    """The frozen encoder stands where the paper has ELMo."""

    def __init__(self, settings: NetworkSettings) -> None:
        super().__init__(settings)
        width = 2 * settings.hidden_size
        self.gru = Bidirectional(nn.GRU, self.width, settings.hidden_size)
        self.attention = nn.Sequential(nn.Linear(width, width), nn.Tanh(), nn.Linear(width, 1, bias=False))
        self.dropout = nn.Dropout(0.2)
        self.head = FeatureHead(width, settings)

    def train(self, mode: bool = True) -> "AttentiveBiGRU":
        super().train(mode)
        self.encoder.eval()
        return self

    def forward(self, embeddings: Tensor, mask: Tensor, features: Tensor) -> Tensor:
        states = self.gru(self.encode(embeddings, mask).last_hidden_state, mask)
        weights = self.attention(states).masked_fill(~mask.unsqueeze(-1), float("-inf")).softmax(dim=1)
        return self.head(self.dropout((weights * states).sum(1)), features)
