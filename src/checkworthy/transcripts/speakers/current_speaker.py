"""Who is speaking and since when, and whether their next words carry on a sentence."""

import re
from collections.abc import Iterator
from functools import partial

from checkworthy.transcripts import account
from checkworthy.transcripts.clock import seconds
from checkworthy.transcripts.options import language
from checkworthy.transcripts.sentences.segments import Piece
from checkworthy.transcripts.sentences.stops import dangles, is_stopped
from checkworthy.transcripts.speakers.directions import without_directions
from checkworthy.transcripts.speakers.judgement import Place
from checkworthy.transcripts.speakers.stamps import BEFORE_STAMP, BRACKETED_TIME

_BULLET = re.compile(r"(?:[-–•*·▪]|#{1,4}|\d{1,2}[.)])\s+(?=[^\sa-z])")
_LIST_ITEM = re.compile(r"[^:]{1,30}: \d")
_WRAP_WIDTH = 35
_LONGEST_SHOWN = 600


class CurrentSpeaker:
    """The state of the turn being read. `flowing`: a line break never ends a sentence. `wrapped`: it seldom does."""

    def __init__(self, speaker: str | None, *, flowing: bool, wrapped: bool) -> None:
        self._flowing, self._wrapped = flowing, wrapped
        self.speaker = speaker
        self.pieces = 0
        """How many have been spoken."""
        self.listing = False
        """A list of figures is being read out."""
        self._unsettled = self._anyone = False
        self._outside_clip: tuple[str | None, bool] = (None, False)
        self._pending: tuple[str | None, bool] | None = None  # Takes over at a clip's edge, once the sentence ends.
        self._open_clip = self._brief = False  # A clip's end will not be marked; the turn ends with its paragraph.
        self._times: tuple[float | None, float | None] = (None, None)
        self._before = ""
        self._shown: int | None = None  # Characters of on-screen text passed over so far.
        self._new_turn = self._announced = self._stamped = self._blank = self._aside = self._in_line = False

    @property
    def mid_sentence(self) -> bool:
        """Whether the last words stopped short of a sentence's end."""
        return bool(self._before) and not is_stopped(self._before)

    @property
    def awaits_stamp(self) -> bool:
        """Whether a time alone on the next line would be the stamp of a new paragraph."""
        return self._blank and self._times[0] is not None

    def place(self, said: str | None = None) -> Place:
        """Where a label would stand: at the start of a line or, in the middle of one, after the words `said`."""
        place = partial(Place, in_list=self.listing, on_screen=self._shown is not None)
        if said:
            stamped = said.endswith(("]", ")")) and bool(re.search(r"\d:\d\d[\d.]*[\])]$", said))
            return place(said, self.speaker, True, stamped, inline=True)
        adjacent, announced = not (self._blank or self._aside), self._announced or self._stamped
        if said is not None:  # Straight after another label.
            return Place("", self.speaker, True, inline=True)
        before, opens = self._before, self._new_turn and self.speaker is not None
        return place(before, self.speaker, adjacent and bool(before), announced, opens_turn=opens)

    def set(self, speaker: str | None, *, announced: bool = True) -> None:
        """A turn begins, by this speaker or by someone unknown, whose label may follow if it was `announced`."""
        if speaker is None and announced and not (self._before or self._anyone):
            self._announced = self._blank = self._new_turn = True  # Whoever the file is said to be by, if anyone.
            return
        in_clip = self._open_clip and speaker != self._outside_clip[0]
        self._brief = in_clip or (speaker or "").lower().rpartition(" ")[2] in language().crowds
        self._new_turn |= speaker is None or speaker != self.speaker
        self.speaker, self._pending, self._shown = speaker, None, None
        self._unsettled = self.listing = self._open_clip = False
        self._anyone |= speaker is not None
        self._announced, self._blank = announced and speaker is None, True
        if not self._stamped:
            self._times = (None, None)

    def mark_unknown(self) -> None:
        """Someone else may have begun to speak. Nobody is named until the next certain label."""
        if self.speaker is not None or self._pending or (self._anyone and not self._unsettled):
            listing = self.listing
            self.set(None, announced=False)
            self._unsettled, self.listing = True, listing

    def begin_on_screen_text(self) -> None:
        """What follows, to the end of its paragraph, was shown on screen and not spoken."""
        self.mark_unknown()
        self._shown = 0

    def begin_clip(self, *, closed: bool) -> None:
        """Unlabelled speech in a clip has no speaker. `closed`: its end will be marked too."""
        self._outside_clip = self._pending or (self.speaker, self._unsettled)
        self._pending, self._aside, self._open_clip = (None, False), True, not closed

    def end_clip(self) -> None:
        """The turn that the clip interrupted resumes."""
        self._pending, self._outside_clip = self._outside_clip, (None, False)
        self._aside, self._open_clip, self._brief = True, False, False

    def stamp(self, start: float | None, end: float | None = None) -> None:
        """The words that follow were said at this time."""
        self._times, self._stamped = (start, end), True

    def new_line(self) -> None:
        """A line with text begins."""
        self._in_line = False
        if self._shown and not self._wrapped:
            self._shown = None

    def blank_line(self) -> None:
        """A paragraph ends, and with it any on-screen text, outcry from a crowd, or turn in a clip with no end."""
        if self._brief and not self._new_turn:
            self.mark_unknown()
        self._blank, self._shown = True, self._shown if self._shown == 0 else None

    def speak(self, text: str) -> Iterator[Piece]:
        """The spoken words of a stretch that holds no label, with a new piece at each time stamp."""
        for stretch in BEFORE_STAMP.split(text) if ":" in text else [text]:
            stretch = stretch.strip()
            if time := BRACKETED_TIME.match(stretch):
                self.stamp(seconds(time["start"]), seconds(time["end"] or ""))
                account.label(time[0])
                stretch = stretch[time.end() :]
            if self._shown is not None:
                self._shown += len(stretch)
                if self._shown <= _LONGEST_SHOWN:
                    account.leave_out(stretch, account.ON_SCREEN)
                    continue
                self._shown = None
            if piece := self._piece(stretch):
                yield piece

    def _piece(self, text: str) -> Piece | None:
        speech = without_directions(text, mid_sentence=self.mid_sentence and not self._blank)
        if not speech:
            self._aside |= bool(text)
            return None
        broken = dangles(self._before) or (self._wrapped and self.mid_sentence and not self._blank)
        bullet = None if self._flowing or self._in_line or broken else _BULLET.match(speech)
        if bullet:
            account.label(bullet[0])
            speech = speech[bullet.end() :]
        continues = not (self._new_turn or bullet) and self._continues(speech)
        if self._pending and not (continues and self.mid_sentence):
            self.speaker, self._unsettled = self._pending
        self._before, self._pending, self._in_line = speech, None, True
        self._open_clip, self.pieces = False, self.pieces + 1
        self.listing &= bool(_LIST_ITEM.search(speech[-80:])) or ": " in speech[:40]
        self._new_turn = self._announced = self._stamped = self._blank = self._aside = False
        return Piece(speech, self.speaker, *self._times, opens=not continues, unsettled=self._unsettled)

    def _continues(self, speech: str) -> bool:
        """Whether the words may carry on the sentence before them. If so, the splitter has the last word."""
        before = self._before
        if self._flowing or dangles(before) or (self._in_line and not self._blank and not self._aside):
            return True
        lower = speech.lstrip('-–—.… "“(')[:1].islower()
        if self._blank and not self._aside:
            return lower and not is_stopped(before) and not before.islower()
        if lower or is_stopped(before):
            return lower or not self._blank
        if language().opens_sentence(speech) or self.listing:
            return False
        if self._aside or self._wrapped or self._stamped or (before.isupper() and speech.isupper()):
            return True
        return (self.speaker is not None or len(before) >= _WRAP_WIDTH) and bool(re.search(r"[.?!,](?!\w)", speech))
