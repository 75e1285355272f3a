import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from unicode_rbnf import RbnfEngine

from checkworthy.languages import DESCRIBED
from checkworthy.languages.figures import figures_in


def terms(text, language):
    return " ".join(figure.term[1:] for figure in figures_in(text, language))


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("es", "Hay 1.500 plazas, un 3,5 % más que en 2019.", "1500 3.5% 2019"),
        ("es", "Costó 1.500 millones, o mil quinientos millones.", "1500000000 1500000000"),
        ("es", "Son 1.234,56 euros, 15 000 casas y 1,500,000 pesos, un 3.5%.", "1234.56 15000 1500000 3.5%"),
        ("es", "Un ministro dijo que dos de cada cinco es el cuarenta por ciento.", "40% 40%"),
        ("es", "Dos millones y medio, medio millón, tres coma cinco por ciento.", "2500000 500000 3.5%"),
        ("es", "Entre dos y tres años; treinta y dos; el 20 por 100; miles de familias.", "2 3 32 20% 1000s"),
        ("es", "El 12/03/2020 cayó un -2,1%, entre 2019-2020.", "12 -2.1% 2019 2020"),
        ("pt", "São R$ 2,5 bilhões, vinte e um por cento, e dezasseis escolas.", "2500000000 21% 16"),
        ("fr", "Quatre-vingt-dix-sept pour cent des 1\u202f500 logements neufs, un sur cinq.", "97% 1500 20%"),
        ("fr", "Un logement neuf coûte 2,3 milliards, soit 40\u00a0%.", "2300000000 40%"),
        ("de", "Zweihundertfünfzigtausend Menschen, 3,5 Mrd. Euro, ein Einsatz.", "250000 3500000000"),
        ("de", "Jedes fünfte Kind, zweieinhalb Millionen, 2 Prozentpunkte, achten.", "20% 2500000 2pt"),
        ("it", "Sei sicuro? Duecentottantamila posti, 30mila case, il sei per cento.", "280000 30000 6%"),
        ("nl", "Een huis kost 450.000 euro, tweeëntwintig procent meer: één op de vijf.", "450000 22% 20%"),
        ("no", "Det er 12 000 flere, 3,5 pst. og to av fem, til 4 mrd. kroner.", "12000 3.5% 40% 4000000000"),
        ("tr", "Bir yılda YÜZDE KIRK, yani %40 arttı; 3 bina 2,5 milyona çıktı.", "40% 40% 3 2500000"),
        ("tr", "Tam 5 milyon 300 bin kişi, 2019'da yüzde 12,5'i.", "5300000 2019 12.5%"),
        ("en", "It cost $1.5 billion, or 1,500 million.", "1500000000 1500000000"),
        ("ar", "ارتفعت ٤٠٪ منذ ٢٠١٩ إلى 3 مليون", "40% 2019 3000000"),
        ("zh", "房租自2019年以来上涨了40%，达到300万元。", "2019 40% 3000000"),
        ("ru", "Это 1,5 миллиона человек, или 10% 20 лет назад.", "1500000 10% 20"),
        ("hi", "कुल 1,50,000 लोग", "150000"),
        ("pl", "ten one million", ""),
    ],
)
def test_figures_are_read_as_the_language_writes_them(language, text, expected):
    assert terms(text, language) == expected


@pytest.mark.parametrize("language", [code for code in DESCRIBED if code != "en"])
def test_numbers_in_words_are_read_back(language):
    engine = RbnfEngine.for_language(language)
    for number in [*range(11, 1300, 37), 2019, 21_000, 180_500, 1_000_000, 2_301_000, 47_000_000_000]:
        words = engine.format_number(number).text
        assert [figure.value for figure in figures_in(f"({words})", language)] == [number], words


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text("0123٤²①.,/%- 'İmilyonbuçk万", max_size=30), st.sampled_from(["tr", "es", "zh", "xx"]))
def test_figures_stand_in_order_inside_any_text(text, language):
    places = [place for figure in figures_in(text, language) for place in (figure.start, figure.end)]
    assert [0, *places, len(text)] == sorted([0, *places, len(text)])
