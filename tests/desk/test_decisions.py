"""Deciding, regrouping, watching, and merging review files."""

import base64
import json
from dataclasses import asdict

import pytest
from support.newsroom import CHAT, CRIME, HOSPITALS, RENTS, add, claim_of, scored, texts, webhook
from support.server import wait_for

from checkworthy import InputError, LimitError
from checkworthy.desk import ConflictError, NotFoundError, parse_review
from checkworthy.desk.webhook import Webhook


def disputes(claim):
    return [(one.field, one.value, one.member) for one in claim.disagreements]


def test_a_decision_covers_later_repeats_and_the_webhook_hears_of_a_checked_one(desk):
    add(desk, "2026-05-01", f"MORENO: {RENTS}", f"LEE: {CRIME}")
    id = claim_of(desk, RENTS).id
    desk.decide(id, status="checked", rating="<False>", link="https://example.org/rents", member="Ana")
    marks = {"machine_transcribed_by": "whisper-small", "unsure_figures": "40"}
    later = add(desk, "2026-05-08", f"LEE: {RENTS}", f"LEE: {CRIME}", title="Rally", columns=marks)
    again = desk.transcript(later).claims[0]
    assert (again.id, again.status, again.rating, again.decided_by, again.new) == (
        id,
        "checked",
        "<False>",
        "Ana",
        False,
    )

    with webhook(302) as hook:
        sender = Webhook(desk.database, hook.url)
        assert (sender.send_next(), sender.waiting()) == (False, 1)
        assert wait_for(sender.send_next)
        assert (sender.send_next(), sender.waiting()) == (None, 0)
    assert hook.taken[0]["text"].splitlines() == [
        "Said again, after the desk checked it, in Rally (2026-05-08):",
        f"• LEE at 0:00:00: “{RENTS}” (The transcription is unsure of: 40) Checked: &lt;False&gt; https://example.org/rents",
        "The words are machine-transcribed (whisper-small): listen before you quote.",
    ]


def test_no_edit_is_lost_in_silence(desk):
    add(desk, "2026-05-01", f"MORENO: {RENTS}")
    id = claim_of(desk, RENTS).id
    for seen, typed in [
        (None, "Ask"),
        ("Ask", "Ask the"),
        ("Ask the", "Ask the census"),
        ("Ask the", "Ask the census"),
    ]:
        desk.decide(id, note=typed, expected={"note": seen}, member="Ana")
    with pytest.raises(ConflictError, match="Ana has changed the note"):
        desk.decide(id, note="Mine", decision="kept", expected={"note": None}, member="Ben")
    assert desk.claim(id).decision is None
    assert desk.decide(id, assignee="Cy", expected={"assignee": None}, member="Ben").note == "Ask the census"

    blind = desk.decide(id, note="Mine", member="Ben")
    assert (blind.note, disputes(blind)) == ("Mine", [("note", "Ask the census", "Ana")])
    assert [(one.member, one.value) for one in blind.changes] == [
        ("Ana", "Ask the census"),
        ("Ben", "Cy"),
        ("Ben", "Mine"),
    ]
    settled = desk.decide(id, note="Mine", expected={"note": "Mine"}, member="Ana")
    assert (disputes(settled), settled.version > blind.version) == ([], True)
    assert desk.decide(id, note="", status="", member="Ben").note is None


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"link": "javascript:alert(1)"}, InputError),
        ({"link": "https://[broken"}, InputError),
        ({"decision": "maybe"}, InputError),
        ({"note": "x" * 2001}, LimitError),
        ({"expected": {"key": "1"}}, InputError),
    ],
)
def test_a_bad_value_changes_nothing(desk, fields, error):
    add(desk, "2026-05-01", f"MORENO: {RENTS}")
    with pytest.raises(error):
        desk.decide(claim_of(desk, RENTS).id, assignee="Ana", **fields)
    assert claim_of(desk, RENTS).assignee is None


