"""Chats as WhatsApp and Telegram export them, or as they are copied from either. A message's speaker is its sender."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from checkworthy.transcripts import account, limits
from checkworthy.transcripts.formats.decoding import lines_of, printable, single_spaced, valid
from checkworthy.transcripts.formats.markup import Element
from checkworthy.transcripts.sentences.segments import Piece
from checkworthy.transcripts.sentences.stops import is_stopped

_NOTICES, _POLLS = "chat notices", "a poll's options"

# A phone writes dates and times in its owner's locale: `3/14/24, 9:02 PM`, `14.3.2024 klo 9.02`, `2024/3/14 上午9:02`.
_DATE = (
    r"(?:[^\W\d]{3,10}, )?(?:R?\d{1,4}[./년年-] ?\d\d?[./월月-] ?R?\d{1,4}[.일日]?|\d\d?/\d\d?"
    r"|(?:\d\d?\.? [^\W\d]{3,9}\.?|[^\W\d]{3,9}\.? \d\d?),? \d{4})"
)
_AROUND_TIME = r"(?:[^\d\[\]:-]{0,18}?)"
_TIME = r"\d\d?(?:[:.]| h )\d\d(?:[:.]\d\d)?"
_STAMP = rf"(?:{_DATE}[,،]? {_AROUND_TIME}{_TIME}{_AROUND_TIME}|{_TIME}{_AROUND_TIME},? {_DATE})"
_MESSAGE = re.compile(
    rf"\s?(?:\[(?P<bracketed>{_STAMP})\](?: -)?|(?P<dashed>{_STAMP})(?: [-–]|:))(?: |$)(?P<rest>.*)"
    rf"|(?P<sender>[^\[\]:]{{1,80}}), \[(?P<after>{_STAMP})\]:?\s*"
)
_SENDER = re.compile(r'((?:[^:："“”„«»]|["“„«][^:"“”„«»]{1,40}["“”»]){1,80})(?:: |:$|：)')  # No colon inside quotes.
_ACTION = re.compile(r" (?:added|changed|created|deleted|joined|pinned|removed|turned) ")
_DIRECTION_MARKS = re.compile(r"[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_PLACEHOLDER = re.compile(
    r"^\u200e.*"  # An iPhone begins its own words with a left-to-right mark, in any language.
    r"|\u200e(?:<[^<>]{1,200}>|\w+ \w+)$|(?:^<\w|(?<= )<[^\W\da-z])[^<>]{1,60}>$|<attached: [^<>]{1,200}>"
    r"|^.{1,200}\.(?:jpe?g|png|webp|gif|mp[34]|m4a|aac|opus|ogg|pdf|docx?|xlsx?|pptx?|txt|zip|vcf) \([^()\d]{4,30}\)$"
    r"|^(?:(?:image|video|audio|sticker|GIF|document) omitted|POLL:|OPTION: .* \(\d+ votes?\)"
    r"|This message was deleted|You deleted this message|Missed (?:voice|video) call|null"
    r"|Se eliminó este mensaje|Mensagem apagada|Ce message a été supprimé|Diese Nachricht wurde gelöscht"
    r"|Questo messaggio è stato eliminato|Dit bericht is verwijderd|Bu mesaj silindi)\.?$"
    r"|^Messages and calls are end-to-end encrypted.*|^\[(?:In reply to [^\[\]]{1,80}| \w+ )\]$"
)
_FORWARDED = re.compile(r"\[Forwarded from ([^\[\]]{1,200})\]")


def read_chat_log(text: str) -> list[Piece] | None:
    """One piece for each message of a chat in plain text. None for any other text."""
    opening = [line for line in text[:4000].split("\n") if line.strip()][:4]
    if not any(map(_stamped, opening)):
        return None
    lines = lines_of(text)
    heads = list(map(_stamped, lines))
    if not _is_chat([head[1] for head in heads if head], opening):
        return None
    writers = {head[1] for head in heads if head and head[2]}
    [(usual, _)] = Counter(_punctuation(head[0]) for head in heads if head).most_common(1)
    messages: list[tuple[str, str | None, list[str]]] = []
    for line, head in zip(lines, heads, strict=True):
        if head:
            date, sender, words = head
            if sender and (sender not in writers or _ACTION.search(sender)):  # `Ana changed the description:`
                sender, words = "", f"{sender}: {words}"
            elif sender and _tells_of(sender, writers):
                sender, words = None, f"{sender}: {words}"
            messages.append((date, sender, [words]))
            if _punctuation(date) != usual:  # It was pasted into a message, whose sender may go on below it.
                messages.append((date, None, []))
        elif messages:
            messages[-1][2].append(line)
        else:
            account.leave_out(line, account.HEADER)
    return _kept(_logged(*message) for message in messages)


def _punctuation(stamp: str) -> str:
    return re.sub(r"[\w\s]", "", stamp)


def _tells_of(sender: str, writers: set[str | None]) -> bool:
    """Whether it begins with a writer's name and goes on as a sentence does. It may be a notice in any language."""
    words = sender.split(" ")
    return any(" ".join(words[:size]) in writers and words[size].islower() for size in range(1, len(words) - 3))


def _is_chat(senders: list[str | None], opening: list[str]) -> bool:
    """A log, a timeline or a transcript's title has dates too, and now and then a colon after one."""
    named = sum(map(bool, senders))
    if re.search(r"WhatsApp|end-to-end", " ".join(opening)):
        return named > 0
    enough = named > 1 or len(opening) <= 2
    return enough and named > 0.4 * len(senders) and senders.count(None) <= 0.1 * len(senders)


