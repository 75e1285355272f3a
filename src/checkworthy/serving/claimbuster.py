"""ClaimBuster's scoring API, version 2, so that its clients need only another address and key."""

import re
from urllib.parse import unquote

from starlette.responses import Response
from starlette.types import Scope

from checkworthy.sentence import Sentence
from checkworthy.serving.engine import Job
from checkworthy.serving.exchange import Exchange, json_reply
from checkworthy.serving.problems import Problem
from checkworthy.serving.schemas import ClaimBusterRequest, Options
from checkworthy.transcripts import split_sentences

TEXT = "/api/v2/score/text"
SENTENCES = f"{TEXT}/sentences"
_PARAMETERS = re.compile(r"[\w-]+=[^&\s]*(&[\w-]+=[^&\s]*)*")


def route_of(method: str, raw_path: str) -> str | None:
    """Match on the path as sent: once decoded, a text that begins with `sentences/` would change the route."""
    for prefix in (SENTENCES, TEXT):
        if raw_path.startswith(f"{prefix}/") and (method != "POST" or raw_path != f"{prefix}/"):
            return prefix + "/{text}"
        if method == "POST" and raw_path in (prefix, f"{prefix}/"):
            return prefix
    return None


async def score(exchange: Exchange, prefix: str) -> Response:
    if exchange.request.method == "POST":
        request = exchange.parse(ClaimBusterRequest)
    else:
        request = ClaimBusterRequest(input_text=_text_in_url(exchange.request.scope, prefix))
    text, task = request.input_text, exchange.task(Options())
    if prefix == SENTENCES:
        field, texts = "sentences", await exchange.engine.on_file_thread(len(text), lambda: split_sentences(text))
    else:
        field, texts = "claim", [text]
    exchange.engine.limit_texts(len(texts))
    sentences = [Sentence(index, sentence) for index, sentence in enumerate(texts)]
    results = await exchange.results(Job(sentences, task, request.any_language))
    records = [{"text": result.text, "index": result.index, "score": result.score} for result in results]
    return json_reply({"version": "2", field: text, "results": records})


def _text_in_url(scope: Scope, prefix: str) -> str:
    try:
        text = unquote(scope["raw_path"][len(prefix) + 1 :], errors="strict")
        query = unquote(scope["query_string"], errors="strict")
    except UnicodeDecodeError:
        raise Problem("malformed", "The text in the URL is not percent-encoded UTF-8.") from None
    # Many clients paste the text in unencoded, which turns all that follows a question mark into the query.
    return f"{text}?{query}" if query and not _PARAMETERS.fullmatch(query) else text
