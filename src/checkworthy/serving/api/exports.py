"""The body of /v1/export and the file made from it. A child process runs this, so it does not import BentoML."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, GetCoreSchemaHandler

from checkworthy import reports
from checkworthy.errors import InputError
from checkworthy.results import Result
from checkworthy.serving.api.parsing import ModelName, Probability, Strict, from_json
from checkworthy.serving.problems import past_limit

VALUES_IN_A_RESULT = 60
"""On average over the most results that a request may have. Attributions and columns are many values each."""
MOST_COLUMNS = 20_000
"""More than a spreadsheet can have."""


def _consistent(result: Result) -> Result:
    spans = [(word.start, word.end) for word in result.attributions or ()]
    spans += result.reduced.spans if result.reduced else []
    spans += [(result.quote.start, result.quote.end)] if result.quote else []
    if not all(0 <= start <= end <= len(result.text) for start, end in spans):
        raise ValueError("an offset lies outside the text")
    if not 0 <= result.score <= 1:
        raise ValueError("the score is not between 0 and 1")
    mentions = [*(result.repeats or ()), *(result.context.before + result.context.after if result.context else ())]
    numbers = [result.index, result.start_time, result.end_time]
    numbers += [number for said in mentions for number in (said.index, said.start_time)]
    if not all(0 <= (number or 0) < 1e12 for number in numbers):
        raise ValueError("the index or a time is out of range")
    return result


Results = list[Annotated[Result, AfterValidator(_consistent)]]


class ExportRequest(Strict):
    """A reply of another route, with the format to write it in."""

    results: Results
    format: Literal["jsonl", "csv", "xlsx", "html"]
    title: str = Field("Claims", max_length=1000)
    model: ModelName
    threshold: Probability
    note: str | None = Field(None, max_length=2000)
    """A line for the reader, such as which filter was applied."""
    posts: bool = False
    """The texts stand alone, so none is shown as another's context."""
    transcript: Results = Field([])
    """Every sentence. Results that have no `context` get theirs from it."""
    assignments: list[reports.Assignment] = Field([])
    """One for each result, which makes the file an assignment sheet."""
    notice: str | None = Field(None, max_length=2000)
    """Shown with the note."""
    left_out: str | None = Field(None, max_length=2000)
    """Shown with the note."""
    post_starts: list[int] = Field([])
    """Ignored, like the rest, so that a reply can be sent as it came."""
    contexts: list[tuple[list[int], list[int]]] = Field([])
    more_claims: list[list[int]] = Field([])
    shading: list[dict[str, Any]] = Field([])

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> Any:
        """Every list stops at its first fault, also inside a result: millions of errors take gigabytes."""
        waiting: list[Any] = [schema := handler(source)]
        seen = set()
        while waiting:
            if id(node := waiting.pop()) in seen:
                continue
            seen.add(id(node))
            if isinstance(node, dict) and node.get("type") == "definition-ref":
                waiting.append(handler.resolve_ref_schema(node))
            elif isinstance(node, dict) and node.get("type") == "list":
                node["fail_fast"] = True
            waiting += node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()
        return schema


def export(body: bytes, max_texts: int, max_bytes: int) -> tuple[bytes, str, int]:
    """The file, its format and how many results it holds."""
    asked = from_json(ExportRequest, body, max_texts, VALUES_IN_A_RESULT, MOST_COLUMNS)
    if (count := max(len(asked.results), len(asked.transcript))) > max_texts:
        raise past_limit(f"The request has {count:,} texts", max_texts, "max_texts")
    if len(asked.assignments) not in (0, len(asked.results)):
        raise InputError("Send one of `assignments` for each of `results`, or none.")
    given = {name: getattr(asked, name) for name in ("title", "model", "threshold", "posts", "transcript")}
    note = " ".join(filter(None, (asked.note, asked.notice, asked.left_out))) or None
    file = reports.render(asked.results, asked.format, note=note, assignments=asked.assignments, **given)
    if len(file) > max_bytes:
        raise past_limit("The file would have too many bytes", max_bytes, "max_reply_bytes")
    return file, asked.format, len(asked.results)
