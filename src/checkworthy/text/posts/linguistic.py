"""The large English feature set, from LFTK (Lee and Lee 2023), which succeeds the paper's LingFeat."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from checkworthy.errors import ModelError
from checkworthy.text.posts.extras import require

PIPELINE = "en_core_web_sm"
_OPTIONS = {"stop_words": True, "punctuations": True, "round_decimal": 3}  # LFTK's defaults


def names() -> list[str]:
    """The names of the features, in the order of their columns."""
    return list(_feature_map())


def extract(texts: Sequence[str]) -> list[list[float]]:
    """A row of features for each text."""
    lftk, feature_map, pipeline = _lftk(), _feature_map(), _pipeline()
    rows = []
    for text in texts:
        # One at a time: in a batch, rounding can tip a parse, and a row must not depend on its neighbours.
        doc = pipeline(text.encode("utf-8", "replace").decode())
        extractor = lftk.SingleExtractor(doc, feature_map, dict(_OPTIONS))  # a copy, since LFTK changes them
        _fill_word_norms(extractor, doc)
        rows.append([_feature(extractor, key) for key in feature_map])
    return rows


def _feature(extractor: Any, key: str) -> float:
    try:
        return float(extractor.run([key])[key])
    except (ZeroDivisionError, ValueError):  # some ratios and logarithms are undefined on a text of a word or none
        return 0.0


def _fill_word_norms(extractor: Any, doc: Any) -> None:
    """Put three sums where LFTK caches them. Left to itself it parses 9 MB of tables again for every text."""
    kuperman, brysbaert, zipf = _word_norms()
    extractor.total_kuperman_age_of_acquistion_of_words_ = sum(kuperman.get(token.lemma_, 0) for token in doc)
    extractor.total_brysbaert_age_of_acquistion_of_words_ = sum(brysbaert.get(token.lemma_, 0) for token in doc)
    extractor.total_subtlex_us_zipf_of_words_ = sum(zipf.get(token.text.lower(), 0) for token in doc)


@cache
def _word_norms() -> tuple[dict[str, float], ...]:
    lftk, read_csv = _lftk(), require("pandas", "lftk").read_csv
    return (
        read_csv(lftk.AOA_KUP_PATH).groupby("Word")["Rating.Mean"].first().dropna().to_dict(),
        read_csv(lftk.AOA_BRY_PATH).groupby("WORD")["AoAtestbased"].mean().dropna().to_dict(),
        read_csv(lftk.SUBTLEX_US_PATH).groupby("Word")["Zipf-value"].first().dropna().to_dict(),
    )


def _lftk() -> Any:
    return require("lftk.lftk", "lftk")


@cache
def _feature_map() -> dict[str, Any]:
    return _lftk().get_feature_map(_lftk().FEATURE_MAP_PATH)


@cache
def _pipeline() -> Any:
    try:
        return require("spacy", "lftk").load(PIPELINE)
    except OSError as error:
        raise ModelError(
            f"This model needs spaCy's English pipeline. Install it with: python -m spacy download {PIPELINE}"
        ) from error
