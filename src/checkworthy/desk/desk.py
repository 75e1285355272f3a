"""`Desk`: everything that the command line, the service and Python do with a desk."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Self, get_args

import sqlalchemy as sa

from checkworthy.desk import (
    decisions,
    entries,
    events,
    export,
    lists,
    members,
    regrouping,
    reviews,
    schema,
    values,
    vectors,
)
from checkworthy.desk import transcripts as stored
from checkworthy.desk import watches as saved
from checkworthy.desk.database import Database, new_id
from checkworthy.desk.errors import DatabaseError
from checkworthy.desk.full_text import MOST_CHARACTERS
from checkworthy.desk.grouping import Grouping, claims_among
from checkworthy.desk.records import Added, Claim, Contents, Event, Page, StoredTranscript, Trends, Watch
from checkworthy.desk.review_files import Review
from checkworthy.desk.transcripts import Origin
from checkworthy.desk.trends import find_trends
from checkworthy.desk.values import Day
from checkworthy.errors import InputError
from checkworthy.plan import Item, Plan, Progress
from checkworthy.reports import jsonl
from checkworthy.results import Result
from checkworthy.shortlist import ENTRIES
from checkworthy.shortlist.filters import Names
from checkworthy.shortlist.priority import prioritised
from checkworthy.shortlist.selection import Sort
from checkworthy.text.language import foreign_language

if TYPE_CHECKING:
    from checkworthy.desk.feeds import Feeds
    from checkworthy.detector import Detector
    from checkworthy.fact_checks import FactChecks

ON_THE_SUBJECT = 0.3
"""The least cosine that a search by meaning accepts."""
_NEAREST = 1_000
_MATCHED = 50
"""Of a whole transcript's claims, the best so many get their earlier fact-checks."""


@dataclass(frozen=True, slots=True)
class Scored:
    """A transcript's results in spoken order, each with its priority, and the model and threshold that gave them."""

    results: Sequence[Result]
    model: str
    threshold: float
    posts: bool = False
    notice: str | None = None


