"""MAP@5 of matching against 19,250 fact-checks, beside BM25 and the plain embedding; and of matching by the quote."""

from dataclasses import replace

import bm25s
import numpy as np
from Stemmer import Stemmer

from benchmarks.common import save
from benchmarks.fact_checks.data import Pair, pairs, politifact, precisions_at_5
from checkworthy.explain.quotes import quote
from checkworthy.fact_checks.ranking import Query

LONG_SENTENCE = 20


def ours(queries: list[Query], asked: list[Pair]) -> np.ndarray:
    return precisions_at_5(([match.id for match in found] for found in politifact().match(queries)), asked)


def bm25(asked: list[Pair]) -> np.ndarray:
    """bm25s as its README uses it, stemmed, on claim and title."""
    columns = politifact().index.columns
    options = {"stopwords": "en", "stemmer": Stemmer("english"), "show_progress": False}
    model = bm25s.BM25()
    texts = [f"{claim} {title}" for claim, title in zip(columns["claim"], columns["title"], strict=True)]
    model.index(bm25s.tokenize(texts, **options), show_progress=False)
    rows, _ = model.retrieve(bm25s.tokenize([pair.query.text for pair in asked], **options), k=5, show_progress=False)
    return precisions_at_5(np.array(columns["id"])[rows], asked)


def embedding(texts: list[str], asked: list[Pair]) -> np.ndarray:
    """The cosine of sentence and claim."""
    checks = politifact()
    claims = checks.index.vectors[:, 0].astype(np.float32)
    cosines = checks.encoder.embed(texts, 1) @ claims.T / np.linalg.norm(claims, axis=1)
    return precisions_at_5(np.array(checks.index.columns["id"])[np.argsort(-cosines)[:, :5]], asked)


def matching(asked: list[Pair]) -> dict[str, object]:
    queries = [pair.query for pair in asked]
    baselines = {"bm25": bm25(asked), "embedding": embedding([query.text for query in queries], asked)}
    found = {
        "sentence_alone": ours([Query(query.text) for query in queries], asked),
        "with_speaker": ours([Query(query.text, query.speaker) for query in queries], asked),
        "live": ours([replace(query, after="") for query in queries], asked),
        "with_speaker_and_context": ours(queries, asked),
    }
    better = max(baselines.values(), key=np.mean)
    draws = np.random.default_rng(0).integers(len(asked), size=(2000, len(asked)))
    return {
        "sentences": len(asked),
        "map_at_5": {name: round(scores.mean(), 3) for name, scores in (baselines | found).items()},
        "gain_95_percent": {
            name: np.percentile((scores - better)[draws].mean(axis=1), [2.5, 97.5]).round(3).tolist()
            for name, scores in found.items()
        },
    }


def quoting(asked: list[Pair]) -> dict[str, float]:
    """Each is matched alone, so that neither speaker nor context makes up for what a quote leaves out."""
    asked = [pair for pair in asked if len(pair.query.text.split()) >= LONG_SENTENCE]
    whole = [pair.query.text for pair in asked]
    quoted = [quote(text).text for text in whole]
    of_whole, of_quote = (ours([Query(text) for text in texts], asked).mean() for texts in (whole, quoted))
    return {
        "sentences": len(asked),
        "whole_map_at_5": round(of_whole, 3),
        "quote_map_at_5": round(of_quote, 3),
        "share_of_map": round(of_quote / of_whole, 3),
        "share_of_words": round(len(" ".join(quoted).split()) / len(" ".join(whole).split()), 3),
    }


if __name__ == "__main__":
    splits = {"earlier": pairs(later=False), "later": pairs(later=True)}
    figures = {name: matching(asked) | {"quotes": quoting(asked)} for name, asked in splits.items()}
    save("fact_checks/retrieval", figures)
