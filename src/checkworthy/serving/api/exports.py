"""The body of /v1/export and the file made from it. A child process runs this, so it does not import BentoML."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from checkworthy import reports
from checkworthy.results import Result
from checkworthy.serving.api.parsing import ModelName, Probability, Strict, from_json
from checkworthy.serving.problems import past_limit

VALUES_IN_A_RESULT = 60
"""On average over the most results that a request may have. Attributions and columns are many values each."""


def _consistent(result: Result) -> Result:
    spans = [(word.start, word.end) for word in result.attributions or ()]
    spans += result.reduced.spans if result.reduced else []
    if not all(0 <= start <= end <= len(result.text) for start, end in spans):
        raise ValueError("an offset lies outside the text")
    if not 0 <= result.score <= 1:
        raise ValueError("the score is not between 0 and 1")
    if not all(0 <= number < 1e12 for number in (result.index, result.start_time or 0, result.end_time or 0)):
        raise ValueError("the index or a time is out of range")
    return result


class ExportRequest(Strict):
    """A reply of another route, with the format to write it in."""

    results: list[Annotated[Result, AfterValidator(_consistent)]] = Field(fail_fast=True)
    format: Literal["jsonl", "csv", "xlsx", "html"]
    title: str = Field("Claims", max_length=1000)
    model: ModelName
    threshold: Probability
    notice: str | None = None


def export(body: bytes, max_texts: int, max_bytes: int) -> tuple[bytes, str, int]:
    """The file, its format and how many results it holds."""
    asked = from_json(ExportRequest, body, max_texts, VALUES_IN_A_RESULT)
    if len(asked.results) > max_texts:
        raise past_limit(f"The request has {len(asked.results):,} texts", max_texts, "max_texts")
    file = reports.render(asked.results, asked.format, title=asked.title, model=asked.model, threshold=asked.threshold)
    if len(file) > max_bytes:
        raise past_limit("The file would have too many bytes", max_bytes, "max_reply_bytes")
    return file, asked.format, len(asked.results)
