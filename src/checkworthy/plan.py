"""What one call of a detector does, apart from the two steps that take a model's time.

An analysis is: assess `plan.texts`, each with its model, turn the assessments into `plan.results(...)`, and explain
those at `plan.to_explain(...)`. `Detector.run` does so in the caller's thread. The service does the same with its
batchers and its explaining process, so the two cannot differ on checks, order or what is explained.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from checkworthy.errors import InputError
from checkworthy.results import Assessment, Result
from checkworthy.sentence import Sentence

Item = str | Sentence | Result
Items = Iterable[Item] | Mapping[str, Iterable[Item]]
"""One transcript's sentences or a list of texts; or several of those, each under the name of its file."""
Progress = Callable[[str, int, int], None]
"""Told the stage, how many texts are done and how many there are. An exception raised in it stops the work."""
Selection = Callable[[list[Result], Sequence[Assessment], Progress | None], list[Result]]
"""From every text's result and assessment, in the order given, to the results that the caller gets."""
Explained = Literal["none", "flagged", "all"]


class Route(NamedTuple):
    """The name of the model that scores a text, and the language that its result shows."""

    model: str
    language: str | None


@dataclass(frozen=True, slots=True)
class Plan:
    """Texts that have passed a detector's checks, and what is wanted for them. `Detector.plan` makes one."""

    items: Sequence[Sentence | Result]
    texts: Sequence[str]
    routes: Sequence[Route]
    thresholds: Mapping[str, float]
    """By the name of each model that is used."""
    select: Selection | None = None
    """Ranks, filters, cuts or adds to the results. Without it, each result is final as soon as it is scored."""
    explained: Explained = "none"
    files: Sequence[str] = ()
    """The file that each item came from. Empty unless there are several."""

    @classmethod
    def of(
        cls,
        items: Items,
        route: Callable[[list[Sentence | Result]], list[Route]],
        thresholds: Callable[[set[str]], Mapping[str, float]],
        explained: Explained,
    ) -> "Plan":
        """Check and route file by file, so that one in another language is named and cannot hide among the rest."""
        sources = dict(items) if isinstance(items, Mapping) else {"": items}
        everything: list[Sentence | Result] = []
        routes: list[Route] = []
        files: list[str] = []
        for name, source in sources.items():
            if isinstance(source, str | bytes) or not isinstance(source, Iterable):
                raise InputError("Give a list of texts, even for one: score([text]).")
            given = [one if isinstance(one, Sentence | Result) else Sentence(at, one) for at, one in enumerate(source)]
            try:
                routes += route(given)
            except InputError as error:
                raise type(error)(f"{name}: {error}") if name else error from None
            everything += given
            files += [name] * len(given)
        used = thresholds({one.model for one in routes})
        texts = [item.text for item in everything]
        return cls(everything, texts, routes, used, None, explained, files if len(sources) > 1 else ())

    @property
    def model(self) -> str:
        """The model's name, or the names of both: "default + multilingual"."""
        return " + ".join(self.thresholds)

    @property
    def threshold(self) -> float:
        """That of the first model that is used."""
        return next(iter(self.thresholds.values()))

    def by_model(self, start: int = 0, end: int | None = None) -> dict[str, list[int]]:
        """The places in `texts`, between `start` and `end`, that each model is to assess."""
        places = defaultdict(list)
        for place, route in enumerate(self.routes[start:end], start):
            places[route.model].append(place)
        return dict(places)

    def model_of(self, result: Result) -> str:
        """The name of the model that scored one of this plan's results."""
        return result.model or self.model

    def speakers(self) -> list[tuple[str | None, str | None]]:
        """Each item's file and speaker."""
        return [(self._file(place), item.speaker) for place, item in enumerate(self.items)]

    def results(
        self, assessments: Sequence[Assessment], start: int = 0, progress: Progress | None = None
    ) -> list[Result]:
        """The results, not yet explained. Without `select`, the assessments may be of a run of texts from `start`."""
        results = [self._result(place, found.score) for place, found in enumerate(assessments, start)]
        return self.select(results, assessments, progress) if self.select else results

    def to_explain(self, results: Sequence[Result]) -> list[int]:
        """The places in `results` of those that get an explanation."""
        if self.explained == "none":
            return []
        return [place for place, result in enumerate(results) if result.flagged or self.explained == "all"]

    def _file(self, place: int) -> str | None:
        return self.files[place] if self.files else None

    def _result(self, place: int, score: float) -> Result:
        said, (model, language) = self.items[place], self.routes[place]
        return Result(
            said.index,
            said.text,
            score,
            score >= self.thresholds[model] and bool(said.text.strip()),
            said.speaker,
            said.start_time,
            said.end_time,
            said.columns,
            file=self._file(place),
            language=language,
            model=model if len(self.thresholds) > 1 else None,
            id=said.id if isinstance(said, Result) else None,
        )
