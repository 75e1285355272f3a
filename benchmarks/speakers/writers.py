"""Each layout, written from its publisher's style. Nothing here uses the readers."""

import html
import json
import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Turn:
    """One speaker's sentences, and what the room did afterwards."""

    given: str
    surname: str
    rank: int
    """0 for whoever speaks most."""
    first: bool
    sentences: tuple[str, ...]
    start: int
    reaction: str = ""

    @property
    def name(self) -> str:
        return f"{self.given} {self.surname}"

    @property
    def text(self) -> str:
        return " ".join(self.sentences)

    def paragraphs(self, gap: str) -> str:
        return gap.join(" ".join(self.sentences[at : at + 4]) for at in range(0, len(self.sentences), 4))

    def note(self, shape: str, case: Callable[[str], str] = str.capitalize) -> str:
        return shape.format(case(self.reaction)) if self.reaction else ""


@dataclass(frozen=True)
class Writer:
    """`turn` writes one turn, and `speaker` is the name that a reader should report for it."""

    turn: Callable[[Turn], str]
    speaker: Callable[[Turn], str] = lambda turn: turn.name
    head: str = ""
    gap: str = "\n\n"
    finish: Callable[[str], str] = str
    reflows: bool = True
    """It is text, which can lose its line breaks or be wrapped."""

    @property
    def is_text(self) -> bool:
        """Somebody typed its labels, so they can be damaged."""
        return self.reflows and not re.search(r"-->|<p>", self.turn(Turn("A", "B", 0, True, ("C",), 0)))

    def write(self, turns: Sequence[Turn]) -> str:
        return self.finish(self.head + self.gap.join(map(self.turn, turns)))


def _clock(seconds: int) -> str:
    return f"{seconds // 3600:02d}:{seconds // 60 % 60:02d}:{seconds % 60:02d}"


def _short_clock(seconds: int) -> str:
    return _clock(seconds).removeprefix("00:").removeprefix("0")


def _broadcast(turn: Turn) -> str:
    role = ("(R), PRESIDENTIAL CANDIDATE", "CHANNEL 9 ANCHOR", "FORMER GOVERNOR OF OHIO")[turn.rank % 3]
    label = f"{turn.name}{' ' if role[0] == '(' else ', '}{role}" if turn.first else turn.surname
    stamp = f"[{_clock(turn.start)}] " * (turn.start % 7 == 0)
    return f"{stamp}{label.upper()}: " + turn.paragraphs("\n\n") + turn.note("\n\n({})", str.upper)


def _briefing(turn: Turn) -> str:
    label = "Q    " if turn.rank == 1 else f"MS. {turn.surname.upper()}:  "
    return label + turn.paragraphs("\n\n") + turn.note("  ({}.)")


def _bank(turn: Turn) -> str:
    return f"{turn.given if turn.rank else 'Chair'} {turn.surname}".upper()


def _member(turn: Turn) -> str:
    return (
        "The SPEAKER pro tempore" if turn.rank == 1 else f"Mr. {turn.surname.upper()}{' of New York' * (turn.rank % 2)}"
    )


def _record_pages(text: str) -> str:
    lines = [line for paragraph in text.split("\n") for line in textwrap.wrap(paragraph, 71, break_on_hyphens=False)]
    return "".join(f"{line}\n" + f"\n[[Page H{at // 90}]]\n\n" * (at % 90 == 89) for at, line in enumerate(lines))


def _uk(turn: Turn, gap: str) -> str:
    if turn.rank == 0:
        return f"The Prime Minister{gap}({turn.name})" if turn.first else "The Prime Minister"
    return f"{turn.name}{gap}(Northam, West) (Lab)" if turn.first else turn.name


def _court_label(turn: Turn) -> str:
    return f"{'JUSTICE' if turn.rank % 2 else 'MR.'} {turn.surname.upper()}"


def _court_pages(text: str) -> str:
    lines = [line for paragraph in text.split("\n") for line in textwrap.wrap(paragraph, 56, break_on_hyphens=False)]
    pages = (
        "".join(f"{n:2d}   {line}\n\n" for n, line in enumerate(lines[at : at + 25], 1))
        for at in range(0, len(lines), 25)
    )
    head, foot = "Official - Subject to Final Review", "Brightwater Reporting Company"
    return "".join(f"{head:>60}\n\n{page}{number:>40}\n\n{foot:>55}\n" for number, page in enumerate(pages, 1))


