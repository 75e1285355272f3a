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
