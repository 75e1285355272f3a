import pytest

from checkworthy import InputError
from checkworthy.shortlist.filters import SpeakerFilter

SPEAKERS = [
    "Julián Castro",
    "DEREK O’NEIL",
    "SANDERS",
    "TRUMP",
    "MELANIA TRUMP",
    "Speaker 1",
    "Speaker 10",
    "王伟",
    None,
]


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("julian castro", "Julián Castro"),
        (" CASTRO ", "Julián Castro"),
        ("Castro, Julián", "Julián Castro"),
        ("o'neil", "DEREK O’NEIL"),
        ("ONeil", "DEREK O’NEIL"),
        ("Bernie Sanders", "SANDERS"),
        ("trump", "TRUMP"),
        ("Melania Trump", "MELANIA TRUMP"),
        ("speaker 1", "Speaker 1"),
        ("王伟", "王伟"),
    ],
)
def test_a_name_as_typed_finds_its_speaker_and_no_other(name, meant):
    assert SpeakerFilter.of(only=name).kept(SPEAKERS) == {meant}
    assert SpeakerFilter.of(without=[name]).kept(SPEAKERS) == set(SPEAKERS) - {meant}


@pytest.mark.parametrize("name", ["Sand", "Warren", "", "?", "Speaker 2"])
def test_a_name_that_matches_nobody_lists_the_speakers(name):
    with pytest.raises(InputError, match="Julián Castro, DEREK O’NEIL"):
        SpeakerFilter.of(without=name).check([SPEAKERS])


def test_a_name_need_match_in_only_one_file():
    names = SpeakerFilter.of(only="wen")
    names.check([["MORENO"], ["Li Wen"]])
    assert names.kept(["MORENO"]) == set()
    with pytest.raises(InputError, match="names no speakers"):
        names.check([[None]])


@pytest.mark.parametrize(
    ("name", "meant"),
    [("yıldız", "AYŞE YILDIZ"), ("store", "Jonas Støre"), ("Stoere", "Jonas Støre"), ("王", "王小明")],
)
def test_a_name_is_found_in_other_alphabets(name, meant):
    assert SpeakerFilter.of(only=name).kept(["AYŞE YILDIZ", "Jonas Støre", "王小明", "李华"]) == {meant}
