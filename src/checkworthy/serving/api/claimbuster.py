"""ClaimBuster's scoring API, version 2, so that its clients need only another address and key."""

import re
from functools import partial
from urllib.parse import unquote_plus

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from checkworthy.serving.api import reading, replies, schemas
from checkworthy.serving.api.analysis import Analysis
from checkworthy.serving.api.documentation import takes
from checkworthy.serving.problems import Problem

router = APIRouter(prefix="/api/v2/score/text", tags=["ClaimBuster"])
_PARAMETERS = re.compile(r"[\w-]+=[^&\s]*(&[\w-]+=[^&\s]*)*")


class ClaimBusterRequest(BaseModel):
    """A text to score. Other fields are ignored."""

    input_text: str
    any_language: bool = False


class ClaimBusterResult(BaseModel):
    """A scored text."""

    text: str
    index: int
    score: float


class ClaimBusterReply(BaseModel):
    """The input is repeated as `sentences` by the routes that split it, and as `claim` by the others."""

    version: str
    claim: str | None = None
    sentences: str | None = None
    results: list[ClaimBusterResult]


@router.get("/sentences/{text:path}", response_model=ClaimBusterReply)
async def sentences_in_url(request: Request, text: str) -> Response:
    """Score each sentence of the text in the URL."""
    return await _score(request, _from_url(request, text), "sentences")


@router.post("/sentences", response_model=ClaimBusterReply, openapi_extra=takes(ClaimBusterRequest))
async def sentences_in_body(request: Request) -> Response:
    """Score each sentence of a text."""
    return await _score(request, await schemas.read(request, ClaimBusterRequest), "sentences")


@router.get("/{text:path}", response_model=ClaimBusterReply)
async def claim_in_url(request: Request, text: str) -> Response:
    """Score the text in the URL as one claim."""
    return await _score(request, _from_url(request, text), "claim")


@router.post("", response_model=ClaimBusterReply, openapi_extra=takes(ClaimBusterRequest))
async def claim_in_body(request: Request) -> Response:
    """Score a text as one claim."""
    return await _score(request, await schemas.read(request, ClaimBusterRequest), "claim")


async def _score(request: Request, asked: ClaimBusterRequest, field: str) -> Response:
    text, options = asked.input_text, schemas.Options(any_language=asked.any_language, fact_checks=False)
    analysis = Analysis(request, options)
    split = partial(reading.sentences_of, text)
    texts = [text] if field == "claim" else await analysis.engine.files.run(len(text), split)
    results = await analysis.results(texts, analysis.detector.plan)
    records = ({"text": result.text, "index": result.index, "score": result.score} for result in results)
    return replies.results_reply({"version": "2", field: text}, results=records)


def _from_url(request: Request, encoded: str) -> ClaimBusterRequest:
    """As on ClaimBuster's own server, `+` is a space."""
    query = request.scope["query_string"].decode("latin-1")
    try:
        text, rest = (unquote_plus(part, errors="strict") for part in (encoded, query))
    except UnicodeDecodeError:
        raise Problem("malformed", "The text in the URL is not percent-encoded UTF-8.") from None
    # Many clients paste the text in unencoded, which turns all that follows a question mark into the query.
    return ClaimBusterRequest(input_text=f"{text}?{rest}" if rest and not _PARAMETERS.fullmatch(rest) else text)