class Desk:
    """A newsroom's shared memory of what was said, by whom, and who is checking it.

    Threads may share it, and any number of processes may open the same one. A call that changes it either returns with
    the change on disk, or raises and has changed nothing. A day is a `datetime.date`, or text such as "2026-05-01".

    Args:
        location: The path of a SQLite file, which is made on first use, or a `postgresql://` URL.
        fact_checks: An index, whose likely and closest matches are added to each claim that is read.
    """

    def __init__(self, location: str | Path, *, fact_checks: "FactChecks | None" = None) -> None:
        self.database, self.fact_checks = Database(location), fact_checks
        self.memory = vectors.Memory(self.database)
        with suppress(DatabaseError):  # It finishes a `forget` that was killed. If it cannot, the next one will.
            self.database.scrub()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections."""
        self.database.engine.dispose()

    def add(
        self,
        sentences: Iterable[Item],
        detector: "Detector",
        *,
        title: str | None = None,
        date: Day | None = None,
        source: str | None = None,
        file_digest: str | None = None,
        member: str | None = None,
        posts: bool | None = None,
        threshold: float | None = None,
        recall: float | None = None,
        language: str | None = None,
        any_language: bool = False,
        progress: Progress | None = None,
    ) -> Added:
        """Score a transcript and store it, unless the desk has it. Its claims join those that they repeat.

        Args:
            sentences: Those of `read_transcript`, or strings.
            detector: Scores them.
            title: By default, `source`.
            date: The day that it was said. By default the one in `source`, or else today.
            source: The name of its file.
            file_digest: The SHA-256 of that file, in hex, by which review files of it are recognised.
            member: Who adds it.
            posts, threshold, recall, language, any_language, progress: As for `Detector.shortlist`.
        """
        origin = Origin(title, date, source, file_digest, member)
        plan = detector.plan(
            sentences, threshold=threshold, recall=recall, language=language, any_language=any_language
        )
        if known := self.has(origin, plan.items):
            return known
        results = detector.run(with_priorities(plan), progress=progress)
        posts = detector.reads_posts if posts is None else posts
        notice = notice_on(getattr(sentences, "notice", None), results, detector, any_language)
        scored = Scored(results, plan.model, plan.threshold, posts, notice)
        return self.add_scored(scored, origin, progress=progress)

    def has(self, origin: Origin, sentences: Iterable[Any] | None = None) -> Added | None:
        """What adding would give, if the desk has this file or these sentences. It saves reading or scoring them."""
        digest = None if sentences is None else stored.words_digest(sentences)
        with self.database.reading() as connection:
            known = stored.already_there(connection, origin, digest)
        return Added(StoredTranscript.of(known), False) if known else None

    def add_scored(
        self, scored: Scored, origin: Origin, *, review: Review | None = None, progress: Progress | None = None
    ) -> Added:
        """As `add`, for sentences that have been scored. With a `review`, `origin.member` is its author."""
        results = [one if one.index == at else replace(one, index=at) for at, one in enumerate(scored.results)]
        if not any(result.text.strip() for result in results):
            raise InputError("There are no words to add.")
        id, digest = new_id(), stored.words_digest(results)
        language = Counter(result.language for result in results).most_common(1)[0][0]
        fields = origin.row() | {"id": id, "words_digest": digest, "language": language}
        fields |= {name: getattr(scored, name) for name in ("model", "threshold", "posts", "notice")}
        chosen = claims_among(results, scored.threshold) | {at for _, at, _ in (review.marks if review else ())}
        claims = [result for result in results if result.index in chosen and result.text.strip()]
        groupings = Grouping.all(self.database, self.memory, claims, id, progress)
        with self.database.writing() as writing:
            known = stored.already_there(writing.connection, origin, digest, any_reading=review is not None)
            if not known:
                stored.append(writing, stored.create(writing, fields), results, groupings)
            transcript = known or stored.find(writing.connection, id)
            disagreements = reviews.merge(writing, transcript, review, origin.member or "a review") if review else 0
            if review or not known:
                writing.announce("transcript", id=transcript.id)
        return Added(StoredTranscript.of(transcript), not known, disagreements)

    def add_review(self, review: Review, *, author: str, title: str | None = None, date: Day | None = None) -> Added:
        """Add a review file's transcript with the scores that it has, unless the desk has it, and merge its marks.

        Args:
            review: From `parse_review`.
            author: Whose marks they are: a name, or the file's.
            title, date: As for `add`.
        """
        scored = Scored(review.results, review.model, review.threshold, review.posts, review.notice)
        return self.add_scored(
            scored, Origin(title or review.title, date, review.source, review.file_digest, author), review=review
        )

    def open_live(
        self,
        detector: "Detector",
        *,
        title: str | None = None,
        date: Day | None = None,
        feed: str | None = None,
        member: str | None = None,
        model: str | None = None,
        lines: bool = False,
        said_by: str | None = None,
        threshold: float | None = None,
        recall: float | None = None,
        language: str | None = None,
        any_language: bool = False,
    ) -> Added:
        """Begin a live transcript. Append to it with `feeds.push`, `feeds.silence` and `feeds.end`.

        Args:
            feed: The sender's own name for it. Until it ends, opening that name again gives the same transcript, whose
                `next_piece` says where to go on.
            model: The name that `detector` was asked for by, for `live_model` to give whoever takes the feed up.
            title, date, member: As for `add`.
            lines, said_by, threshold, recall, language, any_language: As for `checkworthy.live.Feed`.
        """
        from checkworthy.desk.feeds import new_feed

        reading: dict[str, Any] = {"model": model, "lines": lines, "said_by": said_by, "language": language}
        reading |= {"threshold": threshold, "recall": recall, "any_language": any_language}
        trial, feed = new_feed(detector, reading), values.line(feed, "feed's name")
        fields = Origin(title or feed or "Live", date, member=member).row()
        fields |= {"id": new_id(), "live": True, "feed": feed, "reading": reading, "next_piece": 1}
        fields |= {"model": trial.model, "threshold": trial.threshold, "posts": lines or detector.reads_posts}
        with self.database.writing() as writing:
            if feed and (known := writing.execute(sa.select(schema.transcripts).filter_by(feed=feed)).first()):
                return Added(StoredTranscript.of(known), False)
            writing.announce("transcript", id=fields["id"])
            return Added(StoredTranscript.of(stored.create(writing, fields)), True)

    @cached_property
    def feeds(self) -> "Feeds":
        """Appends to live transcripts."""
        from checkworthy.desk.feeds import Feeds

        return Feeds(self.database, self.memory)

    def live_model(self, id: str) -> str | None:
        """The `model` that a live transcript was opened with."""
        with self.database.reading() as connection:
            model: str | None = (stored.find(connection, id).reading or {}).get("model")
        return model

    def transcripts(
        self, *, live: bool = False, top: int | None = None, cursor: str | None = None
    ) -> Page[StoredTranscript]:
        """The newest day first. With `live`, only the feeds that have not ended."""
        table = schema.transcripts
        query = (
            sa.select(table)
            .where(table.c.live if live else sa.true())
            .order_by(table.c.date.desc(), table.c.key.desc())
        )
        if after := lists.cursor_numbers(cursor, 2):
            day = f"{after[0] // 10_000:04}-{after[0] // 100 % 100:02}-{after[0] % 100:02}"
            query = query.where(sa.tuple_(table.c.date, table.c.key) < (day, after[1]))
        with self.database.reading() as connection:
            rows = connection.execute(query.limit(top and top + 1)).all()
            last = rows[top - 1] if top and len(rows) > top else None
            next = f"{last.date.replace('-', '')}.{last.key}" if last else None
            return Page([StoredTranscript.of(row) for row in rows[:top]], next, events.last_id(connection))

    def transcript(self, id: str) -> Contents:
        """A transcript's sentences, and its claims, best first, as it words them."""
        with self.database.reading() as connection:
            row = stored.find(connection, id)
            said, ranks = entries.sentences_of(connection, row.key, range(row.sentence_count))
            around = [replace(sentence, file=str(row.key)) for sentence in said]
            matching: dict[str, Any] = {"fact_checks": self.fact_checks, "most_matched": _MATCHED}
            claims = entries.claims_at(connection, ranks, since=row.date, said=around, **matching)
            return Contents(StoredTranscript.of(row), said, claims, events.last_id(connection))

    def correct(
        self,
        id: str,
        *,
        title: str | None = None,
        date: Day | None = None,
        speakers: Mapping[int, str | None] | None = None,
    ) -> StoredTranscript:
        """Change a transcript's title or day, or who said the sentences with some indexes."""
        with self.database.writing() as writing:
            row = stored.find(writing.connection, id)
            if title := values.line(title, "title", stored.LONGEST_TITLE):
                stored.update(writing, row, title=title)
            if date:
                stored.move(writing, row, values.day(date))
            if speakers:
                stored.name_speakers(writing, row, speakers)
                stored.settle_speakers(writing, row, speakers)
            writing.announce("transcript", id=id)
            return StoredTranscript.of(stored.find(writing.connection, id))

    def forget(self, id: str) -> StoredTranscript:
        """Delete a transcript, and rewrite the database's files without it. Claims also said elsewhere stay."""
        self.database.scrub()
        with self.database.writing() as writing:
            stored.forget(writing, row := stored.find(writing.connection, id))
        if row.live:
            self.feeds.drop(id)
        try:
            self.database.scrub()
        except DatabaseError as error:
            raise DatabaseError(
                f"The transcript is deleted, but its text may still be in the database's files. {error} "
                "They are rewritten when the desk is next opened."
            ) from error
        return StoredTranscript.of(row)

    def claims(
        self,
        *,
        since: Day | None = None,
        until: Day | None = None,
        new: bool = False,
        search: str | None = None,
        meaning: bool = False,
        speakers: Names = (),
        kinds: Names = (),
        decisions: Names = (),
        statuses: Names = (),
        assignee: str | None = None,
        transcript: str | None = None,
        watch: str | None = None,
        unseen: bool = False,
        member: str | None = None,
        sort: Sort = "priority",
        top: int = ENTRIES,
        cursor: str | None = None,
        most_repeats: int | None = None,
    ) -> Page[Claim]:
        """The best claims across all transcripts, each worded by its best sentence that passes the filters.

        Args:
            since, until: Said on or after, and on or before, these days.
            new: Never said before `since`, which is then by default the desk's latest day.
            search: Every one of these words, in any of its forms. Quotation marks make a phrase.
            meaning: Take `search` for a subject, and give the nearest claims first.
            speakers: Said by one of these. Letter case and accents do not count, and a surname is enough.
            kinds: Any of quantity, record, cause, rule, prediction, personal and other.
            decisions: Any of "kept", "dismissed" and "none".
            statuses: Any of "open", "checking" and "checked".
            assignee: Assigned to this person.
            transcript: Said in the transcript with this id.
            watch: Found by the watch of `member` that has this id; with `unseen`, since they last looked.
            sort: "priority", or "repeats" for the most often said first.
            top: How many to give.
            cursor: The `next` of the page before.
            most_repeats: List only the latest so many of each claim's repeats.
        """
        values.one_of(sort, get_args(Sort), "order")
        if top < 1:
            raise InputError(f"top must be at least 1, not {top}.")
        if meaning and (not (search or "").strip() or sort != "priority"):
            raise InputError("A search by meaning needs words to search for, and has an order of its own.")
        if unseen and not watch:
            raise InputError("Only a watch has unseen hits. Give its id.")
        nearest = self._nearest(search or "") if meaning else None
        count = min(top, 1 << 40) + 1
        with self.database.reading() as connection:
            selection = lists.Selection.of(
                connection,
                since=since,
                until=until,
                new=new,
                search=None if meaning else search,
                names=values.several(speakers),
                kinds=values.several(kinds),
                decisions=values.several(decisions),
                statuses=values.several(statuses),
                assignee=assignee,
                transcript=transcript,
                watch=saved.find(connection, watch, member) if watch else None,
                unseen=unseen,
            )
            if nearest is not None:
                listed = lists.by_nearness(connection, selection, nearest, count, cursor)
            else:
                listed = (lists.by_repeats if sort == "repeats" else lists.by_priority)(
                    connection, selection, count, cursor
                )
            ranks = [rank for rank, _ in listed[:top]]
            found = entries.claims_at(
                connection, ranks, since=selection.since, most_repeats=most_repeats, fact_checks=self.fact_checks
            )
            return Page(found, listed[top - 1][1] if len(listed) > top else None, events.last_id(connection))

    def claim(self, id: str) -> Claim:
        """A claim's history: every time that it was said, and every change to its decision."""
        with self.database.reading() as connection:
            row = decisions.find(connection, id)
            (claim,) = entries.claims_at(connection, [row.rank], most_repeats=None, fact_checks=self.fact_checks)
            return replace(claim, changes=entries.changes_of(connection, [row.key])[row.key])

    def trends(self, *, since: Day | None = None, until: Day | None = None, top: int = ENTRIES) -> Trends:
        """The claims said most in some days, by default the desk's latest seven, and those that rose most.

        Similar claims count together, and dismissed ones not at all. A claim is rising if several transcripts have
        it, and clearly more often than in as many days just before.
        """
        with self.database.reading() as connection:
            return find_trends(connection, since, until, top, self.fact_checks)

    def decide(
        self,
        id: str,
        *,
        decision: str | None = None,
        status: str | None = None,
        assignee: str | None = None,
        note: str | None = None,
        rating: str | None = None,
        link: str | None = None,
        expected: Mapping[str, str | None] | None = None,
        member: str | None = None,
    ) -> Claim:
        """Change a claim, for every time that it was said and will be. None leaves a field as it is, and "" clears it.

        Args:
            decision: "kept" or "dismissed".
            status: "open", "checking" or "checked".
            assignee, note: Who is to check it, and a word to them.
            rating, link: The verdict, and the address of the published check.
            expected: What the caller last saw in the fields. If one has changed since, `ConflictError` is raised.
                Without it, a colleague's value that is overwritten is kept among the claim's `disagreements`.
            member: Who decides.
        """
        given = dict(zip(decisions.FIELDS, (decision, status, assignee, note, rating, link), strict=True))
        with self.database.writing() as writing:
            wanted = {field: value for field, value in given.items() if value is not None}
            decisions.edit(writing, decisions.find(writing.connection, id), wanted, expected or {}, member)
        return self.claim(id)

    def make_claim(self, transcript: str, index: int) -> Claim:
        """The claim of any sentence, so that one that was not flagged can be kept."""
        with self.database.writing() as writing:
            key = regrouping.claim_of(writing, stored.find(writing.connection, transcript), index)
            id = decisions.by_key(writing.connection, key).id
        return self.claim(id)

    def split(self, id: str, transcript: str, index: int) -> Claim:
        """Take a sentence out of a claim that it does not repeat. Gives its new claim, which is undecided."""
        with self.database.writing() as writing:
            claim, said_in = decisions.find(writing.connection, id), stored.find(writing.connection, transcript)
            id = decisions.by_key(writing.connection, regrouping.split(writing, claim, said_in, index)).id
        return self.claim(id)

    def join(self, id: str, other: str) -> Claim:
        """Make two claims one, under the first id. Where their decisions differ, `disagreements` shows it."""
        with self.database.writing() as writing:
            regrouping.join(writing, *(decisions.find(writing.connection, one) for one in (id, other)))
        return self.claim(id)

    def labels(self) -> bytes:
        """The decisions as JSON Lines for `checkworthy train`: 1 for kept or checked, 0 for dismissed."""
        with self.database.reading() as connection:
            labels = decisions.labels(connection)
        return b"".join(jsonl.line({"text": text, "label": label}) for text, label in labels.items())

    def watch(
        self,
        search: str | None = None,
        *,
        speakers: Names = (),
        kinds: Names = (),
        name: str | None = None,
        member: str | None = None,
    ) -> Watch:
        """Save a search, as `claims` takes it. What it finds from now on is counted, and goes to the webhook."""
        with self.database.writing() as writing:
            id = saved.create(writing, member, name, search, values.several(speakers), values.several(kinds))
            return next(watch for watch in saved.of_member(writing.connection, member) if watch.id == id)

    def watches(self, member: str | None = None) -> list[Watch]:
        """A member's watches, and those that are nobody's."""
        with self.database.reading() as connection:
            return saved.of_member(connection, member)

    def mark_seen(self, watch: str, member: str | None = None) -> None:
        """The member has looked at a watch's new hits."""
        with self.database.writing() as writing:
            key = saved.find(writing.connection, watch, member).key
            writing.execute(sa.delete(schema.unseen_hits).filter_by(watch_key=key))

    def unwatch(self, watch: str, member: str | None = None) -> None:
        """Delete one of a member's watches."""
        with self.database.writing() as writing:
            writing.execute(sa.delete(schema.watches).filter_by(key=saved.find(writing.connection, watch, member).key))

    def invite(self, name: str) -> str:
        """A new member's key. Only its digest is stored, so it cannot be shown again."""
        with self.database.writing() as writing:
            return members.invite(writing, name)

    def revoke(self, name: str) -> None:
        """End a member's key, on every replica at once. What they decided stays."""
        with self.database.writing() as writing:
            members.revoke(writing, name)

    def roll(self) -> tuple[members.Roll, int]:
        """The members, and the id of the newest event."""
        with self.database.reading() as connection:
            return members.Roll.read(connection), events.last_id(connection)

    def overview(self, most_speakers: int = 500) -> dict[str, Any]:
        """The `speakers` who are in most transcripts, the `latest_date` and the `last_event_id`."""
        name = schema.speakers.c.name
        query = sa.select(name).group_by(name).order_by(sa.func.count().desc(), name).limit(most_speakers)
        with self.database.reading() as connection:
            latest = {"latest_date": entries.latest_day(connection), "last_event_id": events.last_id(connection)}
            return {"speakers": connection.scalars(query).all()} | latest

    def events(self, after: int) -> tuple[list[Event], int]:
        """The next few events after the one with this id, and the id to ask after next."""
        with self.database.reading() as connection:
            return events.after(connection, after, self.fact_checks)

    def export(self, stream: BinaryIO) -> None:
        """Write everything as JSON Lines, as it is at one moment. Members' keys are in it as digests."""
        with self.database.reading() as connection:
            stream.writelines(map(jsonl.line, export.records(connection)))

    def restore(self, lines: Iterable[bytes], name: str = "The export") -> list[Added]:
        """Add what `export` wrote, with its ids, whole or not at all. Gives its transcripts."""
        earlier = {english: self.memory.table(english) for english in self._judges()}
        with self.database.writing() as writing:
            return export.Restoration(writing, earlier).read(lines, name)

    def _judges(self) -> set[bool]:
        with self.database.reading() as connection:
            return set(map(vectors.is_english, connection.scalars(sa.select(schema.state.c.languages)).one()))

    def _nearest(self, subject: str) -> list[int]:
        """The keys of leading sentences, nearest first."""
        values.within(subject, "search", MOST_CHARACTERS)

        def found() -> Iterator[tuple[float, int]]:
            for english in self._judges():
                query = vectors.judge_for(english).vectors([subject])
                yield from self.memory.table(english).near(query, _NEAREST, ON_THE_SUBJECT)[0]

        return [key for _, key in sorted(found(), key=lambda pair: -pair[0])]


def notice_on(reading: str | None, results: Sequence[Result], detector: "Detector", any_language: bool) -> str | None:
    """The reader's notice, after a warning for colleagues if no model knew the transcript's language."""
    known = [code for info in detector.models.values() for code in info.languages]
    language = foreign_language([result.text for result in results], known) if any_language and known else None
    warning = language and f"This {language} text is not in a language that its model reads: its scores mean little."
    return " ".join(filter(None, (warning, reading))) or None


def with_priorities(plan: Plan) -> Plan:
    """The plan, giving every sentence with its priority, as a desk stores it."""
    return replace(plan, select=lambda results, assessments, _=None: prioritised(results, assessments))  # type: ignore[misc]
