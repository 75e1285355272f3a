"""A filter on speakers, for a feed whose speakers are not all known yet."""

from checkworthy.shortlist.filters import SpeakerFilter

_MOST_RIVALS = 50


class Speakers:
    """Whom a name stands for depends on its rivals: `Trump` is `MELANIA TRUMP` until a `TRUMP` has spoken."""

    def __init__(self, names: SpeakerFilter) -> None:
        self._names, self._named = names, SpeakerFilter((*names.only, *names.without))
        self.wanted: set[str | None] = set()
        """Those heard so far who pass."""
        self._heard: dict[str | None, None] = {}
        self._rivals: list[str | None] = []

    def hear(self, speaker: str | None) -> None:
        """Take note of who is speaking."""
        if speaker in self._heard:
            return
        self._heard[speaker] = None
        judged = [speaker]
        if self._named.only and self._named.kept(judged) and len(self._rivals) < _MOST_RIVALS:
            self._rivals.append(speaker)
            judged = self._rivals
        self.wanted.difference_update(judged)
        self.wanted.update(self._names.kept(judged))

    def check(self) -> None:
        """Raise an InputError if a name matches nobody so far."""
        self._names.check([self._heard])
