"""JSON and JSON Lines: schema.org ClaimReview, replies of Google's Fact Check Tools API, and plain records."""

import html
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from checkworthy.errors import InputError
from checkworthy.fact_checks.archives.field_names import fields_of
from checkworthy.fact_checks.archives.rows import Row, row_of

Node = Mapping[str, Any]
Values = dict[str, Any]

_NOT_SPACE = re.compile(r"\S")


def json_rows(text: str, claim_column: str | None) -> Iterator[Row]:
    """Of one document, several in a row, or one to a line, where a damaged line costs only itself."""
    decoder, start, line = json.JSONDecoder(strict=False), 0, 1
    lines = text.split("\n")
    if (
        sum(part.lstrip("\t ")[:1] == "{" == part[:1] and part.rstrip().endswith("}") for part in lines)
        > len(lines) / 3
    ):
        for number, part in enumerate(lines, 1):
            try:
                found = list(_records(decoder.decode(part.strip().rstrip(",").strip("[]") or "[]"), claim_column))
            except (ValueError, RecursionError):
                yield Row(f"line {number}", problem="It is not valid JSON.")
            else:
                yield from (replace(row, where=f"line {number}") for row in found or [Row("")] * ("{" in part))
        return
    while opening := _NOT_SPACE.search(text, start):
        try:
            document, start = decoder.raw_decode(text, opening.start())
            found = list(_records(document, claim_column))
        except (ValueError, RecursionError) as error:
            raise InputError(f"This is not valid JSON: {error}.") from error
        yield from (replace(row, where=f"record {number}") for number, row in enumerate(found, line))
        line += len(found)


def _records(document: Any, claim_column: str | None) -> Iterator[Row]:
    if reviews := list(claim_reviews(document)):
        yield from (Row("", values) for values in reviews)
    else:
        yield from _other_records(document, claim_column, listed=False)


def claim_reviews(document: Any) -> Iterator[Values]:
    """Every ClaimReview in JSON-LD, wherever it stands: alone, in a `@graph`, in a `DataFeed` or inside an article."""
    nodes = list(_nodes(document))
    by_id = {node["@id"]: node for node in nodes if isinstance(node.get("@id"), str) and len(node) > 1}

    def linked(value: Any) -> Node:
        node = _first(value)
        if not isinstance(node, dict):
            return by_id.get(node, {"name": node}) if isinstance(node, str) else {}
        return {**by_id.get(str(node.get("@id")), {}), **node}

    for review in nodes:
        if "ClaimReview" in str(review.get("@type", review.get("type"))):
            item, rating = linked(review.get("itemReviewed")), linked(review.get("reviewRating"))
            values = {
                "id": review.get("identifier"),
                "claim": review.get("claimReviewed") or item.get("text"),
                "claimant": linked(item.get("author")).get("name"),  # An appearance's author is only the outlet.
                "rating": rating.get("alternateName") or rating.get("name") or _on_scale(rating),
                "date": review.get("datePublished") or item.get("datePublished"),
                "url": review.get("url") or review.get("@id"),
                "title": review.get("headline") or review.get("name"),
                "article": review.get("reviewBody") or review.get("text") or review.get("description"),
            }
            yield {name: _literal(value, escaped=name != "url") for name, value in values.items()}


def _nodes(value: Any) -> Iterator[Node]:
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            yield value
            waiting.extend(reversed(value.values()))
        elif isinstance(value, list):
            waiting.extend(reversed(value))


def _first(value: Any) -> Any:
    return next(iter(value), None) if isinstance(value, list) else value


def _literal(value: Any, *, escaped: bool) -> Any:
    """JSON-LD may wrap a value with its language. Publishing systems often leave "&quot;" in it."""
    value = _first(value)
    value = value.get("@value", value.get("value")) if isinstance(value, dict) else value
    return html.unescape(value) if escaped and isinstance(value, str) else value


def _on_scale(rating: Node) -> str | None:
    """Google's markup tools write -1 for "no number". Without bounds, schema.org assumes 1 to 5."""
    value, worst, best = (rating.get(name) for name in ("ratingValue", "worstRating", "bestRating"))
    if value is None or str(value) in ("", "-1"):
        return None
    if not str(value).replace(".", "").isdigit():
        return str(value)
    return f"{value} on a scale from {1 if worst is None else worst} to {5 if best is None else best}"


def _other_records(value: Any, claim_column: str | None, *, listed: bool) -> Iterator[Row]:
    if isinstance(value, list):
        for item in value:
            yield from _other_records(item, claim_column, listed=True)
    elif not isinstance(value, dict):
        yield Row("", {"claim": value})
    elif isinstance(claim := value.get("claim"), dict) and "claimReview" in claim:  # A result of `imageSearch`.
        yield from _other_records(claim, claim_column, listed=True)
    elif reviews := [*_searched(value), *_marked_up(value)]:
        yield from (Row("", values, more_pages=False) for values in reviews)
    else:
        flat = dict(_flattened(value, "", depth=3))
        row = row_of("", list(flat), list(flat.values()), fields_of(tuple(flat), claim_column))
        inner = [item for item in value.values() if isinstance(_first(item), dict) or item == []]
        if isinstance(row.values.get("claim"), str) or (listed and not inner):
            yield row
        elif not (found := [row for item in inner for row in _other_records(item, claim_column, listed=False)]):
            yield from [row] if listed else []
        else:
            yield from (replace(row, more_pages=True) if value.get("nextPageToken") else row for row in found)


def _flattened(record: Node, prefix: str, depth: int) -> Iterator[tuple[str, Any]]:
    """`{"review": {"url": ...}}` as `review.url`. An object with a name also stands for that name."""
    for key, value in record.items():
        if isinstance(value, dict) and depth:
            if "name" in value:
                yield prefix + key, value["name"]
            elif {"first_name", "last_name"} <= value.keys():
                yield prefix + key, f"{value['first_name'] or ''} {value['last_name'] or ''}"
            yield from (
                pair for pair in _flattened(value, f"{prefix}{key}.", depth - 1) if pair[0] != f"{prefix}{key}.name"
            )
        else:
            yield prefix + key, value


def _objects(value: Any) -> list[Node]:
    """Those of a list, or else an empty one, which then shows as a row with no claim."""
    return ([item for item in value if isinstance(item, dict)] or [{}]) if isinstance(value, list) else []


def _searched(claim: Node) -> Iterator[Values]:
    """A `Claim` of the API's `claims:search`. Each of its reviews is a fact-check."""
    for review in _objects(claim.get("claimReview")):
        yield {
            "claim": claim.get("text"),
            "claimant": claim.get("claimant"),
            "rating": review.get("textualRating"),
            "date": review.get("reviewDate") or claim.get("claimDate"),
            "url": review.get("url"),
            "title": review.get("title"),
        }


def _marked_up(page: Node) -> Iterator[Values]:
    """A `ClaimReviewMarkupPage` of the API's `pages`, which lists a publisher's own markup."""
    for markup in _objects(page.get("claimReviewMarkups")):
        author, rating = (_objects([markup.get(name)])[0] for name in ("claimAuthor", "rating"))
        yield {
            "claim": markup.get("claimReviewed"),
            "claimant": author.get("name"),
            "rating": rating.get("textualRating") or _on_scale(rating),
            "date": page.get("publishDate") or markup.get("claimDate"),
            "url": markup.get("url") or page.get("pageUrl"),
        }
