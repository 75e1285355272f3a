"""Lists, search, trends and grouping."""

import copy
import datetime
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import sqlalchemy as sa
from support.command import GERMAN
from support.newsroom import CHAT, CRIME, HOSPITALS, RENTS, SCHOOLS, add, claim_of, scored, texts

from checkworthy import InputError
from checkworthy.desk import Desk, Origin, Scored, schema, vectors
from checkworthy.desk.grouping import Grouping
from checkworthy.same_claim.search import in_8_bits, nearest
from checkworthy.transcripts import parse_transcript


@pytest.fixture(scope="module")
def week(new_location):
    """Only read."""
    with Desk(new_location()) as desk:
        add(desk, "2026-04-24", f"MORENO: {RENTS}", f"O’NEIL: {CRIME}", f"O’NEIL: {CRIME}")
        add(desk, "2026-05-01", f"Ana Moreno: {CHAT}", f"Ana Moreno: {HOSPITALS}", f"O’NEIL: {CRIME}", f"LEE: {CRIME}")
        add(desk, "2026-05-04", f"LEE: {RENTS}", f"JO LEE: {SCHOOLS}", f"LEE: {HOSPITALS}")
        desk.decide(claim_of(desk, RENTS).id, decision="kept", assignee="Zoë", status="checking")
        desk.decide(claim_of(desk, CRIME).id, decision="dismissed")
        yield desk


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({}, [RENTS, HOSPITALS, CRIME, SCHOOLS]),
        ({"sort": "repeats"}, [CRIME, RENTS, HOSPITALS, SCHOOLS]),
        ({"sort": "repeats", "since": "2026-05-04"}, [RENTS, HOSPITALS, SCHOOLS]),
        ({"sort": "repeats", "search": "in 2021"}, [HOSPITALS]),
        ({"since": datetime.date(2026, 5, 2)}, [RENTS, HOSPITALS, SCHOOLS]),
        ({"until": "April 30, 2026"}, [RENTS, CRIME]),
        ({"since": "2026-05-01", "new": True}, [HOSPITALS, SCHOOLS]),
        ({"new": True}, [SCHOOLS]),
        ({"speakers": "moreno"}, [RENTS, HOSPITALS]),
        ({"speakers": "Lee"}, [RENTS, HOSPITALS, CRIME]),
        ({"speakers": ["oneil", "Jo Lee"]}, [CRIME, SCHOOLS]),
        ({"speakers": "moreno", "since": "2026-05-01"}, [HOSPITALS]),
        ({"kinds": "Record"}, [HOSPITALS]),
        ({"decisions": ["kept", "none"]}, [RENTS, HOSPITALS, SCHOOLS]),
        ({"decisions": "dismissed"}, [CRIME]),
        ({"statuses": "checking"}, [RENTS]),
        ({"assignee": "ZOË"}, [RENTS]),
        ({"search": "HOSPITAL nurse"}, [HOSPITALS]),
        ({"search": "3000"}, [HOSPITALS]),
        ({"search": "hospital rents"}, []),
        ({"search": "“school building”"}, [SCHOOLS]),
        ({"search": '"building school"'}, []),
        ({"search": "percent", "speakers": "O'Neil"}, [CRIME]),
        ({"search": "%"}, []),
    ],
)
def test_a_list_is_filtered_and_ordered_alike_whole_and_in_pages(week, filters, expected):
    assert texts(week.claims(**filters)) == expected
    pages = [week.claims(top=1, **filters)]
    while pages[-1].next:
        pages.append(week.claims(top=1, cursor=pages[-1].next, **filters))
    assert texts(claim for page in pages for claim in page) == expected


def test_the_most_said_are_the_same_where_very_many_pass_the_filters(week, monkeypatch):
    monkeypatch.setattr("checkworthy.desk.lists._FEW", 0)
    assert texts(week.claims(sort="repeats", search="in", speakers="Moreno")) == [RENTS, HOSPITALS]
    assert texts(week.claims(sort="repeats", search="school", top=1)) == [SCHOOLS]


def test_a_claim_is_worded_by_a_time_that_passes_the_filters_and_lists_the_others(week):
    rents, hospitals, _ = week.claims(since="2026-05-04")
    assert (rents.entry.speaker, rents.date, rents.first_said, rents.times_said) == (
        "LEE",
        "2026-05-04",
        "2026-04-24",
        2,
    )
    assert [(said.speaker, said.date) for said in rents.repeats] == [("MORENO", "2026-04-24")]
    assert (rents.new, rents.decision) == (False, "kept")
    assert [said.text for said in week.claims(speakers="Ana Moreno", kinds="record")[0].entry.context.before] == [CHAT]
    assert [said.date for said in week.claim(claim_of(week, CRIME).id).repeats] == ["2026-05-01"] * 2 + ["2026-04-24"]
    assert hospitals.id == claim_of(week, HOSPITALS).id


