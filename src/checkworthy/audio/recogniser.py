"""Whisper: a passage of speech to its words, each with its times and how sure the model was."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.audio import pad_or_trim

from checkworthy.audio.decoding import RATE, Samples
from checkworthy.audio.speech_models import DEFAULTS, folder_of, source_of
from checkworthy.audio.voice_activity import Passage
from checkworthy.errors import InputError, ModelError
from checkworthy.runtimes.hardware import resolve_device, usable_cores

_PRECISION = {"cpu": "int8", "cuda": "float16"}
_SURE_OF_LANGUAGE, _ENOUGH_FOR_LANGUAGE = 0.8, 4 * RATE
_UNHEARD_SECONDS = 1.5


@dataclass(slots=True)
class Word:
    """What stands between two spaces. `probability` is that of its least certain part."""

    text: str
    start: float
    end: float
    probability: float


class _Whisper(WhisperModel):
    """Encodes a passage once, to tell its language and then to transcribe it."""

    _last: tuple[Any, Any] = (None, None)

    def encode(self, features: Any) -> Any:
        if not np.array_equal(features, self._last[0]):
            self._last = features, super().encode(features)
        return self._last[1]

    def language_of(self, samples: Samples) -> tuple[str, float]:
        encoded = self.encode(pad_or_trim(self.feature_extractor(samples)[:, :-1]))
        token, probability = self.model.detect_language(encoded)[0][0]
        return token.strip("<|>"), probability


class Recogniser:
    """One loaded speech model. `name` is the model's, as reports give it."""

    def __init__(self, speech_model: str | None, device: str, threads: int | None) -> None:
        chosen = resolve_device(device)
        try:
            self._load(speech_model, chosen, threads)
        except ModelError:
            if chosen == "cpu" or device != "auto":
                raise
            self._load(speech_model, "cpu", threads)  # CTranslate2 needs CUDA libraries that torch may not bring.

    def _load(self, speech_model: str | None, device: str, threads: int | None) -> None:
        source = source_of(speech_model or DEFAULTS[device])
        folder = folder_of(source, _PRECISION[device])
        self.name, self._beams = Path(source).name, 1 if device == "cpu" else 5
        try:
            self._model = _Whisper(
                str(folder), device, compute_type=_PRECISION[device], cpu_threads=threads or usable_cores()
            )
            if device == "cuda":
                self._model.encode(pad_or_trim(self._model.feature_extractor(np.zeros(RATE, np.float32))))
        except (RuntimeError, ValueError, OSError) as error:
            raise ModelError(f"The speech model {source} cannot be loaded on the {device}: {error}") from error

    def check_language(self, language: str) -> None:
        """Raise `InputError` for a language that the model cannot write."""
        if language not in self._model.supported_languages:
            raise InputError(f"The speech model {self.name} does not know the language {language!r}.")

    def language_of(self, passage: Passage, before: str | None) -> str:
        """Whisper translates speech that it is told is in another language, so each passage is listened to.

        One that is short or unclear is taken to be in the language of the one `before`.
        """
        if not self._model.model.is_multilingual:
            return "en"
        language, probability = self._model.language_of(passage.samples)
        sure = probability >= _SURE_OF_LANGUAGE and len(passage.samples) >= _ENOUGH_FOR_LANGUAGE
        return language if sure or before is None else before

    def words(self, passage: Passage, language: str) -> list[Word]:
        """The same sound always gives the same words."""
        ctranslate2.set_random_seed(0)
        segments, _ = self._model.transcribe(
            passage.samples,
            language,
            beam_size=self._beams,
            best_of=2,
            temperature=[0.0, 0.3, 0.6],
            condition_on_previous_text=False,
            without_timestamps=True,
            word_timestamps=True,
        )
        words: list[Word] = []
        for segment in segments:
            for part in segment.words:
                start, end = (round(passage.start + float(time), 2) for time in (part.start, part.end))
                if words and not part.word.startswith(" ") and not words[-1].text.endswith(("。", "？", "！")):
                    last = words.pop()  # `$2.5` comes as ` $2` and `.5`.
                    words.append(Word(last.text + part.word, last.start, end, min(last.probability, part.probability)))
                elif part.word.strip():
                    words.append(Word(part.word.strip(), start, end, part.probability))
            if segment.end > len(passage.samples) / RATE - _UNHEARD_SECONDS:
                break  # It would go on to the breath after the last word, and might hear words in it.
        return words
