import pytest

from checkworthy.fact_checks.differences import differences
from checkworthy.same_claim.wording import Wording


@pytest.mark.parametrize(
    ("said", "checked", "found"),
    [
        ("Rents rose forty percent.", "Rents are up 40%.", []),
        ("Acme pays no tax.", "Acme doesn't pay tax.", []),
        ("No, rents rose, and I do not like it.", "Rents rose.", []),
        ("Rents rose 40 percent.", "Rents rose 4%.", ["The figures differ: 40 percent here, 4% in the earlier claim."]),
        ("Rents rose.", "Rents rose 4%.", ["Figures that only the earlier claim gives: 4%."]),
        ("It went from 9 to 4.", "It went from 4 to 9.", ["The figures stand in another order."]),
        ("Wen didn’t vote for it.", "Wen voted for it.", ["This sentence has a negation that the other lacks."]),
        ("Acme pays tax.", "Acme pays no tax.", ["The earlier claim has a negation that the other lacks."]),
        ("Rents rose.", "Rents fell.", ["The sense may be opposite: “rose” here, “fell” in the earlier claim."]),
        ("It costs $40.", "It costs 40 pounds.", ["The currency differs: dollars here, pounds in the earlier claim."]),
        ("It is in New York.", "It is in Ohio.", ["The names differ: New York here, Ohio in the earlier claim."]),
    ],
)
def test_differences_are_pointed_out(said, checked, found):
    assert differences(Wording.of(said), Wording.of(checked)) == found


def test_figures_and_sense_compare_across_languages():
    checked = Wording.of("Rents rose by 1.5 billion euros.")
    assert differences(Wording.of("Los alquileres subieron 1.500 millones de euros.", "es"), checked) == []
    assert differences(Wording.of("Die Mieten sind nie um 1,5 Milliarden Euro gesunken.", "de"), checked) == [
        "This sentence has a negation that the other lacks.",
        "The sense may be opposite: “gesunken” here, “rose” in the earlier claim.",
    ]
