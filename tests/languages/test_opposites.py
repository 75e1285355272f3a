"""A claim never hides its denial, its opposite or another figure, in any language."""

from itertools import permutations

import pytest

from checkworthy.results import Result
from checkworthy.shortlist.repeats import fold

# A sentence, and what may stand in its gap. The first of each gives the claim itself.
CLAIMS = {
    "en": (
        "Rents {} in the capital since 2019.",
        "have risen 40%|have never risen 40%|have fallen 40%|have risen 4.0%",
    ),
    "es": (
        "El alquiler {} en la capital desde 2019.",
        "ha subido un 40 %|nunca ha subido un 40 %|ha bajado un 40 %|ha subido un catorce por ciento",
    ),
    "pt": (
        "O aluguel {} na capital desde 2019.",
        "subiu 40%|não subiu 40%|caiu 40%|subiu quatorze por cento",
    ),
    "fr": (
        "Les loyers {} dans la capitale depuis 2019.",
        "ont augmenté de 40 %|n’ont pas augmenté de 40 %|ont baissé de 40 %|ont augmenté de quatorze pour cent",
    ),
    "de": (
        "Die Mieten sind in der Hauptstadt seit 2019 {}.",
        "um 40 % gestiegen|nicht um 40 % gestiegen|um 40 % gesunken|um vierzehn Prozent gestiegen",
    ),
    "it": (
        "Gli affitti {} nella capitale dal 2019.",
        "sono aumentati del 40%|non sono aumentati del 40%|sono diminuiti del 40%|sono aumentati del dieci per cento",
    ),
    "nl": (
        "De huren zijn in de hoofdstad sinds 2019 {}.",
        "met 40% gestegen|niet met 40% gestegen|met 40% gedaald|met veertien procent gestegen",
    ),
    "tr": (
        "Başkentte kiralar 2019'dan beri {}.",
        "yüzde 40 arttı|yüzde 40 artmadı|yüzde 40 düştü|yüzde on dört arttı",
    ),
    "no": (
        "Husleien i hovedstaden har {} siden 2019.",
        "økt med 40 prosent|ikke økt med 40 prosent|falt med 40 prosent|økt med fjorten prosent",
    ),
    # These have no description.
    "pl": ("Czynsze w stolicy {} od 2019 roku.", "wzrosły o 40%|nie wzrosły o 40%|spadły o 40%|wzrosły o połowę"),
    "ar": ("{} في العاصمة منذ 2019.", "ارتفعت الإيجارات ٤٠٪|لم ترتفع الإيجارات ٤٠٪|انخفضت الإيجارات ٤٠٪"),
    "zh": ("首都的房租自2019年以来{}。", "上涨了四成|没有上涨四成|下降了四成|上涨了五成"),
}


@pytest.mark.parametrize("code", CLAIMS)
def test_only_the_same_claim_is_folded(code):
    sentence, fillings = CLAIMS[code]
    texts = [sentence.format(filling) for filling in fillings.split("|")]

    def entries(*said):
        return fold([Result(index, text, 0.9, True, language=code) for index, text in enumerate(said)])

    assert len(entries(texts[0], texts[0])) == 1
    assert [pair for pair in permutations(texts, 2) if len(entries(*pair)) != 2] == []