def test_a_split_claim_keeps_its_id_and_decision_and_both_halves_are_found_again(desk):
    first = add(desk, "2026-05-01", f"MORENO: {RENTS}", f"MORENO: {CRIME}")
    rents, crime = desk.claims()
    desk.join(rents.id, crime.id)
    desk.decide(rents.id, decision="kept")
    apart = desk.split(rents.id, first, 0)
    assert apart.id not in (rents.id, crime.id)
    add(desk, "2026-05-02", f"LEE: {RENTS}", f"LEE: {CRIME}")
    assert [(one.id, one.times_said, one.decision) for one in desk.claims()] == [
        (apart.id, 2, None),
        (rents.id, 2, "kept"),
    ]
    with pytest.raises(InputError, match="not one of the times"):
        desk.split(apart.id, first, 1)


def test_joined_claims_share_later_repeats_and_show_where_they_differed(desk):
    add(desk, "2026-05-01", f"MORENO: {RENTS}", f"MORENO: {CRIME}")
    rents, crime = desk.claims()
    desk.decide(rents.id, decision="dismissed", note="Old news", member="Ana")
    desk.decide(crime.id, decision="kept", note="Ask the police", assignee="Cy", status="checking", member="Ben")
    joined = desk.join(rents.id, crime.id)
    assert (joined.decision, joined.decided_by, joined.status) == ("kept", "Ben", "checking")
    assert (joined.note, joined.assignee) == ("Old news", "Cy")
    assert disputes(joined) == [("decision", "dismissed", "Ana"), ("note", "Ask the police", "Ben")]
    add(desk, "2026-05-02", f"LEE: {CRIME}")
    assert (desk.claim(crime.id).id, desk.claim(crime.id).times_said) == (rents.id, 3)
    assert texts(desk.claims(search="violent")) == [CRIME]


def test_any_sentence_can_be_kept_and_decisions_become_labels(desk):
    id = add(desk, "2026-05-01", f"MORENO: {CHAT}", f"MORENO: {RENTS}", f"LEE: {CRIME}", f"LEE: {HOSPITALS}")
    chat = desk.make_claim(id, 0)
    assert desk.make_claim(id, 0).id == chat.id
    desk.decide(chat.id, decision="kept")
    desk.decide(claim_of(desk, RENTS).id, decision="dismissed")
    desk.decide(claim_of(desk, CRIME).id, status="checked")
    assert {one["text"]: one["label"] for one in map(json.loads, desk.labels().splitlines())} == {
        CHAT: 1,
        RENTS: 0,
        CRIME: 1,
    }


def test_a_corrected_day_or_speaker_shows_in_every_list(desk):
    id = add(desk, "2026-05-01", f"MORENO: {RENTS}")
    desk.correct(id, date="2026-06-01", speakers={0: "Lee"})
    (claim,) = desk.claims(since="2026-06-01", new=True, speakers="lee")
    assert (claim.first_said, claim.entry.speaker, desk.overview()["speakers"]) == ("2026-06-01", "Lee", ["Lee"])


def test_a_watch_counts_what_its_search_finds_from_now_on(desk):
    add(desk, "2026-05-01", f"MORENO: {HOSPITALS}")
    watch = desk.watch('"closed 12 hospital"', speakers="Lee", member="Ana")
    desk.watch(kinds="record", name="Records")
    add(desk, "2026-05-02", f"MORENO: {HOSPITALS}", f"JO LEE: {RENTS}")
    assert [(one.name, one.new_hits) for one in desk.watches("Ana")] == [(watch.name, 0), ("Records", 1)]
    add(desk, "2026-05-03", f"JO LEE: {HOSPITALS}")
    (hit,) = desk.claims(watch=watch.id, unseen=True, member="Ana")
    assert (hit.date, desk.watches("Ana")[0].new_hits) == ("2026-05-03", 1)
    with pytest.raises(NotFoundError):
        desk.claims(watch=watch.id, member="Ben")