def _cues(turn: Turn, shape: str) -> Iterator[str]:
    for number, line in enumerate(textwrap.wrap(turn.text, 120, break_on_hyphens=False)):
        start = f"{_clock(turn.start)}.{number:03d}"
        label = f">> {turn.name.upper()}: " * (not number)
        yield shape.format(
            times=f"{start} --> {start[:-4]}.999",
            start=start,
            name=turn.name,
            label=label,
            line=html.escape(line, False),
        )


def _captions(shape: str, head: str = "", **options: object) -> Writer:
    return Writer(lambda turn: "\n\n".join(_cues(turn, shape)), head=head, **options)  # type: ignore[arg-type]


def _words(turn: Turn) -> str:
    times = {"start": turn.start, "end": turn.start + 1, "speaker": turn.rank}
    return ",".join(json.dumps({"word": word, **times}) for word in turn.text.split())


_UPPER = lambda turn: turn.name.upper()  # noqa: E731
_RUSH = "THIS IS A RUSH TRANSCRIPT. THIS COPY MAY NOT BE IN ITS FINAL FORM AND MAY BE UPDATED.\n\n"
_PARAGRAPHS = "\n\n"

WRITERS = {
    "broadcast": Writer(_broadcast, _UPPER, f"EVENING DESK\n\nAired March 4, 2025 - 18:00   ET\n\n{_RUSH}"),
    "names in mixed case": Writer(lambda t: f"{t.name}: {t.paragraphs(_PARAGRAPHS)}{t.note(' [{}]', str.lower)}"),
    "White House briefing": Writer(
        _briefing,
        lambda turn: "Q" if turn.rank == 1 else f"MS. {turn.surname.upper()}",
        "James S. Brady Press Briefing Room\n\n1:48 P.M. EDT\n\n",
        finish=lambda text: f"{text}\n\n2:12 P.M. EDT\n",
    ),
    "presidential documents": Writer(
        lambda t: (
            f"{('The President', 'Q')[t.rank] if t.rank < 2 else 'Governor ' + t.surname}. {t.paragraphs(_PARAGRAPHS)}"
        ),
        lambda turn: ("The President", "Q")[turn.rank] if turn.rank < 2 else f"Governor {turn.surname}",
    ),
    "central bank": Writer(
        lambda turn: f"{_bank(turn)}. " + turn.paragraphs("\n"), _bank, gap="\n", finish=lambda text: _wrapped(text, 92)
    ),
    "earnings call": Writer(
        lambda t: (
            f"{t.name} -- {('Chief Executive Officer', 'Northgate Bank -- Analyst')[t.rank % 2]}\n\n"
            + t.paragraphs(_PARAGRAPHS)
        ),
        head="Harbour Foods Q2 2024 Earnings Call\n\n",
    ),
    "Congressional Record": Writer(
        lambda turn: f"  {_member(turn)}. " + turn.paragraphs("\n  "), _member, gap="\n", finish=_record_pages
    ),
    "UK Hansard": Writer(lambda t: f"{_uk(t, ' ')}: {t.paragraphs(_PARAGRAPHS)}{t.note(' [{}.]')}"),
    "UK Hansard, website": Writer(lambda turn: _uk(turn, "\n") + "\n" + turn.paragraphs("\n\n")),
    "Canadian Hansard": Writer(
        lambda t: f"Hon. {t.name}{' (Rivière-Blanche, Lib.)' * t.first}: {t.paragraphs(_PARAGRAPHS)}"
    ),
    "Australian Hansard": Writer(
        lambda t: (
            f"Mr {t.surname.upper()}{f' (Wattle Bay—Treasurer) (14:{t.rank:02d})' * t.first}: "
            + t.paragraphs("\n\n")
            + "\n\nOpposition members interjecting—" * bool(t.reaction)
        ),
        lambda turn: f"Mr {turn.surname.upper()}",
    ),
    "court": Writer(
        lambda t: f"        {_court_label(t)}:  " + t.paragraphs("\n        "),
        _court_label,
        gap="\n",
        finish=_court_pages,
    ),
    "Zoom captions": _captions("{times}\n{name}: {line}", "WEBVTT\n\n"),
    "Zoom text": Writer(lambda turn: f"[{turn.name}] {_clock(turn.start)}\n{turn.text}"),
    "Teams": Writer(
        lambda turn: f"{turn.name}   {_short_clock(turn.start)}\n{turn.text}",
        head="Review-20250304_100000-Meeting Recording\n\n12m 6s\n\nPaula Strand started transcription\n\n",
    ),
    "Teams cues": _captions("{times}\n{name}\n{line}"),
    "Rev": Writer(lambda t: f"{t.name} ({_clock(t.start)}):\n{t.paragraphs(_PARAGRAPHS)}"),
    "Otter": Writer(
        lambda turn: f"{turn.name}  {_short_clock(turn.start)}  \n{turn.text}",
        finish=lambda text: f"{text}\n\nTranscribed by https://otter.ai\n",
    ),
    "Descript": Writer(lambda t: f"[{_clock(t.start)}] **{t.name}:** {t.paragraphs(_PARAGRAPHS)}"),
    "stamp after the name": Writer(lambda turn: f"{turn.name} [{_clock(turn.start)}] {turn.text}"),
    "stamp after the turn": Writer(
        lambda turn: f"Speaker {turn.rank + 1}: {turn.text} ({_clock(turn.start)})",
        lambda turn: f"Speaker {turn.rank + 1}",
        gap="\n",
    ),
    "broadcast captions": _captions("1\n{times}\n{label}{line}", speaker=_UPPER),
    "WebVTT voices": _captions("{times}\n<v {name}>{line}", "WEBVTT\n\n"),
    "web page": Writer(
        lambda turn: f"<p><b>{turn.name.upper()}:</b> {html.escape(turn.text)}</p>",
        _UPPER,
        '<html><body><nav><a href="/">Home</a></nav><div>',
        finish=lambda text: f"{text}</div><footer>All rights reserved.</footer></body></html>",
    ),
    "TTML": Writer(
        lambda t: f'<p begin="{t.start}s" dur="1s" ttm:agent="s{t.rank}">{html.escape(t.text)}</p>',
        lambda turn: f"s{turn.rank}",
        '<tt xmlns="http://www.w3.org/ns/ttml" xmlns:ttm="http://www.w3.org/ns/ttml#metadata"><body><div>',
        finish=lambda text: f"{text}</div></body></tt>",
        reflows=False,
    ),
    "Deepgram JSON": Writer(
        _words,
        lambda turn: str(turn.rank),
        '{"results": {"channels": [{"alternatives": [{"words": [',
        gap=",",
        finish=lambda text: text + "]}]}]}}",
        reflows=False,
    ),
}