def test_search_by_meaning_gives_the_nearest_first(week):
    subject = "The county's hospitals have closed, and nurses were lost"
    assert week.claims(search=subject) == []
    assert texts(week.claims(search=subject, meaning=True))[0] == HOSPITALS
    assert HOSPITALS not in texts(week.claims(search=subject, meaning=True, speakers="O'Neil"))


def test_trends_count_similar_claims_together_and_a_rise_takes_several_transcripts(desk):
    def trends():
        found = desk.trends()
        assert (found.since, found.until) == ("2026-04-28", "2026-05-04")
        most = [(one.claim.entry.text, one.count, one.reworded, one.before) for one in found.most_said]
        return most, texts(one.claim for one in found.rising)

    add(desk, "2026-04-24", f"LEE: {CRIME}", f"WEN: {CRIME}")
    add(desk, "2026-05-01", f"LEE: {CRIME}", f"LEE: {RENTS}", *[f"WEN: {SCHOOLS}"] * 3)
    add(desk, "2026-05-04", f"WEN: {CRIME}", f"WEN: {RENTS.replace('40', '45')}", f"LEE: {HOSPITALS}")
    assert trends() == ([(SCHOOLS, 3, 0, 0), (RENTS, 2, 1, 0), (CRIME, 2, 0, 2)], [RENTS])
    desk.decide(claim_of(desk, SCHOOLS).id, decision="dismissed")
    assert trends()[0][0] == (RENTS, 2, 1, 0)


def test_transcripts_come_newest_first_in_pages(week):
    first = week.transcripts(top=2)
    rest = week.transcripts(top=2, cursor=first.next)
    assert [one.date for one in first + rest] == ["2026-05-04", "2026-05-01", "2026-04-24"]
    assert rest.next is None


@pytest.mark.parametrize(
    ("text", "typed", "missed"),
    [
        ("Trump’s out-of-pocket costs rose 5%.", "trump out-of-pocket", "pocket-of"),
        ("L’inflation à Genève a doublé en 2022.", "INFLATION geneve", "genou"),
        ("İstanbul'da kiralar yüzde 40 arttı.", "istanbul yuzde", "ankara"),
        ("北京的房价上涨了40%。", "房价", "价房"),
        ("กรุงเทพมีค่าเช่าเพิ่มขึ้น 40", "ค่าเช่า", "ภาษี"),
        ("दिल्ली में किराया 40 प्रतिशत बढ़ा।", "किराया", "कराय"),
    ],
)
def test_words_are_found_in_any_script(desk, text, typed, missed):
    add(desk, "2026-05-01", f"LEE: {text}")
    assert (texts(desk.claims(search=typed)), desk.claims(search=missed)) == ([text], [])


@pytest.mark.parametrize(
    ("language", "text", "typed"),
    [
        ("es", "Los impuestos a las eléctricas subieron un 40 por ciento.", "impuesto electrica"),
        ("ru", "Сумма налогов выросла на 40 процентов.", "налоги"),
        ("ar", "أعلنت وزارة الصِّحة عن 40 مليون جرعة من اللقاحات.", "اعلنت صحة لقاح الجرعات"),
    ],
)
def test_a_word_is_found_in_its_other_forms(desk, language, text, typed):
    add(desk, "2026-05-01", f"LEE: {text}", language=language)
    assert texts(desk.claims(search=typed)) == [text]


def test_the_same_transcript_is_added_once_unless_it_is_another_occasion(desk):
    def added(*lines, date=None, source="speech.txt"):
        return desk.add_scored(scored(*lines or [f"LEE: {RENTS}"]), Origin(None, date, source))

    first = added(date="2026-05-01")
    assert [added(date="2026-05-02"), added(source="copy.txt"), added(source="2026-05-01.vtt")] == [
        type(first)(first.transcript, False)
    ] * 3
    assert added(source="20260508_rally.txt").transcript.date == "2026-05-08"
    assert added(f"MORENO: {RENTS}").added
    assert claim_of(desk, RENTS).times_said == 3


