"""Finds a web page's main text among its menus, side bars and banners, in one pass however deeply it is nested.

Libraries that extract articles discard short paragraphs, `<cite>` and `<time>`, which is where transcripts keep
their speakers. So only what the page itself marks as its surroundings is left out.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from checkworthy.transcripts import account
from checkworthy.transcripts.formats.markup import Element
from checkworthy.transcripts.speakers.labels import find_label

SITE = "the site around the page"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


BLOCKS = _words("""
    p div section article main header footer aside nav body h1 h2 h3 h4 h5 h6 li ul ol dl dt dd blockquote pre table tr
    caption figure figcaption hr address center details summary form
""")
_UNSHOWN = _words("head script style template noscript svg iframe object video audio rt")
_CONTROLS = _words("select textarea button dialog")
_SURROUNDINGS = _words("nav aside footer form figcaption menu")
_FURNITURE = _words("""
    sidebar navbar nav breadcrumb breadcrumbs footer masthead byline contentinfo complementary newsletter subscribe
""")
_TOPIC_OR_FURNITURE = _words("""
    cookie cookies consent share sharing social related recommended comments promo ad ads advert adverts advertisement
    advertising navigation menu banner
""")
"""A debate has sections named `social-security` and `consent-agenda` too."""
_LAYOUT = _words("""
    area article articles bar block bottom box button buttons container content div global gpt header icons inner item
    js left link links list main mobile modal module notice onetrust outer overlay page panel popup post posts primary
    right sdk section site slot stories story this toolbar tools top unit widget wrap wrapper
""")
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_FOR_SCREEN_READERS = re.compile(r"sr-only|visually-hidden|screen-reader-text")
_LONGEST_WIDGET = 300


@dataclass(slots=True)
class _Content:
    """What an element holds, at any depth."""

    size: int = 0
    """Characters outside links."""
    labels: int = 0
    """Texts that begin like `MORENO:`."""
    familiar: int = 0
    """Those of them that are in capitals, or name someone who speaks more than once."""
    titled: bool = False
    """It has the page's title or a menu."""


def main_text(root: Element) -> Element:
    """The innermost element that holds most of the text, and outside which nobody speaks, emptied of furniture."""
    from lxml import etree

    etree.strip_elements(root, *_UNSHOWN, with_tail=False)
    contents = _survey(root)
    for element in list(_furniture(root, contents)):
        account.leave_out(" ".join(element.itertext()), SITE)
        element.clear(keep_tail=True)
    contents, element = _survey(root), root
    while (inner := _narrower(element, contents)) is not None:
        others = (text for child in element if child is not inner for text in child.itertext())
        loose = (text or "" for text in (element.text, *(child.tail for child in element)))
        account.leave_out(" ".join((*loose, *others)), SITE)
        element = inner
    return element


def _survey(root: Element) -> dict[Element, _Content]:
    from lxml import etree

    labels = {text: name for text in root.itertext() if (name := _speaker(text))}
    turns = Counter(labels[text] for text in root.itertext() if text in labels)
    familiar = {name for name, times in turns.items() if name.isupper() or times > 1}
    contents: dict[Element, _Content] = {}
    stack = [_Content()]
    for event, element in etree.iterwalk(root, ("start", "end")):
        if event == "start":
            stack.append(_Content(titled=element.tag in ("h1", "nav")))
        else:
            inner, outer = stack.pop(), stack[-1]
            if inner != _Content():
                contents[element] = inner
            inner.size *= element.tag != "a"
            outer.size, outer.labels = outer.size + inner.size, outer.labels + inner.labels
            outer.familiar, outer.titled = outer.familiar + inner.familiar, outer.titled or inner.titled
        if text := element.text if event == "start" else element.tail:
            stack[-1].size += len(text.strip())
            stack[-1].labels += text in labels
            stack[-1].familiar += labels.get(text) in familiar
    return {root: _Content()} | contents


def _speaker(text: str) -> str | None:
    label = find_label(text.strip()) if ":" in text.lstrip()[:100] else None
    spoken = label and label.kind in ("colon", "timed") and label.style != "lower" and not label.name.topical
    return label.name.written if label and spoken else None


def _furniture(root: Element, contents: dict[Element, _Content]) -> Iterator[Element]:
    """The outermost elements that belong to the site."""
    from lxml import etree

    walk = etree.iterwalk(root, ("start",))
    for _, element in walk:
        content = contents.get(element)
        # A page may wrap itself in `has-sidebar`, or in a form.
        if content and (
            element.tag in _CONTROLS or (content.size < 0.5 * contents[root].size and _is_site(element, content))
        ):
            walk.skip_subtree()
            yield element


def _is_site(element: Element, content: _Content) -> bool:
    styles, anchor = f"{element.get('class', '')} {element.get('role', '')}".lower(), element.get("id", "").lower()
    if "transcript" in styles + anchor or "speaker" in styles + anchor:
        return False
    hidden = element.get("hidden") is not None or _HIDDEN.search(element.get("style", ""))
    masthead = element.tag == "header" and (content.titled or element.getparent().tag == "body")
    if element.tag in _SURROUNDINGS or masthead or hidden or _FOR_SCREEN_READERS.search(styles):
        return True
    if (content.familiar and "comments" not in styles) or re.fullmatch(r"h\d", element.tag):
        return False
    chapter = element.tag == "section" and element.getparent().tag in ("article", "section")
    heading = next(element.iterchildren("h1", "h2", "h3", "h4"), None) if element.find("p") is not None else None
    subject = set() if heading is None else set(re.findall(r"[a-z]+", (heading.text or "").lower()))
    for name in [*styles.split(), anchor]:
        words = set(re.findall(r"[a-z]+", name))
        nothing_else = words <= _FURNITURE | _TOPIC_OR_FURNITURE | _LAYOUT
        if nothing_else and (words & _FURNITURE or "comments" in words):
            return True
        if chapter or (words & subject and words <= subject | _LAYOUT):
            continue
        widget = name != anchor and content.size < _LONGEST_WIDGET
        if words & _FURNITURE or (words & _TOPIC_OR_FURNITURE and (nothing_else or widget)):
            return True
    return False


def _narrower(element: Element, contents: dict[Element, _Content]) -> Element | None:
    """The child that holds the main text, if one does."""
    children = [child for child in element if child in contents and contents[child].size]
    largest = max(children, key=lambda child: contents[child].size, default=None)
    if largest is None or largest.tag not in BLOCKS | {"tbody", "td"}:
        return None
    whole, part = contents[element], contents[largest]
    if largest.tag in ("body", "main", "article") or largest.get("itemprop") == "articleBody":
        several = largest.tag == "article" and sum(child.tag == "article" for child in children) > 1
        share = 1.0 if several else 0.4
    else:
        share = 0.8 if largest.tag in ("div", "table", "tbody", "tr", "td") and part.labels > 2 else 1.0
    speech_beside = part.labels < whole.labels and part.size < whole.size
    return None if part.size < share * whole.size or speech_beside else largest
