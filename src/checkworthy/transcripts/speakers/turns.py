"""Follows who is speaking, line by line. Text files, captions and live feeds all pass through here."""

import re
from collections.abc import Iterator

from checkworthy.transcripts.clock import CLOCK, seconds
from checkworthy.transcripts.sentences.segments import Piece, begins_sentence, dangles
from checkworthy.transcripts.sentences.splitter import is_stopped
from checkworthy.transcripts.speakers.directions import without_directions
from checkworthy.transcripts.speakers.labels import Label, find_label
from checkworthy.transcripts.speakers.lexicon import TITLES
from checkworthy.transcripts.speakers.name_resolution import Roster
from checkworthy.transcripts.speakers.speaker_detection import Cast, Place, is_figure

_CLIP = r"(?i:[(\[](?:begin|start|end)(?: of)? (?:video|audio|clip|tape|record)[\w ]{0,12}\.?[)\]])"
_MARKERS = re.compile(rf"((?<!\S)(?:>>+|(?:&gt;){{2,}})|{_CLIP}|(?<=[.?!] )(?=\[\d+:\d\d:\d\d))")
_CAPS = r"(?:Ma?c)?[A-ZÀ-Þ][A-ZÀ-Þ'’-]+"
_TITLE = "|".join(sorted(title.upper() for title in TITLES))
_INLINE_LABEL = re.compile(
    rf"(?<=[.?!…\"”)\]—-]) +((?:(?:{_TITLE})\.? ){{0,2}}{_CAPS}(?: {_CAPS}| \d\d?){{0,3}}"
    rf"(?: \([^()]{{1,20}}\))?(?:, [A-Z][A-Z ,.'-]{{1,80}})?: )(?=[\"“]?[A-Z](?:[a-z'’]| [a-z]))"
)
_LIST_ITEM = re.compile(r"[^:]{1,30}: \d")
_RANGE = rf"(?P<start>{CLOCK}(?: ?[AP]M)?)(?: ?(?:-->|[-–]) ?(?P<end>{CLOCK}))?"
_BRACKETED_TIME = re.compile(rf"[(\[]{_RANGE}[)\]]:?\s*(?:[-–] )?")
BARE_TIME = re.compile(rf"{_RANGE}(?:$|\s+(?:[-–|] )?)")
_BULLET = re.compile(r"(?:[-–•*·▪]|#{1,4}|\d{1,2}[.)])\s+(?=[^\sa-z])")
_WRAP_WIDTH = 35


def survey_label(line: str) -> Label | None:
    """The label of a line, whatever marker or time comes first."""
    line = line.lstrip(">- ")
    time = _BRACKETED_TIME.match(line) or BARE_TIME.match(line)
    return find_label(line[time.end() :] if time else line)


