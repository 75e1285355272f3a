"""Cleans the rows of an archive's files into fact-checks, and counts each of them once."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from checkworthy.errors import InputError
from checkworthy.fact_checks.archives.dates import DateOrder, iso_date, order_of
from checkworthy.fact_checks.archives.pages import joined
from checkworthy.fact_checks.archives.rows import Row
from checkworthy.fact_checks.fact_check import FactCheck
from checkworthy.transcripts import limits
from checkworthy.transcripts.formats.decoding import printable

MAX_FACT_CHECKS = 1_000_000
MAX_CLAIM_CHARS = 10_000
_MAX_FIELD_CHARS, _MAX_ARTICLE_CHARS = 2_000, 100_000
_UNPRINTABLE = re.compile(r"[\x80-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_WANTED = ("claimant", "rating", "date", "url")
_PLACEHOLDERS = ("", "-", "n/a", "#n/a", "null", "nan")
_WEB_ADDRESS = re.compile(r"https?://[^\W_][^\s\\]*", re.IGNORECASE)


class Archive:
    """What `read_archive` found."""

    def __init__(self, dates: DateOrder | None = None, site: str | None = None) -> None:
        if site and not _WEB_ADDRESS.fullmatch(site):
            raise InputError(f"The site must be an address that starts with https:// or http://, not {site!r}.")
        self.fact_checks: list[FactCheck] = []
        self.skipped: list[str] = []
        """Each row that could not be used: where it stands, and why."""
        self.incomplete: dict[str, list[str]] = {}
        """For each reason why a date or a link was left out of a fact-check, the rows."""
        self.duplicates = 0
        self._dates, self._site = dates, site
        self._unused: dict[tuple[str, str], list[str]] = {}
        self._ends_with_more: dict[str, bool] = {}
        self._places: dict[tuple[str, ...], int] = {}

    @property
    def notices(self) -> list[str]:
        """Whole sentences on what the files hold and was not used, or lack."""
        notices = []
        for (names, lacking), files in self._unused.items():
            others = f" and {len(files) - 1:,} more" * (len(files) > 1)
            hint = f" None was taken for {lacking}: if one holds it, give it that name." * bool(lacking)
            notices.append(f"{files[0]}{others}: These columns were not used: {names}.{hint}")
        if self._ends_with_more and all(self._ends_with_more.values()):  # No file holds a last page.
            notices.append(
                f"{list(self._ends_with_more)[-1]}: This reply of Google's is not the whole: it has a nextPageToken. "
                "Ask again with that as pageToken until a reply has none, and index them all."
            )
        return notices

    def add(self, file: str, rows: Sequence[Row]) -> None:
        """Take in the rows of one file."""
        limits.check(len(self.fact_checks) + len(rows), MAX_FACT_CHECKS, "fact-checks")
        order = self._dates or order_of(_text(row.values.get("date"))[:200] for row in rows)
        self._note_the_rest(file, rows)
        for row in rows:
            where = f"{file}, {row.where}" if row.where else file
            values = {name: _text(value) for name, value in row.values.items()}
            claim = values.pop("claim", "")
            if problem := row.problem or _problem_with(claim):
                self.skipped.append(f"{where}: {problem}")
                continue
            article = values.pop("article", "")[:_MAX_ARTICLE_CHARS]
            link, date = values.pop("url", ""), values.pop("date", "")[:200]
            values = {name: value[:_MAX_FIELD_CHARS] for name, value in values.items()}
            values |= {"article": article, "url": self._url(link, where), "date": self._date(date, order, where)}
            given: dict[str, Any] = {name: value for name, value in values.items() if value}
            self._keep(FactCheck(**{"id": "", "claim": claim} | given), given.get("url", link))

    def _note_the_rest(self, file: str, rows: Sequence[Row]) -> None:
        if pages := [row.more_pages for row in rows if row.more_pages is not None]:
            self._ends_with_more[file] = pages[-1]
        if unused := list(dict.fromkeys(name for row in rows if row.values.get("claim") for name in row.unused)):
            names = ", ".join(_text(name)[:60] for name in unused[:30]) + ", and more" * (len(unused) > 30)
            lacking = [name for name in _WANTED if not any(row.values.get(name) for row in rows)]
            self._unused.setdefault((names, " or ".join(lacking)), []).append(file)

    def _url(self, link: str, where: str) -> str:
        address = f"https://{link}" if link.startswith("www.") else f"https:{link}" if link.startswith("//") else link
        address = (joined(self._site, address) if self._site and link else address).replace(" ", "%20")
        if _WEB_ADDRESS.fullmatch(address) and len(address) <= _MAX_FIELD_CHARS:
            return address
        if link:
            reason = "names no site (add --site https://YOUR-SITE)" if link[0] == "/" else "is not an http(s) address"
            self.incomplete.setdefault(f"The link {reason}", []).append(f"{where}: {link[:60]}")
        return ""

    def _date(self, spelling: str, order: DateOrder | None, where: str) -> str:
        try:
            return spelling and iso_date(spelling, order)
        except ValueError as error:
            self.incomplete.setdefault(f"The date {error}", []).append(f"{where}: {spelling[:60]}")
            return ""

    def _keep(self, new: FactCheck, link: str) -> None:
        """One claim under one link is one fact-check. Without a link, its claimant, date and rating tell."""
        claim = " ".join(re.findall(r"-?\d+(?:[.,]\d+)*|\w+|[%$£€<>+]", new.claim.casefold()))
        page = re.sub(r"^https?://(?:www\.)?|/$", "", link)
        details = (claim, (new.claimant or "").casefold(), new.date or "", (new.rating or "").casefold())
        keys = [(claim, page), (claim, page, details[1]), (*details, "unlinked")] if page else [details]
        places = [self._places[key] for key in keys if key in self._places]
        place = next((place for place in places if _may_be_one(self.fact_checks[place], new)), None)
        if place is None:
            place, name = len(self.fact_checks), "\n".join((claim, page, details[1]) if page else details)
            self.fact_checks.append(replace(new, id=new.id or hashlib.sha256(name.encode()).hexdigest()[:12]))
        else:
            self.duplicates += 1
            self.fact_checks[place] = _merged(self.fact_checks[place], new)
        for key in [*keys[:2], details] if page else [details, (*details, "unlinked")]:
            self._places.setdefault(key, place)


def _may_be_one(old: FactCheck, new: FactCheck) -> bool:
    """One article may rate the same words from two people."""
    return not old.claimant or not new.claimant or old.claimant.casefold() == new.claimant.casefold()


def _merged(old: FactCheck, new: FactCheck) -> FactCheck:
    """A desk may correct a rating, so the later date wins, or else the row that was read first."""
    stale, fresh = (old, new) if old.date and new.date and new.date > old.date else (new, old)
    return replace(stale, **{name: value for name, value in asdict(fresh).items() if value} | {"id": old.id})


def _problem_with(claim: str) -> str | None:
    if len(claim) > MAX_CLAIM_CHARS:
        return f"Its claim is longer than {MAX_CLAIM_CHARS:,} characters."
    return None if any(map(str.isalpha, claim)) else "It has no claim."


def _text(value: Any) -> str:
    if isinstance(value, dict):
        value = value.get("name")
    if not isinstance(value, str | int | float):
        return ""
    text = " ".join(_UNPRINTABLE.sub("", printable(str(value))).split())
    return "" if len(text) < 5 and text.lower() in _PLACEHOLDERS else text
