"""A recipe: the small TOML file that says what to train, and how."""

import tomllib
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, ValidationError

from checkworthy.artifacts.artifact import first_problem
from checkworthy.artifacts.manifest import (
    About,
    NetworkSettings,
    Prefilter,
    RankingOutputs,
    Strict,
    TextSettings,
    renamed,
)
from checkworthy.artifacts.weights import Storage
from checkworthy.errors import InputError


class Fit(Strict):
    """A recipe's `fit` table: how the weights are trained."""

    seed: int = 0
    epochs: int = Field(default=2, ge=1)
    batch_size: int = Field(default=32, ge=1)
    learning_rate: float = Field(default=1e-4, gt=0)
    weight_decay: float = 0.0
    warmup: float | None = None
    """The share of steps over which the rate rises, to fall to zero after. Without it the rate is constant."""
    clip: float | None = None
    sort_pool: int = Field(default=1, ge=1)
    """Rows are sorted by length within this many batches, which saves padding. 1 keeps batches fully random."""
    output_weights: tuple[float, ...] = (1.0,)
    """How much each output counts in the loss; one weight stands for all."""
    freeze_embeddings: bool = False
    feed_forward: int | None = Field(default=None, ge=1)
    """Units to cut each feed-forward layer down to, before training an encoder whole."""
    rounding_bits: int | None = Field(default=None, ge=2, le=8)
    """Round the encoder's activations to this many bits while training, so that int8 arithmetic moves it less."""
    keep: Literal["last", "best", "average"] = "last"
    """The last weights, those of the epoch with the lowest held-out loss, or the mean over the last third."""


class Export(Strict):
    """A recipe's `export` table: how the trained model is stored, thresholded and described."""

    storage: Storage = "float16"
    threshold: Literal["recall", "recall_90", "f1", "accuracy", "weighted_f1"] = "recall"
    """What the threshold is best for on held-out data. `recall` is F-beta leaning toward recall."""
    ranking_outputs: RankingOutputs | None = renamed("ranking_outputs", "desk")
    prefilter: Prefilter | None = renamed("prefilter", "screen")
    trained_on: str = "Its owner's labels."
    limits: str = ""


class Recipe(Strict):
    """All that is needed to train a model and export it, but the rows."""

    about: About
    network: NetworkSettings
    text: TextSettings = TextSettings()
    fit: Fit = Fit()
    export: Export = Export()
    lexicon: Path | None = None
    """A LIWC `.dic` file for word categories and features. Without it they come from Empath."""
    data: dict[str, Any] = Field(default_factory=dict)
    """Options of the data set, which checks them."""

    @classmethod
    def read(cls, path: Path) -> "Recipe":
        try:
            return cls.model_validate(_read_toml(path))
        except ValidationError as error:
            raise InputError(f"The recipe {path} is not valid: {first_problem(error)}.") from None

    def changed(self, **changes: Any) -> "Recipe":
        """A copy with some settings replaced, as in `changed(fit={"seed": 1})`."""
        return self.model_validate(_merge(self.model_dump(), changes))


def _read_toml(path: Path, children: tuple[Path, ...] = ()) -> dict[str, Any]:
    """A file's settings over those of the recipe that it `extends`."""
    if path.resolve() in children:
        raise InputError(f"The recipe {path} extends itself.")
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"The recipe {path} cannot be read: {error}") from None
    parent = settings.pop("extends", None)
    return _merge(_read_toml(path.parent / str(parent), (*children, path.resolve())), settings) if parent else settings


def _merge(settings: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return settings | {
        key: _merge(settings[key], value) if isinstance(value, dict) and isinstance(settings.get(key), dict) else value
        for key, value in changes.items()
    }