class Turns:
    """`flowing`: a line break never ends a sentence. `bare_times`: a time that starts a line is a time stamp."""

    def __init__(self, cast: Cast, *, flowing: bool = False, wrapped: bool = False, bare_times: bool = False) -> None:
        self._cast, self._roster = cast, Roster()
        self._flowing, self._wrapped, self._bare_times = flowing, wrapped, bare_times
        self.speaker: str | None = None
        self.labelled = False
        """Whether any label has been taken for a speaker."""
        self._outside_clip: str | None = None
        self._next_speaker: list[str | None] = []  # Takes over at a clip's edge, once the sentence is finished.
        self._times: tuple[float | None, float | None] = (None, None)
        self._before = ""
        self._lone_stamps = False
        self._new_turn = self._announced = self._stamped = self._blank = self._aside = self._listing = False

    @property
    def mid_sentence(self) -> bool:
        return bool(self._before) and not is_stopped(self._before)

    def blank_line(self) -> None:
        self._blank = True

    def turn(self, label: str | None) -> None:
        """Someone speaks: the person with this label, or someone unknown."""
        speaker = self._roster.speaker(label) if label else None
        self._new_turn |= speaker is None or speaker != self.speaker
        self.speaker, self._next_speaker = speaker, []
        self._announced, self._blank = speaker is None, True
        if not self._stamped:
            self._times = (None, None)

    def read(self, line: str, following: str = "") -> Iterator[Piece]:
        """The speech in one line. `following` is the next line with text, where it is known."""
        for index, part in enumerate(_MARKERS.split(line.replace("\xa0", " "))):
            if index % 2:
                self._mark(part.lower())
            elif part.strip():
                speech = self._take_label(self._take_time(part.strip()), following)
                first, *rest = _INLINE_LABEL.split(speech) if ": " in speech else [speech]
                yield from self._speak(first)
                for label, stretch in zip(rest[::2], rest[1::2], strict=True):
                    yield from self._speak(self._take_label(label + stretch, ""))

    def _mark(self, marker: str) -> None:
        if marker[:1] in (">", "&"):
            self.turn(None)
        elif marker[1:4] == "end":
            self._next_speaker, self._outside_clip, self._aside = [self._outside_clip], None, True
        elif marker:
            self._outside_clip = (self._next_speaker or [self.speaker])[0]
            self._next_speaker, self._aside = [None], True

    def _take_time(self, text: str) -> str:
        time = _BRACKETED_TIME.match(text)
        if time is None:
            time = BARE_TIME.match(text)
            if time is None or not self._is_stamp(time["start"], text[time.end() :]):
                return text
            self._lone_stamps |= time.end() == len(text)
        self._times, self._stamped = (seconds(time["start"]), seconds(time["end"] or "")), True
        return text[time.end() :]

    def _is_stamp(self, time: str, rest: str) -> bool:
        """`4:57 is when they called` is speech, and `4:57 MORENO: ...` is not."""
        if self._bare_times and not (rest and self._lone_stamps):
            return True
        if not rest and self._blank and self._times[0] is not None:
            return True
        if time.count(":") > 1 and not rest[:1].islower() and not self._flowing:
            return True
        label = find_label(rest)
        return bool(label and label.name.case != "lower" and (label.form == "colon" or self._cast.names_stand_alone))

    def _take_label(self, text: str, following: str) -> str:
        label = find_label(text)
        if label is None and text.startswith(("(", "[", "-", "–", "•")):
            label = find_label(without_directions(text).lstrip("-–• "))
            label = label if label and label.form == "colon" else None
        figure = is_figure(label)
        in_list = figure and bool(self._listing or _LIST_ITEM.match(following) or is_figure(survey_label(following)))
        place = Place(self._before, not (self._blank or self._aside), self._announced or self._stamped, in_list)
        if label and self._cast.accepts(label, place):
            self.turn(label.name.written)
            self.labelled, self._listing = True, False
            if label.start is not None:
                self._times, self._stamped = (label.start, None), True
            return label.speech
        self._listing = figure or (self._listing and bool(_LIST_ITEM.match(text)))
        return text

    def _speak(self, text: str) -> Iterator[Piece]:
        speech = without_directions(text)
        if not speech:
            self._aside |= bool(text)
            return
        bullet = None if self._flowing or dangles(self._before) else _BULLET.match(speech)
        speech = speech[bullet.end() :] if bullet else speech
        continues = not (self._new_turn or bullet) and self._continues(speech)
        if self._next_speaker and not (continues and self.mid_sentence):
            self.speaker = self._next_speaker[0]
        self._next_speaker = []
        yield Piece(speech, self.speaker, *self._times, opens=not continues)
        self._before = speech
        self._new_turn = self._announced = self._stamped = self._blank = self._aside = False

    def _continues(self, speech: str) -> bool:
        """Whether the line may carry on the sentence before it. If so, the splitter has the last word."""
        before = self._before
        if self._flowing or dangles(before):
            return True
        lower = speech.lstrip('-–—.… "“(')[:1].islower()
        if self._blank and not self._aside:
            return lower and not is_stopped(before) and not before.islower()
        if lower or is_stopped(before):
            return lower or not self._blank
        if begins_sentence(speech) or self._listing:
            return False
        if self._aside or self._wrapped or self._stamped or (before.isupper() and speech.isupper()):
            return True
        return (self.speaker is not None or len(before) >= _WRAP_WIDTH) and bool(re.search(r"[.?!,](?!\w)", speech))
