"""Finds a table's header, and which of its columns hold the text, the speaker and the times."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from checkworthy.errors import InputError
from checkworthy.languages import describe as describe_language
from checkworthy.transcripts.clock import seconds
from checkworthy.transcripts.sentences.stops import is_stopped
from checkworthy.transcripts.speakers.names import parse_name

# Column names, in lower case and without spaces or punctuation. Where the order matters, the likeliest is first.
_SURE_TEXT = frozenset(
    ("text", "tweettext", "fulltext", "sentence", "sentencetext", "utterance", "transcript", "transcription")
)
_LOOSE_TEXT = """
    claim claimtext statement quote quotation speech content tweet post body message dialogue dialog words
    line caption subtitle remarks said whatwassaid texto texte tekst testo metin aussage frase contenu
    contenido conteúdo mensaje mensagem текст النص 内容 內容 文本 发言 发言内容 發言內容 本文 내용 التصريح المحتوى
""".split()  # noqa: SIM905
_TEXT = _SURE_TEXT.union(_LOOSE_TEXT)
_SPEAKER = """
    speakername speaker speakerlabel who claimant saidby spokenby person candidate politician author
    username name fullname character participant voice speakerid spk sprecher redner orador hablante
    locuteur orateur spreker oratore falante intervenant taler mówca pembicara konuşmacı autor auteur autore
    forfatter yazar спикер говорящий оратор المتحدث القائل
    发言人 發言人 说话人 話者 発言者 발언자 发言者 讲话人 姓名 作者 الاسم الكاتب
""".split()  # noqa: SIM905
_ACCOUNT = re.compile(
    r"(?:user|author|authormeta|account|owner|page|sender|from|twitter)?"
    r"(?:screenname|handle|username|displayname|nickname)"
    r"|(?:user|author|authormeta|account|sender|from|page)name|(?:post)?author|user|account|sender|from|poster|postedby"
)
"""Who wrote a post or a message, as platforms' exports name them."""
_GIVEN = re.compile(r"(?:speaker)?(?:first|given|fore)(?:name)?")
_FAMILY = re.compile(r"(?:speaker)?(?:last|family|sur)(?:name)?")
_UNIT = r"(?:time)?(?:s|sec|secs|seconds|ms|milliseconds)?"
_START = re.compile(
    rf"(?:start|begin|from|in|tcin|time|timestamp|timecode|tc|offset|when){_UNIT}"
    r"|tiempo|hora|zeit|temps|tempo|tijd|tid|zaman|время|الوقت|时间|時間"
)
_END = re.compile(rf"(?:end|stop|to|out|tcout){_UNIT}")
_ABOUT_TEXT = re.compile(r"note|comment|title|topic|source|context|url|link|event|debate|date|time|role|party|file")
_WORDS = re.compile(r'(?!\[?\{"|\["[^"]*"[,\]]).*?[^\W\d_]', re.S)  # Letters, but not JSON.
_ONE_NAME = re.compile(r"[^\Wa-z\d]\S*[^\WA-Z\d]")
_NO_NAMES = describe_language("en").speech | describe_language("en").headings | {"true", "false"}
_HEADER_ROWS = 30
_SAMPLE = 400


