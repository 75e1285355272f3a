"""The schema, forgetting, and carrying a desk to another database."""

import io
import json
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from support.newsroom import CHAT, CRIME, HOSPITALS, RENTS, SCHOOLS, add, claim_of, texts

from checkworthy import InputError
from checkworthy.desk import DatabaseError, Desk, NotFoundError, full_text, schema
from checkworthy.desk.database import Database

SECRET = "Quarrington paid 77 xylographers in 2020."


def stored_bytes(desk, request):
    """All of the database's files, but for PostgreSQL's write-ahead log, which all its databases share."""
    if desk.database.is_sqlite:
        return b"".join(path.read_bytes() for path in Path(desk.database.name).parent.iterdir())
    server = request.getfixturevalue("postgres_server")
    server.execute("CHECKPOINT")
    with desk.database.reading() as connection:
        number = connection.scalar(sa.text("SELECT oid FROM pg_database WHERE datname = current_database()"))
    return b"".join(path.read_bytes() for path in (server.data / "base" / str(number)).iterdir())


def exported(desk):
    desk.export(stream := io.BytesIO())
    return stream.getvalue().splitlines(keepends=True)


def test_the_migrations_give_the_schema(desk):
    with desk.database.reading() as connection:
        options = {
            "version_table": schema.VERSION_TABLE,
            "include_name": lambda name, *_: not re.match("words(?!_digest)", name or ""),
        }
        differences = compare_metadata(MigrationContext.configure(connection, opts=options), schema.metadata)
    # SQLite does not tell the direction of an index's columns.
    assert [one for one in differences if "claims_by_times_said" not in str(one)] == []


def test_a_newer_schema_is_refused(desk, location):
    with desk.database.writing() as writing:
        writing.execute(sa.text(f"UPDATE {schema.VERSION_TABLE} SET version_num = '10'"))
    with pytest.raises(DatabaseError, match="newer checkworthy"):
        Desk(location)


