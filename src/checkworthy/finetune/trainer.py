"""The one trainer: from a recipe and labelled rows to a model in memory."""

import hashlib
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from tokenizers import Regex, Tokenizer, normalizers, pre_tokenizers
from tokenizers.models import WordLevel
from tokenizers.trainers import WordLevelTrainer

from checkworthy.artifacts import hub
from checkworthy.artifacts.manifest import Manifest
from checkworthy.detector import Progress
from checkworthy.errors import InputError
from checkworthy.finetune.dropout import use_byte_dropout
from checkworthy.finetune.half_precision import frozen_in_half
from checkworthy.finetune.loop import Encoded, run_loop
from checkworthy.finetune.narrowing import narrow
from checkworthy.finetune.quantisation import rounded_inputs
from checkworthy.finetune.recipe import Recipe
from checkworthy.finetune.rows import Rows
from checkworthy.runtimes.hardware import has_bfloat16, resolve_device, usable_cores
from checkworthy.runtimes.model import Model
from checkworthy.runtimes.torch import networks
from checkworthy.runtimes.torch.runtime import TorchRuntime
from checkworthy.text.encoding import Encoding, Window
from checkworthy.text.posts.features import feature_names
from checkworthy.text.posts.lexicon import Lexicon

UNKNOWN = "[UNK]"
_NARROWING_SAMPLE = 400


