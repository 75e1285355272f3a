"""An artifact's manifest.json: all that is needed to rebuild the model from the files beside it."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, model_validator

from checkworthy.artifacts import hub
from checkworthy.results import KINDS

if TYPE_CHECKING:
    import numpy as np

BERTS = ("bert", "roberta", "xlm-roberta")
"""The encoders, by `model_type`, whose layers are laid out as BERT's are."""
FORMAT_VERSION = 3
"""Later versions only add optional settings and rename two, so an earlier manifest is read as it stands."""
Arithmetic = Literal["float32", "int8"]


class Strict(BaseModel):
    """Settings in which an unknown key is a mistake."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


def renamed(name: str, earlier: str) -> Any:
    """An optional setting that is also read under the name that it had in format 2, and fingerprinted under that."""
    return Field(default=None, validation_alias=AliasChoices(name, earlier), serialization_alias=earlier)


class About(Strict):
    """What a user is told of a model: its name, task and languages."""

    name: str
    version: str = "1"
    description: str = ""
    task: str = "checkworthy"
    languages: tuple[str, ...] = ("en",)
    """ISO 639-1 codes. Empty means any."""
    unit: Literal["sentence", "post"] = "sentence"


class Lora(Strict):
    """A low-rank adapter over an encoder whose own weights stay on the hub."""

    rank: int = 8
    alpha: int = 16
    first_layer: int = 0
    """Layers below this one keep the base's weights, so training need not go back through them."""


class NetworkSettings(Strict):
    """The architecture and its sizes."""

    architecture: Literal["encoder", "fusion", "bigru", "textcnn", "bilstm"]
    outputs: int = 1
    """Independent yes/no outputs. More than one lets related labels train together."""
    dropout: float = 0.1

    base: str | None = None
    """A hub repository or a folder, for the architectures that are built on a pretrained encoder."""
    revision: str | None = None
    base_checksums: dict[str, str] = Field(default_factory=dict)
    """SHA-256 by file name, for a base that stays out of the artifact."""
    config: dict[str, Any] = Field(default_factory=dict)
    """Changes to the base's transformers configuration; the whole of it where the artifact holds the encoder."""
    lora: Lora | None = None
    pooling: Literal["first", "mean"] = "first"
    arithmetic: Arithmetic = "float32"
    """What a CPU multiplies a BERT or RoBERTa encoder's matrices in."""
    exit_layer: int | None = Field(default=None, ge=1)
    """The number of layers after which a second head is trained to give every output early."""
    exit_below: float | None = Field(default=None, gt=0, lt=1)
    """A text whose early first output is below this probability goes through no more layers."""

    vocabulary_size: int = 0
    embedding_size: int = 300
    hidden_size: int = 256
    filter_sizes: tuple[int, ...] = (4, 5, 6)
    filters: int = 64
    feature_count: int = 0

    @property
    def needs_base(self) -> bool:
        """Whether the encoder's weights stay with the base and out of the artifact."""
        return self.lora is not None or self.architecture == "bigru"

    def base_folder(self) -> Path:
        """The base's files, fetched if need be, and checked to be those that the model was built on."""
        return hub.base_folder(str(self.base), self.revision, self.base_checksums)

    @model_validator(mode="after")
    def _has_a_graph(self) -> Self:
        if self.arithmetic == "int8" and self.architecture != "encoder":
            raise ValueError("int8 arithmetic is for the architecture encoder")
        if self.exit_layer and self.architecture != "encoder":
            raise ValueError("exit_layer is for the architecture encoder")
        if self.exit_below and not (self.exit_layer and self.arithmetic == "int8"):
            raise ValueError("exit_below needs an exit_layer and int8 arithmetic")
        return self


class TextSettings(Strict):
    """How a text is prepared before the network reads it."""

    window: int = Field(default=96, ge=2)
    """Tokens that the network reads at once, special tokens aside."""
    lower_capitals: bool = False
    """Read a text that is all in capitals, as broadcast captions are, in lower case. For encoders that see case."""
    one_currency: bool = False
    """Read every currency's sign as "$". A model that met "£" mostly in price lists would take it for a sign of one."""
    preprocess: bool = False
    language: str | None = None
    categories: bool = False
    features: Literal["basic9", "basic6", "lftk"] | None = None


class Calibration(Strict):
    """Turns one output of the network into log-odds, and those into flags."""

    output: int = 0
    scale: float = 1.0
    bias: float = 0.0
    threshold: float = Field(default=0.5, ge=0, le=1)
    recall_curve: tuple[tuple[float, float], ...] = ()
    """(recall, the highest threshold that reached it on held-out data), by rising recall."""

    def log_odds(self, outputs: "np.ndarray") -> "np.ndarray":
        return outputs[:, self.output].astype(float) * self.scale + self.bias


class Prefilter(Strict):
    """A faster model with the same outputs, which answers for the texts that are plainly no claim."""

    model: str
    """The name of a shipped model."""
    below: float = Field(gt=0, lt=1)
    """Its answer stands where its first output is below this probability."""


class RankingOutputs(Strict):
    """Where a network gives what a shortlist needs. The kinds follow one another, in the order of `results.KINDS`."""

    assignable: int
    needs_context: int
    first_kind: int


class Manifest(Strict):
    """Every setting of a model, and the checksums of its files."""

    format_version: int = FORMAT_VERSION
    about: About
    network: NetworkSettings
    text: TextSettings = TextSettings()
    calibration: Calibration = Calibration()
    ranking_outputs: RankingOutputs | None = renamed("ranking_outputs", "desk")
    prefilter: Prefilter | None = renamed("prefilter", "screen")
    checksums: dict[str, str] = Field(default_factory=dict)
    """SHA-256 by file name."""

    @model_validator(mode="after")
    def _output_exists(self) -> Self:
        if not 0 <= self.calibration.output < self.network.outputs:
            raise ValueError("calibration.output is not one of the network's outputs")
        if ranking := self.ranking_outputs:
            places = (
                ranking.assignable,
                ranking.needs_context,
                ranking.first_kind,
                ranking.first_kind + len(KINDS) - 1,
            )
            if not all(0 <= place < self.network.outputs for place in places):
                raise ValueError("ranking_outputs names an output that the network does not have")
        return self
