import pytest

from checkworthy import InputError, Sentence
from checkworthy.results import Assessment

SAID = [
    Sentence(0, "Thank you all.", "HOST"),
    Sentence(1, "Rents rose 40 percent since 2019.", "MORENO"),
    Sentence(2, "My opponent voted against the housing bond.", "WEN"),
    Sentence(3, "Rents rose 40 percent since 2019.", "WEN"),
    Sentence(4, "The harbor is nearly finished.", "WEN"),
]
ASSESSED = [
    Assessment(0.01, 0.0, "other", False),
    Assessment(0.9, 0.9, "quantity", False),
    Assessment(0.8, 0.8, "record", True),
    Assessment(0.9, 0.9, "quantity", False),
    Assessment(0.2, 0.1, "other", False),
]


@pytest.fixture
def entries(default_detector):
    return lambda **options: default_detector.plan_shortlist(SAID, threshold=0.5, **options).results(ASSESSED)


def test_a_near_miss_fills_the_list_but_a_greeting_does_not(entries):
    found = entries()
    assert [entry.text for entry in found if not entry.flagged] == ["The harbor is nearly finished."]
    assert [entry.priority for entry in found] == sorted((entry.priority for entry in found), reverse=True)
    assert (len(found), len(entries(flagged=True))) == (3, 2)


def test_filters_apply_before_the_cut(entries):
    [entry] = entries(top=1, kinds="Record")
    assert (entry.index, entry.kind, entry.needs_context) == (2, "record", True)


def test_a_speaker_who_is_filtered_out_still_shows_as_a_repeat(entries):
    [entry] = entries(speakers=["moreno"])
    assert (entry.index, [(said.index, said.speaker) for said in entry.repeats]) == (1, [(3, "WEN")])


def test_each_file_keeps_its_own_indexes_and_context(default_detector):
    found = default_detector.shortlist({"a": SAID[:2], "b": ["The city lost 300 teachers last year."]})
    places = {(entry.file, entry.index, len(entry.context.before), len(entry.context.after)) for entry in found}
    assert places == {("a", 1, 1, 0), ("b", 0, 0, 0)}


@pytest.mark.parametrize("options", [{"top": 0}, {"sort": "score"}, {"kinds": ["gossip"]}, {"speakers": "Diaz"}])
def test_bad_options_are_refused_before_anything_is_scored(default_detector, options):
    with pytest.raises(InputError):
        default_detector.plan_shortlist(SAID, **options)
