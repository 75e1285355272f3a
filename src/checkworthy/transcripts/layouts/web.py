"""What is left of a web page in text that was converted or copied from it."""

import re

from checkworthy.transcripts.layouts.layout import Layout

_FRONT_MATTER = r"\A\s*---[ \t]*\n(?:[\w-]+:.*\n(?:[ \t-].*\n){0,50}){1,50}?---[ \t]*$"


def _plain(text: str) -> str:
    text = re.sub(r"</?(?:s|del|u|sup)>|~~", "", text)  # Briefings strike out a slip, which was said all the same.
    text = re.sub(r"(?<![\w*\\])\*(?=\w)([^*\n]{1,200})(?<=\S)\*(?![\w*])", r"\1", text)
    text = re.sub(r"(?<!\\)!?\[([^\[\]\n]{0,200})\]\((?:https?://|/|#)[^()\s]{0,500}\)", r"\1", text)
    return re.sub(r"\\([^\w\s])", r"\1", text)


MARKDOWN = Layout(
    "Markdown",
    signs=[_FRONT_MATTER, r"\\\[[^\]\n]{1,60}\\\]"],
    furniture=_FRONT_MATTER,
    prepare=_plain,
    languages=None,
)

_TAGS = r"^[ \t]*(?:</?(?:img|center|br|hr|p|div|a|iframe|figure)\b[^<>\n]{0,500}>[ \t]*)+$"

_NOTICE = r"(?:©|Copyright (?:© ?|\(c\) ?)?\d{4})"
_COPYRIGHT = rf"^[ \t]*{_NOTICE}.{{0,200}}$|(?<=[.?!] )(?:Content and Programming )?{_NOTICE}.{{0,900}}\s*\Z"

COPYRIGHT = Layout("copyright line", signs=["©", "Copyright "], furniture=_COPYRIGHT, languages=None)

_SPACED = r"(?:[A-Z&] {1,3}){5,60}[A-Z](?=[ \t]*$)"

SPACED_HEADING = Layout("heading in spaced capitals", signs=[rf"^[ \t]*{_SPACED}"], narration=_SPACED, languages=None)

STRAY_TAGS = Layout("lines of tags", signs=[_TAGS], furniture=_TAGS, languages=None)