@dataclass(frozen=True)
class Trainer:
    """Trains any architecture from a recipe, on one device."""

    device: str = "auto"
    checkpoints: Path | None = None
    """Where to keep a run's state, under a name that only the same recipe and rows give again."""
    progress: Progress | None = None

    def train(self, recipe: Recipe, rows: Rows, held_out: Rows | None = None, start: Model | None = None) -> Model:
        """An uncalibrated model. `held_out` picks the best epoch; `start` is trained further in place of a new one."""
        model = start or self.new_model(recipe, rows)
        network = model.torch.network
        if recipe.fit.freeze_embeddings and recipe.network.base:
            network.get_submodule("encoder").get_input_embeddings().requires_grad_(False)  # type: ignore[operator]
        use_byte_dropout(network)
        checkpoint = self.checkpoints and self.checkpoints / f"{run_key(recipe, rows)}.pt"

        def report(step: int, total: int) -> None:
            if self.progress:
                self.progress(f"Training {recipe.about.name}", step, total)

        bits = recipe.fit.rounding_bits
        with (
            rounded_inputs(network.get_submodule("encoder"), bits) if bits and recipe.network.base else nullcontext(),
            frozen_in_half(model.torch),
            model.torch.pass_states_in_half(),
        ):
            run_loop(
                model.torch,
                _encode(model, rows, recipe),
                _encode(model, held_out, recipe) if held_out and recipe.fit.keep == "best" else None,
                recipe.fit,
                checkpoint,
                report,
            )
        if checkpoint:
            checkpoint.unlink(missing_ok=True)
        return model

    def new_model(self, recipe: Recipe, rows: Rows) -> Model:
        torch.manual_seed(recipe.fit.seed)
        torch.set_num_threads(min(torch.get_num_threads(), usable_cores()))
        settings, text = recipe.network, recipe.text
        if (text.features is not None) != (settings.architecture in ("fusion", "bigru")):
            raise InputError("The architectures fusion and bigru need text.features, and no other takes it.")
        if settings.architecture in ("textcnn", "bilstm"):
            tokenizer = _word_tokenizer(rows.texts)
            found: dict[str, object] = {"vocabulary_size": tokenizer.get_vocab_size(), "base": None}
        elif settings.base:
            folder = settings.base_folder()
            tokenizer = _base_tokenizer(folder)
            found = {"revision": hub.revision_of(folder) or settings.revision}
            if settings.needs_base:
                found["base_checksums"] = hub.checksums(folder)
            if Path(settings.base).is_dir():
                found["base"] = str(folder.resolve())
        else:
            raise InputError(f"The architecture {settings.architecture} needs network.base, a pretrained encoder.")
        sizes = {
            "outputs": rows.targets.shape[1],
            "feature_count": len(feature_names(text.features)) if text.features else 0,
        }
        settings = settings.model_copy(update=found | sizes)
        encoding = Encoding(tokenizer, text, _lexicon(recipe))
        network = networks.build(settings)
        if text.features:
            features = np.array([window.features for window in _first_windows(encoding, rows.texts)])
            network.get_submodule("head").standardise_on(torch.from_numpy(features))  # type: ignore[operator]
        model = self.wrap(Manifest(about=recipe.about, network=settings, text=text), encoding, network)
        if recipe.fit.feed_forward:
            if settings.needs_base or not settings.base:
                raise InputError("fit.feed_forward is for an encoder that is trained whole.")
            sample = rows.texts[:: max(len(rows) // _NARROWING_SAMPLE, 1)]
            narrow(model.torch, _first_windows(encoding, sample), recipe.fit.feed_forward)
        return model

    def trainable(self, model: Model) -> Model:
        """A loaded model with the weights of its own artifact set free, to be exported for float32 arithmetic.

        Training on other text may undo what made int8 close to exact, and an early exit safe.
        """
        network = model.torch.network
        own = networks.own_state(network, model.manifest.network)
        for name, parameter in network.named_parameters():
            parameter.requires_grad_(name in own)
        settings = model.manifest.network.model_copy(update={"arithmetic": "float32", "exit_below": None})
        vars(network)["exit_below"] = None
        return self.wrap(model.manifest.model_copy(update={"network": settings}), model.encoding, network)

    def wrap(self, manifest: Manifest, encoding: Encoding, network: networks.Network) -> Model:
        """A trainable model, computing in bfloat16 where the hardware has it."""
        device = resolve_device(self.device)
        runtime = TorchRuntime(network.eval(), device, torch.bfloat16 if has_bfloat16(device) else None)
        return Model(manifest, encoding, lambda: runtime)


def run_key(recipe: Recipe, *rows: Rows) -> str:
    """Differs wherever the artifact would: only the words of the model card are left out."""
    settings = recipe.model_dump_json(exclude={"about": True, "export": {"trained_on", "limits"}})
    return hashlib.sha256("".join([settings, *(part.digest() for part in rows)]).encode()).hexdigest()[:16]


def _encode(model: Model, rows: Rows, recipe: Recipe) -> Encoded:
    if len(recipe.fit.output_weights) not in (1, rows.targets.shape[1]):
        raise InputError(f"fit.output_weights needs one weight, or one for each of {rows.targets.shape[1]} outputs.")
    return Encoded(rows, _first_windows(model.encoding, rows.texts), recipe.fit.output_weights)


def _first_windows(encoding: Encoding, texts: Sequence[str]) -> list[Window]:
    first: dict[int, Window] = {}
    for window in encoding.windows(texts):
        first.setdefault(window.owner, window)
    return list(first.values())


def _word_tokenizer(texts: Sequence[str]) -> Tokenizer:
    """Lower-cased words without punctuation. Those seen once stay unknown, so that the unknown token is learned."""
    tokenizer = Tokenizer(WordLevel(unk_token=UNKNOWN))
    tokenizer.normalizer = normalizers.Sequence(
        [normalizers.NFKC(), normalizers.Lowercase(), normalizers.Replace("’", "'")]
    )
    tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex(r"\[unk\]|\w+(?:'\w+)?"), "removed", invert=True)
    words = [text for text in texts if text != UNKNOWN]
    tokenizer.train_from_iterator(
        words, WordLevelTrainer(min_frequency=2, special_tokens=[UNKNOWN], show_progress=False)
    )
    return tokenizer


def _base_tokenizer(folder: Path) -> Tokenizer:
    if (folder / "tokenizer.json").is_file():
        return Tokenizer.from_file(str(folder / "tokenizer.json"))
    from transformers import AutoTokenizer

    tokenizer = getattr(AutoTokenizer.from_pretrained(folder), "backend_tokenizer", None)
    if tokenizer is None:
        raise InputError(f"The encoder in {folder} has no fast tokenizer, and attributions need its offsets.")
    return tokenizer


def _lexicon(recipe: Recipe) -> Lexicon | None:
    if not (recipe.text.categories or recipe.text.features == "basic9"):
        return None
    return Lexicon.from_dic(recipe.lexicon) if recipe.lexicon else Lexicon.open_default()
