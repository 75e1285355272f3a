import sys
from importlib.util import find_spec

import numpy as np
import pytest

from checkworthy.errors import ModelError
from checkworthy.text.posts.features import extract, feature_names
from checkworthy.text.posts.lexicon import Lexicon

TEXTS = ["Ada Moreno says rents rose 40 percent. Awful!", "", "Hi", "👍🏽 !!!", "Kiralar arttı \ud800"]
LEXICON = Lexicon({"rent*": ["money", "home"], "percent": ["money"]})


def needs(*modules):
    return pytest.mark.skipif(not all(map(find_spec, modules)), reason=f"needs {', '.join(modules)}")


basic, large = needs("emoji", "vaderSentiment"), needs("lftk", "en_core_web_sm")


def named(text, kind="basic9"):
    return dict(zip(feature_names(kind), extract([text], kind, LEXICON)[0], strict=True))


@basic
def test_basic_features_of_a_tweet():
    text = "Rents rose, sadly. Terrible! 👨‍👩‍👧 https://example.org/a.b"
    figures = named(text)
    assert figures.pop("sentiment") < -0.3
    assert figures == pytest.approx(
        {
            "words": 6,
            "characters": len(text),
            "punctuation": 3,
            "emoji": 1,
            "has_emoji": 1,
            "has_outside_link": 1,
            "word_categories": 2,
            "complexity": 4.71 * 22 / 4 + 0.5 * 4 / 2 - 21.43,
        }
    )
    assert list(named(text, "basic6").items()) == list(figures.items())[:6]


@basic
@pytest.mark.parametrize(
    ("link", "outside"),
    [("https://t.co/a", 0), ("http://mobile.twitter.com/a", 0), ("https://t.co.example.org", 1), ("www.vox.com/a", 1)],
)
def test_twitters_own_links_are_not_outside_links(link, outside):
    assert named(f"See {link}", "basic6")["has_outside_link"] == outside


@pytest.mark.parametrize(
    "kind",
    [pytest.param("basic9", marks=basic), pytest.param("basic6", marks=basic), pytest.param("lftk", marks=large)],
)
def test_rows_are_finite_and_independent(kind):
    together = extract(TEXTS, kind, LEXICON)
    assert together.dtype == np.float32
    assert np.isfinite(together).all()
    assert np.array_equal(together, np.vstack([extract([text], kind, LEXICON) for text in TEXTS]))
    assert extract([], kind, LEXICON).shape == (0, len(feature_names(kind)))


@large
def test_the_large_set_equals_lftks_own_output():
    import lftk
    import spacy

    expected = lftk.Extractor(spacy.load("en_core_web_sm")(TEXTS[0])).extract()
    assert named(TEXTS[0], "lftk") == pytest.approx(expected, rel=1e-5, abs=1e-3)


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "emoji", None)
    with pytest.raises(ModelError, match=r"pip install 'checkworthy\[features\]'"):
        extract(TEXTS, "basic6", None)


def test_an_unknown_kind_lists_the_known():
    with pytest.raises(ModelError, match="basic9, basic6, lftk"):
        feature_names("liwc")
