"""The libraries that name a language: CLD2, which has no model to load, and langid where CLD2 has no wheel."""

from collections import Counter
from functools import cache
from importlib.util import find_spec
from threading import Lock
from typing import Any

_MIN_CHANCE = 0.3
_MIN_ODDS_AGAINST_ENGLISH = 100
_VARIETIES = {"pcm": "en", "ary": "ar", "arz": "ar", "yue": "zh", "wuu": "zh", "ext": "es", "an": "es", "crh": "tr"}
_loading = Lock()


def by_cld2(prose: str, guess: bool) -> tuple[str, bool]:
    """The likeliest language, and whether it is sure. Without `guess`, a short text may be given none."""
    import pycld2

    reliable, _, ranked = pycld2.detect(prose, isPlainText=True, bestEffort=guess)
    return ranked[0][1].partition("-")[0], reliable


def by_langid(prose: str, _guess: bool) -> tuple[str, bool]:
    """The same. Its first use takes 0.4 seconds and 100 MB."""
    with _loading:
        identifier = _langid()
    chances: Counter[str] = Counter()
    for code, chance in identifier.rank(prose):
        chances[_VARIETIES.get(code, code)] += chance
    ((code, chance),) = chances.most_common(1)
    return code, chance > _MIN_CHANCE and (code == "en" or chance > _MIN_ODDS_AGAINST_ENGLISH * chances["en"])


@cache
def _langid() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


identify = by_cld2 if find_spec("pycld2") else by_langid
