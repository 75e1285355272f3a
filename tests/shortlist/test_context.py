from dataclasses import replace

import pytest

from checkworthy import Result
from checkworthy.shortlist.context import with_context

LONG = "We have worked very hard on this for a long time with everybody in the city and beyond."


def spoken(*lines):
    return [Result(index, line.split(": ")[1], 0.5, True, line.split(": ")[0]) for index, line in enumerate(lines)]


def around(transcript, place, **options):
    [result] = with_context([transcript[place]], transcript, **options)
    for said in (*result.context.before, *result.context.after):
        assert (said.speaker, said.text) == (transcript[said.index].speaker, transcript[said.index].text)
    return [said.index for said in result.context.before], [said.index for said in result.context.after]


def test_an_answer_has_its_question_past_an_interjection_and_the_middle_of_the_turn():
    transcript = spoken(
        "HOST: What did the harbor cost?",
        "WEN: Tell them.",
        f"ANA: {LONG}",
        f"ANA: {LONG}",
        "ANA: Costs fell.",
        "WEN: No.",
    )
    assert around(transcript, 4) == ([0, 3], [5])


@pytest.mark.parametrize("change", [{"text": "And it cost $4 million."}, {"needs_context": True}])
def test_a_claim_that_leans_on_its_turn_gets_more_of_it(change):
    transcript = spoken(*[f"ANA: {LONG}"] * 3, "ANA: Costs fell.")
    assert around(transcript, 3) == ([2], [])
    transcript[3] = replace(transcript[3], **change)
    assert around(transcript, 3) == ([1, 2], [])


def test_a_question_long_ago_is_not_context():
    assert around(spoken("HOST: Why?", *[f"ANA: {LONG}"] * 30), 30) == ([29], [])


def test_a_turn_that_opens_with_the_claim_has_the_words_that_it_picks_up():
    assert around(spoken(f"WEN: {LONG}", "ANA: That cost $4 million."), 1) == ([0], [])


def test_posts_rows_of_posts_and_other_files_are_strangers():
    transcript = spoken("A: One?", "B: Two.", "C: Three.")
    assert around(transcript, 1) == ([0], [2])
    assert around(transcript, 1, posts=True) == ([], [])
    for change in (
        lambda result: {"columns": {"tweet_id": str(result.index)}},
        lambda result: {"columns": {"id": str(result.index)}, "speaker": None},
        lambda result: {"file": f"{result.index}.txt"},
    ):
        assert around([replace(result, **change(result)) for result in transcript], 1) == ([], [])


@pytest.mark.parametrize("by", ["number", "time"])
def test_the_rows_of_a_sorted_table_are_no_context_for_each_other(by):
    def table(*places):
        rows = spoken(*["A: Rents rose."] * len(places))
        if by == "time":
            return [replace(row, start_time=9.0 * at, columns={"a": ""}) for row, at in zip(rows, places, strict=True)]
        return [replace(row, columns={"Index": str(at)}) for row, at in zip(rows, places, strict=True)]

    assert around(table(40, 7, 90, 12, 3), 2) == ([], [])
    assert around(table(3, 7, 12, 40, 90), 2) == ([0, 1], [3, 4])


@pytest.mark.parametrize(("language", "leans"), [("es", True), ("sv", False)])
def test_a_claim_points_back_in_its_own_language_and_never_by_english_words(language, leans):
    for claim, points in (("Pero eso costó mucho.", leans), ("It kostade mycket.", False)):
        said = [replace(one, language=language) for one in spoken(f"A: {LONG}", f"A: {LONG}", f"A: {claim}")]
        assert around(said, 2)[0] == ([0, 1] if points else [1])


def test_a_script_without_spaces_gets_no_more_context_than_another():
    said = spoken(*["A: 我们在过去的十年里一直非常努力地为这座城市和周边地区的每一个人工作并且取得了成果。"] * 5)
    assert around(said, 4)[0] == [3]
