"""What follows the last turn: small print, a list of attendees, links to other pages. None of it is the speaker's."""

import re
from collections.abc import Sequence

from checkworthy.transcripts import account, options
from checkworthy.transcripts.sentences.stops import ends_sentence, is_stopped
from checkworthy.transcripts.speakers.clips import CLIP
from checkworthy.transcripts.speakers.convention import Convention
from checkworthy.transcripts.speakers.directions import are_directions
from checkworthy.transcripts.speakers.header import has_speech, is_field
from checkworthy.transcripts.speakers.survey import may_name, sightings
from checkworthy.transcripts.speakers.turns import NOBODY

RULE = re.compile(r"[-=_*#~ ]{3,}|\.{10,}")
_END = re.compile(
    r"[\W_]*(?:END|ENDS|-30-|(?i:end of (?:the )?(?:transcript|recording|call|interview)))[\W_]*|# ?# ?#"
    rf"|(?!{CLIP})(?:END OF [A-Z ]{{3,30}}"
    rf"|[(\[](?i:(?:end|outro|credits)\b|.{{0,80}}\b(?:ends|ended|adjourned|concluded)\b)[^()]{{0,80}}[)\]])"
)
_SMALL_PRINT = re.compile(
    r"all rights reserved(?! to)|©|copyright (?:\(c\) ?)?\d{4}"
    r"|^\W*(?:disclaimer|editor['’]s note|transcri(?:bed|pt|ption)s? (?:by|courtesy)|\w+ ended (?:after|at) \d+:\d)"
    r"|(?:^\W*|\b(?:this|these|our) )(?:\w+ ){0,3}transcript(?:ion)?s?\b[^.]{0,80}\b(?:errors?|accura|generated|edited"
    r"|provided|prepared|produced|created|final form|automatic|verbatim|updated)"
    r"|creative commons|generated content may"
    r"|may not be (?:\w+, |copied or ){0,4}(?:reproduced|rebroadcast|redistributed)"
    r"|derechos reservados|droits réservés"
    r"|rechte vorbehalten|direitos reservados",
    re.I,
)
_ABOUT = re.compile(
    r"[\W_]*+(?-i:(?=[A-Z]))(?:(?:about|meet) (?:(?:the|our|this|today['’]s) )?"
    r"(?:speaker|guest|host|presenter|author|panell?ist|participant|interview(?:e[er])?|episode|transcript)s?"
    r"|(?:\w+ )?bio(?:s|graphy|graphies)?)[*_:]*",
    re.I,
)
_CLOSING = re.compile(
    r"[\W_]*(?:(?:call|meeting|conference call|media|press) )?(?:attendees|attendance|participants|present|duration"
    r"|action items|next meeting\b.{0,80}|next steps|related(?: \w+)?"
    r"|more (?:from|on|like) .{1,40}|(?:more|all) .{1,30} (?:analysis|stories|transcripts)"
    r"|read (?:more|next)|see also"
    r"|comments|sources|references|notes(?: to editors)?|footnotes|credits|tags|contacts?|share(?: this\b.*)?"
    r"|about (?-i:[A-Z]).{1,40}|about us)[*_]*(?::.{0,60})?"
    rf"|{_ABOUT.pattern}",
    re.I,
)
_PROMOTION = re.compile(
    r"[\W_]*+(?:subscribe|sign up|follow us|click here|for (?:more|further) information|to (?:read|see|hear) more"
    r"|(?-i:NOTE|Note|Correction|CORRECTION)(?=[*_]*:)"
    r"|this (?:article|story|interview|episode|conversation|text) (?:was|has been|is)"
    r"|(?=.{0,400}?\b(?:episode|podcast|editor|and edited|music|producer|production of)\b)"  # Credits.
    r"(?:[^.?!]{0,40}? (?:is|was) )?(?:a production of|(?:produced|edited|music|mixed) by) (?-i:[A-Z])\w*"
    r"|(?:our )?theme (?:music|song)|support for (?:this|the) (?:podcast|show|programm?e?) comes)(?![^\W_])",
    re.I,
)
_BIOGRAPHY = re.compile(r"[\W_]*+(?:[A-ZÀ-Þ][\w.'’-]*+ ){1,3}([A-ZÀ-Þ][\w'’-]*+)\** (?=(?:[a-z]+s|[ei]st|[éè]) )")
_BYLINE = re.compile(r"is (?:an?|the) .{0,40}(?:writer|reporter|editor|journalist|correspondent|author)\b")
_SET_OFF = re.compile(r"[*_\[][^*_].{20,}\.[*_\]]")
_SPOKEN = re.compile(r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur|me|us|[Tt]hanks?)\b")
_LONGEST = 200
_LONGEST_UNNAMED = 30
"""Lines after a heading or rule that says nothing of what follows. More than these are likely to be speech still."""