def _stamped(line: str) -> tuple[str, str | None, str] | None:
    """The date, sender and words of a line that begins a message. A notice's sender is empty, an unknown one None."""
    found = _MESSAGE.fullmatch(line.lstrip("\u200e").replace("\u200f", "").replace("\u202f", " ").replace("\xa0", " "))
    if found is None:
        return None
    if found["sender"]:
        return found["after"], found["sender"], "\n"  # The words are on the lines below.
    date, rest = found["bracketed"] or found["dashed"], found["rest"]
    if sender := _SENDER.match(rest):
        return date, sender[1], rest[sender.end() :]
    return date, "" if found["dashed"] else None, rest


def _logged(date: str, sender: str | None, lines: list[str]) -> Piece:
    def passed_over(placeholder: re.Match[str]) -> str:
        account.leave_out(placeholder[0], _NOTICES)
        return ""

    if sender == "":
        account.leave_out(" ".join(lines), _NOTICES)
        return Piece("")
    text = "\n".join(_PLACEHOLDER.sub(passed_over, line.strip()) for line in lines).strip()
    if origin := _FORWARDED.match(text):
        return _message(text[origin.end() :], origin[1], date=date, forwarded_by=sender)
    return _message(text, sender, date=date)


def read_telegram(document: Any) -> list[Piece] | None:
    """One piece for each message in the JSON of one chat, or of a whole account. None for other JSON."""
    if not isinstance(document, dict):
        return None
    lists = (document.get(name) for name in ("chats", "left_chats"))
    chats = [chat for group in lists if isinstance(group, dict) for chat in _objects(group.get("list"))] or [document]
    entries = [(chat, entry) for chat in chats for entry in _objects(chat.get("messages"))]
    if not any({"type", "date"} <= set(entry) and {"from", "actor"} & set(entry) for _, entry in entries[:20]):
        return None
    return _kept(_exported(entry, chat.get("name") if len(chats) > 1 else None) for chat, entry in entries)


def _exported(entry: dict[str, Any], chat: object) -> Piece:
    parts = entry["text"] if isinstance(entry.get("text"), list) else [entry.get("text")]
    text = "".join(str((part.get("text") if isinstance(part, dict) else part) or "") for part in parts)
    if isinstance(poll := entry.get("poll"), dict):
        text = f"{text}\n{poll.get('question') or ''}"
        account.leave_out(valid(" ".join(str(answer.get("text")) for answer in _objects(poll.get("answers")))), _POLLS)
    if entry.get("type") == "service":
        account.leave_out(valid(text), _NOTICES)
        return Piece("")
    sender, date = entry.get("from"), entry.get("date")
    if "forwarded_from" in entry:  # Whoever passes a message on did not write it.
        return _message(text, entry["forwarded_from"], date=date, chat=chat, forwarded_by=sender)
    return _message(text, sender, date=date, chat=chat)


def read_telegram_page(root: Element) -> list[Piece] | None:
    """One piece for each message in Telegram's HTML. None for any other page."""
    entries = root.xpath("//div[@class='history']/div[starts-with(@class, 'message ')]")
    return _kept(_shown(entries)) if entries else None


def _shown(entries: Iterable[Element]) -> Iterator[Piece]:
    """A name is left off where it is that of the message before."""
    sender = origin = None
    for entry in entries:
        body = entry.find("div[@class='body']")
        if body is None:
            account.leave_out(" ".join(entry.itertext()), _NOTICES)
            continue
        joined = "joined" in entry.get("class")
        sender = _shown_name(body, sender if joined else None)
        date = body.xpath("string(div[contains(@class, 'date')]/@title)")
        forwarded = body.find("div[@class='forwarded body']")
        for line_break in body.iter("br"):
            line_break.text = "\n"
        content = body if forwarded is None else forwarded
        text = content.xpath("string(div[@class='text'] | .//div[@class='question bold'])")
        account.leave_out(" ".join(content.xpath(".//div[@class='answer']//text()")), _POLLS)
        if forwarded is None:
            yield _message(text, sender, date=date)
        else:
            origin = _shown_name(forwarded, origin if joined else None)
            yield _message(text, origin, date=date, forwarded_by=sender)


def _shown_name(body: Element, before: str | None) -> str | None:
    """Without the bot that it was sent through. Everyone who has left Telegram is shown under one name."""
    name = body.findtext("div[@class='from_name']")
    return before if name is None else name.partition(" via @")[0].strip().removeprefix("Deleted Account")


def by_line(messages: Iterable[Piece]) -> Iterator[Piece]:
    """People end a sentence with a new line as often as with a full stop."""
    for message in messages:
        before = ""
        for line in filter(None, map(single_spaced, message.text.split("\n"))):
            runs_on = bool(before) and line[0].islower() and not is_stopped(before)
            yield Piece(line, message.speaker, opens=not runs_on, columns=message.columns)
            before = line


def _message(text: str, speaker: object, **columns: object) -> Piece:
    text = _DIRECTION_MARKS.sub("", valid(printable(text))).strip()
    cells = {name: _name(value) for name, value in columns.items() if value}
    return Piece(text, _name(speaker or "") or None, opens=True, columns=cells)


def _name(value: object) -> str:
    """`~` marks one who is no contact."""
    return single_spaced(_DIRECTION_MARKS.sub("", str(value)[:200])).removeprefix("~").strip()


def _objects(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _kept(messages: Iterable[Piece]) -> list[Piece]:
    return limits.listed(message for message in messages if message.text)
