import threading
from pathlib import Path

import pytest
from support.transcripts import srt

from checkworthy import InputError
from checkworthy.live import Feed, with_silences
from checkworthy.transcripts import parse_transcript

DEBATE = (Path(__file__).parents[2] / "examples" / "debate.txt").read_text(encoding="utf-8")
CLAIM = "Violent crime fell by 18 percent in the last four years."


def pushed(feed, text, size):
    return [*(feed.push(text[at : at + size]) for at in range(0, len(text), size)), feed.end()]


def results(updates):
    return [result for update in updates for result in update.results]


@pytest.mark.parametrize("size", [400, 100_000])
def test_a_feed_scores_as_its_file_does(default_detector, size):
    assert results(pushed(Feed(default_detector), DEBATE, size)) == default_detector.score(parse_transcript(DEBATE))


def test_the_running_list_ends_as_the_files_list(default_detector):
    feed = Feed(default_detector, top=5)
    updates = pushed(feed, DEBATE, 400)
    final = default_detector.shortlist(parse_transcript(DEBATE), top=5)
    assert feed.shortlist() == final
    appeared = [entry for update in updates for entry in update.entries]
    assert {entry.index for entry in final} <= {entry.index for entry in appeared}
    assert len(appeared) == len({entry.index for entry in appeared})
    assert 5 < len(appeared) < sum(result.flagged for result in results(updates))
    assert any(update.entries for update in updates[:3])


def test_a_claim_appears_with_its_context_and_again_when_it_is_repeated(default_detector):
    feed = Feed(default_detector, top=3, without_speakers="Hall")
    assert not feed.push("HALL: The city has 400 fewer officers than in 2019. Is it safer?\n").entries
    [first] = feed.push(f"MORENO: {CLAIM}\n").entries
    assert (first.speaker, first.repeats, first.context.before[-1].text) == ("MORENO", [], "Is it safer?")
    assert first.quote
    [again] = feed.push(f"WEN: Thank you.\nMORENO: {CLAIM}\n").entries
    assert [said.index for said in again.repeats] == [first.index]
    [denial] = feed.push("WEN: Violent crime rose by 18 percent in the last four years.\n").entries
    assert denial.repeats == []


def test_a_feed_resumes_by_replaying_its_calls(default_detector):
    def calls(feed):
        first = [feed.push("MORENO: Rents rose. And we\n"), feed.silence(), feed.silence()]
        return results([*first, feed.push(f"built homes.\nWEN: {CLAIM}\n"), feed.end()])

    whole = calls(Feed(default_detector))
    assert [result.text for result in whole] == ["Rents rose.", "And we", "built homes.", CLAIM]
    assert calls(Feed(default_detector, skip=2)) == whole[2:]


def test_a_surname_means_the_speaker_who_has_just_that_name(default_detector):
    feed = Feed(default_detector, speakers="Wen")
    text = srt("<v Li Wen>One.", "<v Ana>Two.", "<v Wen, Bo>Three.")
    assert [result.text for result in results(pushed(feed, text, 30))] == ["One.", "Three."]
    feed.check()


def test_a_name_that_nobody_has_is_an_error_only_when_asked(default_detector):
    feed = Feed(default_detector, speakers="Nobody")
    assert results(pushed(feed, DEBATE[:900], 900)) == []
    with pytest.raises(InputError, match="No speaker matches"):
        feed.check()


def test_a_source_that_goes_quiet_gives_a_silence_and_its_error_is_raised():
    quiet = threading.Event()

    def source():
        yield "one"
        quiet.wait(60)
        raise InputError("The line is down.")

    pieces = with_silences(source())
    assert [next(pieces), next(pieces)] == ["one", None]
    quiet.set()
    with pytest.raises(InputError, match="down"):
        list(pieces)