def with_trailer_set_apart(lines: Sequence[str], file: Convention) -> list[str]:
    """The lines without rules. Sentences in the trailer are marked as nobody's, and the rest of it is left out."""
    start = _biographies(lines, file) if file.labels or options.current().said_by else len(lines)
    start = _start(lines[:start], file) if file.labels else start
    kept, small_print = [], False
    for number, line in enumerate(lines):
        if number < start:
            if len(line) < 20 and line.startswith("END") and _END.fullmatch(line):
                account.leave_out(line, account.FURNITURE)
                line = ""
            kept.append("" if RULE.fullmatch(line) else line)
            continue
        paragraph = _paragraph(lines, number)
        small_print = bool(line) and (small_print or is_small_print(paragraph))
        prose = is_stopped(line.rstrip("*_")) or (line.count(" ") > 5 and is_stopped(paragraph))
        if small_print or not prose:
            account.leave_out(line, account.TRAILER)
        kept.append(NOBODY + line.lstrip(NOBODY) if prose and not small_print else "")
    return kept


def closes(line: str) -> bool:
    """Whether a line with no label is of a kind that comes after a transcript."""
    return bool(
        _END.fullmatch(line) or (not is_stopped(line) and _CLOSING.fullmatch(line)) or _PROMOTION.match(line)
    ) or is_small_print(line)


def is_small_print(paragraph: str) -> bool:
    """Whether it is a notice of copyright, or of how the transcript was made."""
    return _SMALL_PRINT.search(paragraph, 0, 400) is not None


def _biographies(lines: Sequence[str], file: Convention) -> int:
    """The line of a closing `About the speakers`. Each name may head a biography there, just as it heads a turn."""
    start = max((at for at in range(len(lines))[-_LONGEST:] if _ABOUT.fullmatch(lines[at])), default=len(lines))
    names = [label.name.key for label, _ in sightings(lines[start:], file.forms) if file.uses(label)]
    return start if len(set(names)) == len(names) <= len(file.labels) / 2 else len(lines)


def _is_note(lines: Sequence[str], number: int, end: int, file: Convention) -> bool:
    """A paragraph on a speaker or the writer, or in italics or brackets, after which nobody says `I` or `we`."""
    paragraph = _paragraph(lines, number)
    name = _BIOGRAPHY.match(paragraph)
    speaker = name and any(name[1].lower() in label.name.words for label in file.labels)
    byline = name and _BYLINE.match(paragraph, name.end())
    if not (speaker or byline or (_SET_OFF.fullmatch(paragraph) and not are_directions(paragraph))):
        return False
    apart = is_stopped(" ".join(lines[max(0, number - 3) : number]).strip()) and not (file.spaced and lines[number - 1])
    return apart and end - number <= _LONGEST_UNNAMED and not any(map(_SPOKEN.search, lines[number:end]))


def _start(lines: Sequence[str], file: Convention) -> int:
    """The first line that closes the transcript, of those after the last label with speech under it."""
    start, following, written = len(lines), "", 0
    breaks: dict[int, int] = {}
    for number in reversed(range(len(lines))):
        if not (line := lines[number]):
            continue
        if (written := written + 1) > _LONGEST:
            return start
        if _opens_turn(line, following, file):
            break
        if not number or not lines[number - 1] or ends_sentence(lines[number - 1]) or len(lines[number - 1]) < 40:
            credit = written == 1 and is_field(line) and not is_stopped(line) and not lines[number - 1]
            if (
                credit
                or closes(line)
                or is_small_print(_paragraph(lines, number))
                or _is_note(lines, number, start, file)
            ):
                start = number
            elif RULE.fullmatch(line) or re.match(r"#{1,6} ", line):
                breaks[number] = written
                continue
        following = line if start != number else ""
    else:
        return len(lines)
    said = [at for at in breaks if is_stopped(" ".join(lines[max(0, at - 3) : at]).strip())]
    short = said and file.established and breaks[said[-1]] <= _LONGEST_UNNAMED
    return min(start, said[-1]) if short and not _has_sections(lines[:number], file) else start


def _opens_turn(line: str, following: str, file: Convention) -> bool:
    if line.startswith((">>", "&gt;")):
        return True
    for label, _ in sightings([line], file.forms):
        if file.uses(label) and may_name(label) and not (label.name.case != "upper" and is_field(line)):
            named = (
                label.form.certain or file.count(label) > 1 or not (_CLOSING.fullmatch(line) or _END.fullmatch(line))
            )
            listed = label.needs_own_line and file.count(label) < 2 and line[0] in "*-•" and line[1:2] == " "
            if named and not listed and has_speech(label, following, file):
                return True
    return False


def _has_sections(lines: Sequence[str], file: Convention) -> bool:
    """Whether an earlier heading or rule has speech with no label under it."""
    written = [line for line in lines[-2000:] if line]
    return any(
        (RULE.fullmatch(line) or line.startswith("##"))
        and is_stopped(before)
        and is_stopped(after)
        and not file.find(after)
        for before, line, after in zip(written, written[1:], written[2:], strict=False)
    )


def _paragraph(lines: Sequence[str], number: int) -> str:
    """A line with those that finish its sentence."""
    end = number + 1
    while end < min(len(lines), number + 6) and lines[end] and lines[end - 1] and not is_stopped(lines[end - 1]):
        end += 1
    return " ".join(lines[number:end])