# No reader has been told of these. Their turns may have no speaker, and must not have a wrong one.
UNTOLD = {
    "angle brackets": Writer(lambda turn: f"<{turn.name}> {turn.paragraphs(_PARAGRAPHS)}"),
    "bar": Writer(lambda turn: f"{turn.name} | {turn.paragraphs(_PARAGRAPHS)}"),
    "wiki heading": Writer(lambda turn: f"== {turn.name} ==\n{turn.paragraphs(_PARAGRAPHS)}"),
    "slashes": Writer(lambda turn: f"// {turn.name} // {turn.paragraphs(_PARAGRAPHS)}"),
    "said": Writer(lambda turn: f"{turn.name} said: {turn.paragraphs(_PARAGRAPHS)}"),
    "parentheses": Writer(lambda turn: f"({turn.name}) {turn.paragraphs(_PARAGRAPHS)}"),
}


def _wrapped(text: str, width: int = 72) -> str:
    lines = (textwrap.fill(line, width, break_long_words=False, break_on_hyphens=False) for line in text.split("\n"))
    return "\n".join(lines)


SHAPES: dict[str, Callable[[str], str]] = {
    "as published": str,
    "one line": lambda text: " ".join(text.split()),
    "hard-wrapped": _wrapped,
    "one line, then wrapped": lambda text: _wrapped(" ".join(text.split())),
}
