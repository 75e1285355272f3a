from checkworthy.results import Result
from checkworthy.shortlist.coverage import by_what_each_adds

SUBJECTS = ["rents", "wages", "taxes", "prices", "crime", "debts", "fares", "tolls", "exports"]


def order(*claims):
    results = [
        Result(index, text, 0.9, True, speaker, priority=0.8 - index / 100, kind=kind)
        for index, (text, speaker, kind) in enumerate(claims)
    ]
    found = by_what_each_adds(results)
    assert [one.priority for one in found] == sorted((one.priority for one in found), reverse=True)
    assert all(one.priority <= results[one.index].priority + 1e-6 for one in found)
    return [one.index for one in found]


def test_a_second_wording_of_a_claim_gives_way_to_a_new_one():
    texts = ["Inflation has fallen for eleven months.", "Eleven months on, inflation is lower.", "He shut the harbor."]
    assert order(*[(text, None, None) for text in texts]) == [0, 2, 1]


def test_another_kind_of_claim_comes_forward_but_a_forecast_does_not():
    figures = [(subject, None, "quantity") for subject in SUBJECTS[:5]]
    assert order(*figures, ("vote", None, "record")).index(5) < 4
    assert order(*figures, ("doom", None, "prediction")).index(5) == 5


def test_the_other_side_comes_forward():
    assert order(*[(subject, "A", None) for subject in SUBJECTS[:8]], ("harbor", "B", None)).index(8) < 4


def test_one_speakers_distinct_claims_keep_their_order_and_no_claim_is_lost():
    assert order(*[(f"{number}", "A", "quantity") for number in range(70)]) == list(range(70))
    assert order() == []
