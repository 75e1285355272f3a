"""What one call of a detector does, apart from the two steps that take a model's time.

An analysis is: assess `plan.texts`, turn the assessments into `plan.results(...)`, and explain those at
`plan.to_explain(...)`. `Detector.run` does so in the caller's thread. The service does the same with its batcher and
its explaining process, so the two cannot differ on checks, order or what is explained.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from checkworthy.errors import InputError
from checkworthy.results import Assessment, Result
from checkworthy.sentence import Sentence

Item = str | Sentence | Result
Items = Iterable[Item] | Mapping[str, Iterable[Item]]
"""One transcript's sentences or a list of texts; or several of those, each under the name of its file."""
Selection = Callable[[list[Result], Sequence[Assessment]], list[Result]]
"""From every text's result and assessment, in the order given, to the results that the caller gets."""
Explained = Literal["none", "flagged", "all"]


@dataclass(frozen=True, slots=True)
class Plan:
    """Texts that have passed a detector's checks, and what is wanted for them. `Detector.plan` makes one."""

    items: Sequence[Sentence | Result]
    texts: Sequence[str]
    threshold: float
    select: Selection | None = None
    """Ranks, filters, cuts or adds to the results. Without it, each result is final as soon as it is scored."""
    explained: Explained = "none"
    files: Sequence[str] = ()
    """The file that each item came from. Empty unless there are several."""

    @classmethod
    def of(
        cls, items: Items, threshold: float, explained: Explained, checks: Sequence[Callable[[Sequence[str]], None]]
    ) -> "Plan":
        """Run the checks file by file, so that one in another language is named and cannot hide among the rest."""
        sources = dict(items) if isinstance(items, Mapping) else {"": items}
        everything: list[Sentence | Result] = []
        texts: list[str] = []
        files: list[str] = []
        for name, source in sources.items():
            if isinstance(source, str | bytes) or not isinstance(source, Iterable):
                raise InputError("Give a list of texts, even for one: score([text]).")
            given = [Sentence(index, item) if isinstance(item, str) else item for index, item in enumerate(source)]
            words = [item.text if isinstance(item, Sentence | Result) else item for item in given]
            try:
                for check in checks:
                    check(words)
            except InputError as error:
                raise type(error)(f"{name}: {error}") if name else error from None
            everything += given
            texts += words
            files += [name] * len(given)
        return cls(everything, texts, threshold, None, explained, files if len(sources) > 1 else ())

    def speakers(self) -> list[tuple[str | None, str | None]]:
        """Each item's file and speaker."""
        return [(self._file(place), item.speaker) for place, item in enumerate(self.items)]

    def results(self, assessments: Sequence[Assessment], start: int = 0) -> list[Result]:
        """The results, not yet explained. Without `select`, the assessments may be of a run of texts from `start`."""
        results = [self._result(place, found.score) for place, found in enumerate(assessments, start)]
        return self.select(results, assessments) if self.select else results

    def to_explain(self, results: Sequence[Result]) -> list[int]:
        """The places in `results` of those that get an explanation."""
        if self.explained == "none":
            return []
        return [place for place, result in enumerate(results) if result.flagged or self.explained == "all"]

    def _file(self, place: int) -> str | None:
        return self.files[place] if self.files else None

    def _result(self, place: int, score: float) -> Result:
        said = self.items[place]
        flagged = score >= self.threshold and bool(said.text.strip())
        times = said.start_time, said.end_time
        return Result(said.index, said.text, score, flagged, said.speaker, *times, said.columns, file=self._file(place))