LINES = f"MORENO: {CHAT}", f"MORENO: {RENTS}", f"LEE: {CRIME}", f"LEE: {RENTS}"


def review(*marks, lines=LINES, **fields):
    """As the page of release 0.2.0 writes it."""
    scoring = {"model": "default", "threshold": 0.3, "entries": [], "post_starts": []}
    scoring["sentences"] = [result.to_dict() for result in scored(*lines).results]
    source = {"name": "council.txt", "options": {}, "base64": base64.b64encode("\n".join(LINES).encode()).decode()}
    file = {"format": "checkworthy-review", "version": 1, "marks": marks, "scoring": scoring, "source": source}
    return json.dumps(file | fields).encode()


def test_two_reviews_of_one_transcript_merge_and_show_their_disagreements(desk):
    ana = review(["verdict", 1, "dismissed"], ["note", 1, "Old"], ["verdict", 0, "kept"], ["speaker", 2, "Jo Lee"])
    ben = review(
        *(
            ["verdict", 1, "dismissed"],
            ["verdict", 3, "kept"],
            ["note", 3, "New"],
            ["assignee", 2, "Cy", 1700000000000],
        ),
        ["speaker", 2, "Sam Lee"],
    )
    outcomes = [desk.add_review(parse_review(file), author=name) for name, file in (("Ana", ana), ("Ben", ben))]
    assert [(one.added, one.disagreements) for one in outcomes] == [(True, 0), (False, 3)]
    rents, crime, chat = merged = desk.claims()
    assert (rents.decision, rents.note, crime.assignee, chat.decision) == ("kept", "Old", "Cy", "kept")
    assert disputes(rents) == [("decision", "dismissed", "Ana"), ("note", "New", "Ben")]
    assert (crime.entry.speaker, [one.value for one in crime.disagreements]) == (None, ["Jo Lee", "Sam Lee"])

    for name, file in (("Ana", ana), ("Ben", ben)):
        assert desk.add_review(parse_review(file), author=name).disagreements == 0
    assert list(map(asdict, desk.claims())) == list(map(asdict, merged))


def test_what_a_merge_in_the_browser_left_in_dispute_is_shown_until_a_member_settles_it(desk):
    sides = {"verdict": ("dismissed", "kept"), "speaker": ("Jo Lee", "Sam Lee")}
    left = [{"field": field, "index": 2, "answers": [{"value": one} for one in both]} for field, both in sides.items()]
    id = desk.add_review(parse_review(review(disagreements=left)), author="Ana").transcript.id
    crime = claim_of(desk, CRIME)
    assert (crime.decision, crime.entry.speaker) == ("kept", None)
    assert {one.value for one in crime.disagreements} == {"dismissed", "Jo Lee", "Sam Lee"}
    desk.correct(id, speakers={2: "Jo Lee"})
    assert desk.decide(crime.id, decision="kept", expected={"decision": "kept"}).disagreements == []


def test_marks_find_their_sentences_in_another_reading_of_the_file(desk):
    desk.add_review(parse_review(review()), author="Ana")
    other = review(["verdict", 0, "kept"], lines=[f"Lee: {CRIME} Really.", f"Lee: {RENTS}"])
    assert not desk.add_review(parse_review(other), author="Ben").added
    assert texts(desk.claims(decisions="kept")) == [CRIME]


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (review()[:-40], "cut short"),
        (review(version=2, scoring=None), "newer"),
        (review(["verdict", 9, "kept"]), "damaged at marks"),
        (review(["verdict", 0, {"a": 1}]), "damaged at marks"),
        (review(source={"name": "a", "base64": "é"}), "damaged at source.base64"),
    ],
    ids=range(5),
)
def test_a_damaged_review_is_refused(file, message):
    with pytest.raises(InputError, match=message):
        parse_review(file)