def test_a_changed_figure_or_a_denial_is_another_claim(desk):
    add(desk, "2026-05-01", f"LEE: {RENTS}")
    add(desk, "2026-05-02", f"LEE: {RENTS.replace('40', '15')}", f"LEE: {RENTS.replace('rose', 'never rose')}")
    assert [claim.times_said for claim in desk.claims()] == [1, 1, 1]


def test_a_post_that_was_copied_many_times_is_one_claim(desk):
    add(desk, "2026-05-01", *(f"user{number}: {CRIME}" for number in range(60)))
    (claim,) = desk.claims(most_repeats=5)
    assert (claim.times_said, len(claim.repeats), len(desk.claim(claim.id).repeats)) == (60, 5, 59)


def test_what_a_colleague_adds_meanwhile_is_grouped_too(desk, location, monkeypatch):
    real = Grouping.all

    def overtaken(*arguments):
        groupings = real(*arguments)
        monkeypatch.undo()
        with Desk(location) as colleague:
            add(colleague, "2026-05-02", f"MORENO: {RENTS}")
        return groupings

    monkeypatch.setattr(Grouping, "all", overtaken)
    add(desk, "2026-05-01", f"LEE: {RENTS}")
    assert claim_of(desk, RENTS).times_said == 2


def test_many_adding_one_file_at_once_to_a_new_desk_add_it_once(location):
    def add_once(_):
        with Desk(location) as desk:
            return desk.add_scored(scored(f"LEE: {RENTS}"), Origin()).added

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(add_once, range(4))) == [False, False, False, True]


def test_vectors_of_an_earlier_judge_are_made_anew(desk, location):
    add(desk, "2026-05-01", f"LEE: {RENTS}", f"LEE: {CRIME}")
    with desk.database.writing() as writing:
        writing.execute(sa.update(schema.vectors).values(judge="retired", numbers=b"\1" * 16))
    with Desk(location) as upgraded:
        add(upgraded, "2026-05-02", f"MORENO: {CRIME}")
        assert claim_of(upgraded, CRIME).times_said == 2


def test_replicas_with_different_judges_embed_each_sentence_once_each(desk, location, monkeypatch):
    old, embedded = vectors.judge_for(True), []
    new = copy.copy(old)
    new.name, new.vectors = "next", lambda said: embedded.extend(said) or old.vectors(said)[:, ::-2]

    def by(replica, judge, *lines):
        for module in ("vectors", "grouping"):
            monkeypatch.setattr(f"checkworthy.desk.{module}.judge_for", lambda _: judge)
        add(replica, "2026-05-01", *lines)

    with Desk(location) as upgraded:
        by(desk, old, f"LEE: {RENTS}")
        by(upgraded, new, f"WEN: {RENTS}", f"WEN: {CRIME}")
        by(desk, old, f"LEE: {CRIME}")
        by(upgraded, new, f"LEE: {CHAT}", f"LEE: {SCHOOLS}")
    assert [claim.times_said for claim in desk.claims()] == [2, 2, 1]
    assert sorted(embedded) == sorted([RENTS, RENTS, CRIME, SCHOOLS])


def test_colleagues_are_told_of_a_transcript_in_a_language_that_its_model_does_not_read(desk, default_detector):
    for text, told in ((GERMAN, True), (RENTS, False)):
        notice = desk.add(parse_transcript(text), default_detector, any_language=True).transcript.notice
        assert ("This German text" in (notice or "")) == told


def test_the_sketches_find_what_an_exact_search_finds(desk):
    chance, judge = np.random.default_rng(0), vectors.judge_for(True)
    stored = chance.standard_normal((9_000, judge.width))
    queries = in_8_bits(stored[::45] + 0.75 * chance.standard_normal((200, judge.width)))
    add(desk, "2026-05-01", f"LEE: {CHAT}")
    with desk.database.writing() as writing:
        key = writing.connection.scalar(sa.select(schema.transcripts.c.key))
        for start in range(0, len(stored), 100):
            vectors.store(
                writing, key, True, range(start, start + 100), judge.name, in_8_bits(stored[start : start + 100])
            )
    exact = nearest(queries, in_8_bits(stored), 1)[0][:, 0].tolist()
    assert [key for ((_, key),) in desk.memory.table(True).near(queries, 3, 0.7)] == exact


def test_a_transcript_with_no_words_is_refused(desk):
    with pytest.raises(InputError, match="no words"):
        desk.add_scored(Scored([], "default", 0.5), Origin())