def key(name: str) -> str:
    """A column's name in lower case, without spaces or punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def _is_known(name: str) -> bool:
    return name in _TEXT or name in _SPEAKER or any(kind.fullmatch(name) for kind in (_GIVEN, _FAMILY, _START, _END))


def named_header(rows: Sequence[Sequence[str]], text_column: str | None = None) -> int | None:
    """The number of the row that names the text column, if one does."""
    wanted = {key(text_column)} if text_column and not text_column.isdigit() else _TEXT
    scores = {}
    for number, row in enumerate(rows[:_HEADER_ROWS]):
        names = [key(cell) for cell in row if cell and len(cell) < 100 and (text_column or not is_stopped(cell))]
        # `Transcript` alone in the corner is a title, unless the text lies right under it.
        title = (
            len(names) == 1
            and row[0]
            and any(max(other, key=len) != other[0] for other in rows[number + 1 : number + 6] if other)
        )
        if not title and not wanted.isdisjoint(names):
            scores[number] = (sum(map(_is_known, names)), len(names))
    return max(scores, key=scores.__getitem__, default=None)


def find_header(rows: Sequence[Sequence[str]], text_column: str | None) -> int | None:
    """None if the table has no header. `rows` has no empty rows."""
    if (named := named_header(rows, text_column)) is not None:
        return named
    width = Counter(sum(map(bool, row)) for row in rows[:_SAMPLE]).most_common(1)[0][0]
    for number, row in enumerate(rows[: min(_HEADER_ROWS, len(rows) - 1)]):
        filled = [cell for cell in row if cell]
        if len(filled) >= width:
            below = rows[number + 1 : number + _SAMPLE]
            repeated = any(cell and cell == other for later in below for cell, other in zip(row, later, strict=False))
            names = all(cell.count(" ") < 4 and not is_stopped(cell) and seconds(cell) is None for cell in filled)
            known = any(_is_known(key(cell)) for cell in filled)
            contrast = width > 1 and any(is_stopped(cell) or cell.count(" ") > 4 for cell in below[0])
            if names and (known or (not repeated and (contrast or (width == 1 and " " not in filled[0])))):
                return number
            if any(is_stopped(cell) for cell in filled):
                break
    return None


@dataclass
class Column:
    """One of a table's columns, with a sample of its cells."""

    position: int
    name: str
    sample: list[str]
    """Some of its cells that are not empty."""

    @cached_property
    def key(self) -> str:
        """Its name in lower case, without spaces or punctuation."""
        return key(self.name)

    @cached_property
    def length(self) -> float:
        """Mean words in a cell. Writing without spaces is counted by its characters."""
        sizes = [
            len(cell.split()) if cell.isascii() else max(len(cell.split()), len(cell) // 12) for cell in self.sample
        ]
        return sum(sizes) / len(sizes) if self.share(_WORDS.match) > 0.5 else 0.0

    @property
    def is_account(self) -> bool:
        """Whether it names the author of a post. The column is also kept, which tells that the rows are posts."""
        return bool(_ACCOUNT.fullmatch(self.key)) and self.key not in _SPEAKER and self.length > 0

    @property
    def is_prose(self) -> bool:
        """Whether it holds varied sentences."""
        varied = len(set(self.sample)) > 0.2 * len(self.sample)
        return (
            varied
            and self.key not in _SPEAKER
            and not self.is_account
            and (self.length >= 4 or (self.length > 0 and self.share(is_stopped) >= 0.5))
        )

    def share(self, test: Callable[[str], object]) -> float:
        """The share of its sampled cells that pass the test."""
        return sum(bool(test(cell)) for cell in self.sample) / max(1, len(self.sample))


def describe(header: Sequence[str] | None, rows: Sequence[Sequence[str]]) -> list[Column]:
    """Every column under a name of its own: `text`, `text_2`, or `column_3` where it has none."""
    sample = rows[:: len(rows) // _SAMPLE + 1]
    columns, uses = [], Counter[str]()
    for position in range(len(header) if header else max(map(len, rows))):
        name = " ".join(header[position].split()) if header else ""
        cells = [row[position] for row in sample if position < len(row) and row[position]]
        if name or cells or any(position < len(row) and row[position] for row in rows):
            uses[name] += 1
            name = f"column_{position + 1}" if not name else name if uses[name] == 1 else f"{name}_{uses[name]}"
            columns.append(Column(position, name, cells))
    return columns


def chosen(columns: Sequence[Column], wanted: str, option: str) -> Column:
    """The column that the user named or numbered with `option`."""
    found = [column for column in columns if column.name == wanted]
    found += [column for column in columns if column.key == key(wanted)]
    found += [column for column in columns if str(column.position + 1) == wanted]
    if not found:
        raise InputError(f"There is no column {wanted!r} for {option}. The columns are {listed(columns)}.")
    return found[0]


def text_of(columns: Sequence[Column], wanted: str | None) -> Column:
    """The text column: the one `wanted`, or the only one that could be."""
    if wanted is not None:
        return chosen(columns, wanted, "--text-column")
    candidates = _text_candidates(columns)
    if len(candidates) == 1 or len(columns) == 1:
        return (candidates or columns)[0]
    problem = "More than one column could hold the text" if candidates else "No column seems to hold sentences"
    raise InputError(f"{problem}. Choose one with --text-column: {listed(candidates or columns)}.")


def _text_candidates(columns: Sequence[Column]) -> list[Column]:
    """`text` beats any other column of sentences. A looser name like `claim` beats only notes and the like."""
    prose = [column for column in columns if column.is_prose]
    sure = [column for column in columns if column.key.rstrip("0123456789") in _SURE_TEXT]
    named = [column for column in columns if column.key in _TEXT and column.length]
    rivals = [column for column in prose if column in named or not _ABOUT_TEXT.search(column.key)]
    return (
        [column for column in sure if column in prose]
        or [column for column in sure if column.length or not prose]
        or [column for column in columns if column in rivals or (column in named and column.length >= 2)]
        or named
        or prose
        or [column for column in columns if column.length >= 2 and column.key not in _SPEAKER]
    )


def speaker_of(columns: Sequence[Column], text: Column, *, headed: bool) -> list[Column]:
    """No column, one, or a given name and a family name."""
    others = [column for column in columns if column is not text]
    if not headed:
        found = [column for column in others if column.share(_is_name) > 0.9]
        found = [column for column in found if column.position < text.position] or found
        pair = len(found) == 2 and found[1].position == found[0].position + 1
        one_word = all(column.share(_ONE_NAME.fullmatch) > 0.8 for column in found)
        return found if len(found) == 1 or (pair and one_word) else []
    given, family = ([column for column in others if kind.fullmatch(column.key)][:1] for kind in (_GIVEN, _FAMILY))
    named = sorted(
        (column for column in others if column.key in _SPEAKER and column.sample), key=lambda c: _SPEAKER.index(c.key)
    )
    accounts = [column for column in others if column.is_account]
    if accounts and not (named and named[0].length and named[0].key != "name"):
        return accounts[:1]
    if family and not given and named and named[0].key == "name":
        given = named[:1]
    whole = named and named[0].length and named[0].key in ("speakername", "speaker", "speakerlabel")
    if given and family and not whole:
        return given + family
    return ([column for column in named if column.length] or named)[:1] or family


def times_of(columns: Sequence[Column], *, headed: bool) -> tuple[Column | None, Column | None]:
    """The columns of start and end times, where there are any."""
    timed = [
        column
        for column in columns
        if column.share(lambda cell: (time := seconds(cell)) is not None and time < 1e8) >= 0.5
    ]
    if not headed:
        clocks = [column for column in timed if column.share(lambda cell: ":" in cell) > 0.5]
        return next(iter(clocks), None), next(iter(clocks[1:]), None)
    starts = sorted((column for column in timed if _START.fullmatch(column.key)), key=lambda c: "start" not in c.key)
    return next(iter(starts), None), next((column for column in timed if _END.fullmatch(column.key)), None)


def _is_name(cell: str) -> bool:
    name = parse_name(cell.removesuffix(":")) if len(cell) < 160 else None
    if name is None or name.topical or name.key in _NO_NAMES:
        return False
    return name.generic or (name.case != "lower" and not re.search(r"\d", cell))


def listed(columns: Sequence[Column]) -> str:
    """The columns by name and number, for a message."""
    return ", ".join(f"{column.name[:60]!r} (column {column.position + 1})" for column in columns[:30])
