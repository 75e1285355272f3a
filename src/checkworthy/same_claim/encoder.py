"""Sentence encoders: the English one that ships with the package, the multilingual one, and an index's own."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load, save
from tokenizers import Tokenizer

from checkworthy.artifacts.weights import MULTIPLIED_STEPS, ReadOnlyWeights, Unpacked, Weights, pack, unpack
from checkworthy.errors import ModelError
from checkworthy.runtimes.onnx import bert
from checkworthy.runtimes.onnx.adapters import WORDS, WordTable
from checkworthy.runtimes.onnx.sentence_encoder import SentenceEncoder
from checkworthy.same_claim.search import unit_length
from checkworthy.same_claim.wording import MAX_CHARS
from checkworthy.text.encoding import Window, base_tokenizer, for_whole_texts

CONFIG, WEIGHTS, TOKENIZER = FILES = ("encoder.json", "encoder.safetensors", "tokenizer.json")
_PACKED, _PACKED_SCALES = "words", "word_scales"
_MAX_TOKENS = 128
"""The length that the encoders were trained on."""


class Tokens(NamedTuple):
    """A text's tokens, the two special ones among them."""

    ids: np.ndarray
    spans: np.ndarray
    embeddings: np.ndarray
    """What each means alone."""
    rarity: np.ndarray
    """From 0 to 1. A vocabulary lists its tokens from the commonest on."""


class PackedWords:
    """Word embeddings in four bits, unpacked as they are needed."""

    def __init__(self, packed: np.ndarray, scales: np.ndarray) -> None:
        self.packed, self.scales = packed, scales

    @classmethod
    def of(cls, words: np.ndarray) -> "PackedWords":
        """A step of a third of a row's spread loses least of normal values."""
        scales = np.maximum(words.std(axis=1, keepdims=True) / 3, 1e-9)
        low, high = np.split(np.rint(words / scales + 7.5).clip(0, 15).astype(np.uint8), 2, axis=1)
        return cls(low | high << 4, scales)

    def __getitem__(self, ids: np.ndarray) -> np.ndarray:
        packed = self.packed[ids]
        return (np.concatenate([packed & 15, packed >> 4], axis=-1) - np.float32(7.5)) * self.scales[ids]


class Encoder:
    """Turns texts into vectors whose dot product is their cosine. Threads may share it."""

    def __init__(self, config: Mapping[str, Any], weights: ReadOnlyWeights, words: Any, tokenizer: Tokenizer) -> None:
        self.width: int = config["hidden_size"]
        self._words, self._network = words, SentenceEncoder(config, weights, words)
        self._tokenizer = for_whole_texts(tokenizer)
        # A vocabulary lists its words from the commonest on. BERT's has its single letters before them.
        commonest = self._tokenizer.token_to_id("the") if self._tokenizer.token_to_id("[CLS]") else 0
        ranks = np.arange(self._tokenizer.get_vocab_size(), dtype=np.float32) - (commonest or 0)
        self._rarity = np.log1p(ranks.clip(0) / 30) / np.log1p(ranks[-1] / 30)

    @classmethod
    def of_files(cls, files: Mapping[str, bytes]) -> "Encoder":
        """From the content of `FILES`."""
        stored, tokenizer = load(files[WEIGHTS]), Tokenizer.from_buffer(files[TOKENIZER])
        if _PACKED in stored:
            words = PackedWords(stored.pop(_PACKED), stored.pop(_PACKED_SCALES))
            return cls(json.loads(files[CONFIG]), Unpacked(stored), words, tokenizer)
        weights = unpack(files[WEIGHTS])
        return cls(json.loads(files[CONFIG]), weights, weights[WORDS], tokenizer)

    @classmethod
    def of_pretrained(cls, folder: Path) -> "Encoder":
        """From a folder as the hub has it."""
        config, weights, words = _pretrained(folder)
        return cls(json.loads(config), weights, words, base_tokenizer(folder))

    def embed(self, texts: Sequence[str], threads: int) -> np.ndarray:
        """A row for each text: the mean of its states. That of a blank text is zero."""
        vectors = np.zeros((len(texts), self.width), np.float32)
        if places := [place for place, text in enumerate(texts) if text.strip()]:
            encoded = self._tokenizer.encode_batch_fast([texts[place][:MAX_CHARS] for place in places])
            states = self.states((_cut(tokens.ids) for tokens in encoded), threads)
            vectors[places] = [own.mean(axis=0) for own in states]
        return unit_length(vectors)

    def sketch(self, texts: Sequence[str]) -> np.ndarray:
        """As `embed`, in a thirtieth of the time and blind to word order: its words' embeddings, the rare ones most."""
        encoded = self._tokenizer.encode_batch_fast([text[:MAX_CHARS] for text in texts])
        ids = [sorted(set(_cut(tokens.ids))) for tokens in encoded]
        distinct, places = np.unique(np.concatenate(ids), return_inverse=True)
        words = unit_length(self._words[distinct]) * self._rarity[distinct, None]
        rows = np.split(places, np.cumsum(list(map(len, ids)))[:-1])
        return unit_length(np.array([words[row].sum(axis=0) for row in rows]))

    def tokens(self, texts: Sequence[str]) -> list[Tokens]:
        """For comparing texts word by word."""
        encoded = self._tokenizer.encode_batch([text[:MAX_CHARS] for text in texts])
        return [
            Tokens(ids, np.array(_cut(tokens.offsets)), self._words[ids], self._rarity[ids])
            for tokens in encoded
            for ids in [np.array(_cut(tokens.ids))]
        ]

    def states(self, ids: Iterable[Sequence[int]], threads: int) -> list[np.ndarray]:
        """What each token means in its text."""
        return self._network.states([Window(0, list(own)) for own in ids], threads)


def _cut(tokens: list[Any]) -> list[Any]:
    """A text's first tokens, and the special one that ends it."""
    return tokens[:-1][: _MAX_TOKENS - 1] + tokens[-1:]


def stored_files(folder: Path) -> dict[str, bytes]:
    """The `FILES` of a pretrained encoder, at a seventh of its size."""
    (config, weights, table), tokenizer = _pretrained(folder), base_tokenizer(folder)
    words = PackedWords.of(table[np.arange(tokenizer.get_vocab_size())])
    positions = "encoder.embeddings.position_embeddings.weight"
    weights[positions] = weights[positions][: _MAX_TOKENS + 2]
    stored = load(pack(weights, "deflated", steps=MULTIPLIED_STEPS))
    return {
        CONFIG: config,
        WEIGHTS: save(stored | {_PACKED: words.packed, _PACKED_SCALES: words.scales}),
        TOKENIZER: (folder / TOKENIZER).read_bytes(),
    }


def _pretrained(folder: Path) -> tuple[bytes, Weights, WordTable]:
    """A BERT encoder's configuration, layers and word embeddings."""
    try:
        config = (folder / "config.json").read_bytes()
        if not (bert.supports(json.loads(config)) and (folder / TOKENIZER).is_file()):
            raise ModelError(f"{folder} does not hold a BERT or RoBERTa encoder with its {TOKENIZER}.")
        file, table = safe_open(folder / "model.safetensors", "numpy"), WORDS.removeprefix("encoder.")
        weights = {
            f"encoder.{name}": file.get_tensor(name).astype(np.float32, copy=False)
            for name in file.keys()  # noqa: SIM118
            if name.startswith(("embeddings.", "encoder.")) and not name.endswith("_ids") and name != table
        }
        return config, weights, WordTable(file, table)
    except (OSError, ValueError, SafetensorError) as error:
        raise ModelError(f"The encoder in {folder} cannot be read: {error}") from error
