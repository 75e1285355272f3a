"""The sentence encoder of an index. The index keeps a copy of it, so matching needs no network."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from checkworthy.artifacts import hub
from checkworthy.artifacts.weights import MULTIPLIED_STEPS, pack, unpack
from checkworthy.errors import ModelError
from checkworthy.runtimes.onnx import bert
from checkworthy.runtimes.onnx.sentence_encoder import SentenceEncoder
from checkworthy.text.encoding import Window

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_DEFAULT_REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
CONFIG, WEIGHTS, TOKENIZER = FILES = ("encoder.json", "encoder.safetensors", "tokenizer.json")
_MAX_TOKENS = 128
"""The length that the default encoder was trained on. Words past it count in the lexical search only."""
_MAX_CHARS = 20 * _MAX_TOKENS


@dataclass(frozen=True)
class StoredEncoder:
    """An encoder as an index holds it: where it came from, and the content of its `FILES`."""

    name: str
    revision: str | None
    files: Mapping[str, bytes]

    @classmethod
    def fetch(cls, name: str = DEFAULT_ENCODER) -> "StoredEncoder":
        """Read a BERT sentence encoder from the hub or a folder, and round its weights to 8 bits."""
        revision = _DEFAULT_REVISION if name == DEFAULT_ENCODER else None
        folder = hub.base_folder(name, revision)
        try:
            config, tokenizer = (folder / "config.json").read_bytes(), (folder / "tokenizer.json").read_bytes()
            if not bert.supports(json.loads(config)):
                raise ModelError(f"{name} is not a BERT or RoBERTa encoder.")
            weights = {
                f"encoder.{key}": values.astype(np.float32)
                for key, values in load_file(folder / "model.safetensors").items()
                if key.startswith(("embeddings.", "encoder.")) and not key.endswith("_ids")
            }
        except (OSError, ValueError, SafetensorError) as error:
            raise ModelError(f"The encoder in {folder} cannot be read: {error}") from error
        packed = pack(weights, "int8", steps=MULTIPLIED_STEPS)
        return cls(name, hub.revision_of(folder) or revision, {CONFIG: config, WEIGHTS: packed, TOKENIZER: tokenizer})


class Encoder:
    """Turns texts into vectors whose dot product is their cosine. Threads may share it."""

    def __init__(self, stored: StoredEncoder, threads: int) -> None:
        config = json.loads(stored.files[CONFIG])
        self.width: int = config["hidden_size"]
        self._network = SentenceEncoder(config, unpack(stored.files[WEIGHTS]), threads)
        self._tokenizer = Tokenizer.from_buffer(stored.files[TOKENIZER])
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS)
        self._tokenizer.encode_special_tokens = True  # "[SEP]" in a claim is text.

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """A row for each text. That of a blank text is zero."""
        vectors = np.zeros((len(texts), self.width), np.float32)
        if places := [place for place, text in enumerate(texts) if text.strip()]:
            encoded = self._tokenizer.encode_batch_fast([texts[place][:_MAX_CHARS] for place in places])
            vectors[places] = self._network.vectors([Window(0, tokens.ids) for tokens in encoded])
        return vectors


def in_8_bits(vectors: np.ndarray) -> np.ndarray:
    """Rows of one length, so that their products rank as their cosines do. A typical value becomes 20."""
    typical = np.sqrt(np.square(vectors).mean(axis=1, keepdims=True))
    return np.rint(20 * vectors / np.maximum(typical, 1e-9)).clip(-127, 127).astype(np.int8)