def test_what_is_no_desk_is_refused_and_left_alone(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("My notes. " * 50)
    with sqlite3.connect(other := tmp_path / "other.db") as connection:
        connection.execute("CREATE TABLE birds (name)")
    connection.close()
    before = notes.read_bytes(), other.read_bytes()
    for location, message in [
        (notes, "not a database"),
        (other, "another program's tables"),
        (tmp_path, "not a file"),
        (tmp_path / "no" / "desk.db", "Cannot make"),
        ("mysql://ana:hunter2@localhost/desk", "postgresql://"),
        ("postgresql://ana:hunter2@localhost:port/desk", "cannot be read"),
    ]:
        with pytest.raises((DatabaseError, InputError), match=message) as refusal:
            Desk(location)
        assert "hunter2" not in str(refusal.value)
    assert (notes.read_bytes(), other.read_bytes()) == before


def test_forgetting_takes_the_text_out_of_the_files_and_leaves_the_rest_whole(desk, request, default_detector):
    filler = [f"LEE: Filler number {word} of the evening." for word in ["one"] * 300]
    gone = add(desk, "2026-05-01", f"Vexmoor: {SECRET}", f"Vexmoor: {RENTS}", *filler, title="Offrecord")
    feed = desk.open_live(default_detector).transcript.id
    desk.feeds.push(feed, default_detector, 1, f"LEE: {SECRET}\nMORENO: {CHAT}\n")
    kept = add(desk, "2026-05-02", f"LEE: {RENTS}", f"LEE: {CRIME}", *filler)
    rents = desk.decide(claim_of(desk, RENTS).id, decision="kept", note="Ask the census")
    secret = desk.decide(desk.claims(search="xylographers")[0].id, note="Tipoff from Quarrington")
    with desk.database.engine.connect() as connection:
        connection.exec_driver_sql("ANALYZE")
    traces = [b"Quarrington", b"xylographers", b"Offrecord", b"Vexmoor", b"Tipoff"]
    indexed = full_text.terms("xylographers", "en").encode()
    assert all(trace in stored_bytes(desk, request) for trace in [*traces, indexed])

    desk.forget(gone)
    desk.forget(feed)
    files = stored_bytes(desk, request)
    assert [trace for trace in [*traces, indexed] if trace in files] == []
    assert desk.claims(search="xylographers") == []
    with pytest.raises(NotFoundError):
        desk.claim(secret.id)
    add(desk, "2026-05-03", f"MORENO: {RENTS}")
    left = desk.claim(rents.id)
    assert (left.transcript_id, left.first_said, left.times_said, left.note) == (
        kept,
        "2026-05-02",
        2,
        "Ask the census",
    )
    assert texts(desk.claims(search="violent")) == [CRIME]


def test_forgetting_outwaits_a_colleague_who_is_still_reading(desk, request):
    id = add(desk, "2026-05-01", f"LEE: {SECRET}")
    with ThreadPoolExecutor(1) as pool:
        with desk.database.reading() as connection:
            connection.execute(sa.select(schema.members)).all()
            forgetting = pool.submit(desk.forget, id)
            assert not wait([forgetting], timeout=0.5).done
        forgetting.result()
    assert b"Quarrington" not in stored_bytes(desk, request)


def test_a_forgetting_that_was_cut_off_is_finished_on_opening(desk, location, request, monkeypatch):
    id = add(desk, "2026-05-01", f"LEE: {SECRET}")
    with monkeypatch.context() as patch:
        patch.setattr(Database, "scrub", lambda _: None)
        desk.forget(id)
    assert b"Quarrington" in stored_bytes(desk, request)
    Desk(location).close()
    assert b"Quarrington" not in stored_bytes(desk, request)


@pytest.fixture(scope="module")
def export(tmp_path_factory, default_detector):
    """Of a SQLite desk with something of everything, and Ana's key."""
    with Desk(tmp_path_factory.mktemp("origin") / "desk.db") as desk:
        key, _ = desk.invite("Ana"), desk.invite("Gus")
        desk.revoke("Gus")
        desk.watch("rents", member="Ana")
        odd = "Tab\tback\\slash, \u2028, \\N and 🙂 cost 5 euros."
        lines = f"MORENO: {RENTS}", f"LEE: {CRIME}", f"LEE: {odd}", *[f"LEE: {CHAT}"] * 30
        first = add(desk, "2026-05-01", *lines, columns={"party": 'Green "A"'})
        add(desk, "2026-05-02", f"LEE: {RENTS}", f"LEE: {HOSPITALS}")
        desk.decide(claim_of(desk, RENTS).id, decision="kept", note="Hers", member="Ana")
        desk.decide(claim_of(desk, RENTS).id, note="His", member="Ben")
        desk.join(claim_of(desk, HOSPITALS).id, claim_of(desk, CRIME).id)
        desk.make_claim(first, 3)
        desk.correct(first, speakers={0: "Ana Moreno"})
        feed = desk.open_live(default_detector, feed="studio").transcript.id
        desk.feeds.push(feed, default_detector, 1, "LEE: Good evening. We have to\n")
        return exported(desk), key


def test_an_export_carries_the_whole_desk(desk, export, default_detector):
    lines, key = export
    assert [one.added for one in desk.restore(lines)] == [True] * 3
    assert exported(desk) == lines
    desk.memory.table(True)  # It embeds the sentence that a member made a claim of.
    once = exported(desk)
    assert [one.added for one in desk.restore(lines)] == [False] * 3
    assert exported(desk) == once
    assert key.encode() not in b"".join(lines)
    assert (desk.roll()[0].holder(key), desk.roll()[0].names, desk.watches("Ana")[0].new_hits) == ("Ana", ["Ana"], 1)

    add(desk, "2026-05-03", f"O'NEIL: {CRIME}")
    assert desk.claims(search="violent")[0].id == claim_of(desk, HOSPITALS).id
    feed = desk.open_live(default_detector, feed="studio").transcript.id
    desk.feeds.push(feed, default_detector, 2, "do better.\n")
    desk.feeds.end(feed, default_detector)
    assert [one.text for one in desk.transcript(feed).sentences] == ["Good evening.", "We have to do better."]


def test_an_export_joins_a_desk_that_is_in_use(desk, export):
    add(desk, "2026-05-02", f"LEE: {RENTS}", f"LEE: {HOSPITALS}")
    add(desk, "2026-05-09", f"O'NEIL: {SCHOOLS}", f"O'NEIL: {CRIME}")
    own = desk.decide(claim_of(desk, RENTS).id, note="Ours", member="Cy")
    assert [one.added for one in desk.restore(export[0])] == [True, False, True]
    rents = claim_of(desk, RENTS)
    assert (rents.id, rents.times_said, rents.decision, rents.note) == (own.id, 2, "kept", "Ours")
    assert {one.value for one in rents.disagreements} == {"Hers", "His"}
    assert len(desk.claims(search="violent")) == 1


def test_a_damaged_export_adds_nothing(desk, export):
    lines = export[0]
    without_text = json.dumps({name: value for name, value in json.loads(lines[5]).items() if name != "text"}).encode()
    for damaged, message in [
        (lines[:-1], "cut short"),
        (lines[:9], "cut short"),
        ([*lines[:5], *lines[6:]], "damaged at line"),
        ([*lines[:5], without_text, *lines[6:]], "damaged at line"),
        ([*lines[:-1], b'{"type": "en'], f"damaged at line {len(lines)}"),
        ([lines[0].replace(b"1", b"2"), *lines[1:]], "newer"),
    ]:
        with pytest.raises(InputError, match=message):
            desk.restore(damaged)
    assert len(exported(desk)) == 2
