"""The text of a PDF, by PDFium.

A small PDF can unpack to gigabytes, and PDFium is neither interruptible nor safe in threads, so it runs in the sandbox.
"""

import re
from collections import Counter
from functools import partial
from itertools import groupby
from typing import Any

from checkworthy.errors import InputError, LimitError
from checkworthy.languages import describe
from checkworthy.transcripts import account, limits
from checkworthy.transcripts.formats.decoding import decode

# PDFium's mark for a hyphen at a line's end, with any hyphen before or after the word that it parts.
_BROKEN_WORD = re.compile(r"(\w-)?\b(\w{1,40})[\x02\ufffe]\s*(\w{1,40})(?=(-\w)?)")
_LONGEST_STAMP = 400
_MANY_BREAKS = 5
_MANY_OUTLINES = 200


def read_pdf(data: bytes) -> list[str]:
    """The text of each run of pages that has any, with a form feed between pages. Scanned pages part the runs."""
    from checkworthy import sandbox

    memory, seconds = limits.MAX_PDF_MEMORY, limits.MAX_PDF_SECONDS
    try:
        pages = sandbox.run(partial(_pages, data), memory=memory, seconds=seconds)
    except sandbox.PastLimit:
        raise LimitError(
            f"Too large: a PDF may take {memory // 10**6:,} MB and {seconds} seconds to read. Save it as text."
        ) from None
    repeats = Counter(re.sub(r"\d", "", text) for text, _ in pages)
    texts = []
    for text, scanned in pages:
        # A picture with a sentence or two of its own on it may be a slide. Any other text on one is a stamp.
        if scanned and (repeats[re.sub(r"\d", "", text)] > 1 or not re.search(r"[^\W\d]{2} \w+[.?!](?!\S)", text)):
            account.leave_out(text, "stamps on scanned pages")
            text = "\0"
        texts.append(text)
    runs = [run for run in _with_words_whole("\n\f".join(texts)).split("\0") if re.search(r"[^\W\d_]", run)]
    if not runs:
        raise InputError("This PDF has no text, only pictures of pages. Run it through OCR first.")
    if numbers := [number for number, (_, scanned) in enumerate(pages, 1) if scanned]:
        which = f"Pages {_ranges(numbers)} are" if numbers[1:] else f"Page {numbers[0]} is"
        account.warn(f"{which} scanned, and cannot be read without OCR.")
    return [decode(run + "\n\f" * (not run.endswith("\f"))) for run in runs]


def _ranges(numbers: list[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _with_words_whole(text: str) -> str:
    """Whether the hyphen at a line's end stays is judged by how the document writes those words elsewhere."""
    if "\x02" not in text and "\ufffe" not in text:
        return text
    whole = _BROKEN_WORD.sub(" ", text).lower()
    words, compounds = set(re.findall(r"\w+", whole)), set(re.findall(r"\b(?=(\w{1,40}-\w{1,40}))", whole))
    breaks = [(broken[2] + broken[3]).lower() for broken in _BROKEN_WORD.finditer(text)]
    never_divides = len(breaks) >= _MANY_BREAKS and words.isdisjoint(breaks)  # As a word processor by default.
    english = describe("en")
    small = english.speech | english.dangling | english.conjunctions | english.prepositions

    def join(broken: re.Match[str]) -> str:
        before, left, right, after = broken.groups("")
        both = f"{left}-{right}"
        phrase = (before or after) and ({left, right} <= words or not small.isdisjoint((left, right)))
        compound = (
            both.lower() in compounds
            or not (right.islower() or both.isupper())
            or left.isdigit()
            or ((phrase or never_divides) and (left + right).lower() not in words)
        )
        return before + (both if compound else left + right)

    return _BROKEN_WORD.sub(join, text)


def _pages(data: bytes) -> list[tuple[str, bool]]:
    """Each page's text, and whether the page is scanned."""
    import pypdfium2

    pages, size = [], 0
    try:
        with pypdfium2.PdfDocument(data) as document:
            limits.check(len(document), limits.MAX_PDF_PAGES, "pages")
            for page in document:
                text = _page_text(page.get_textpage()).encode(errors="ignore").decode().replace("\0", "")
                pages.append((text, len(text) < _LONGEST_STAMP and _is_picture(page)))
                page.close()
                limits.check(size := size + len(text), limits.MAX_TEXT_CHARS, "characters of text")
    except pypdfium2.PdfiumError as error:
        locked = "password" in str(error).lower()
        raise InputError(
            "This PDF needs a password. Save a copy without one." if locked else "This PDF is damaged."
        ) from None
    return pages


def _is_picture(page: Any) -> bool:
    """Whether images or letters' outlines fill the page, and OCR has laid no invisible text over them."""
    from pypdfium2 import raw

    area, outlines, outer = 0.0, 0, None
    for part in page.get_objects():
        outer = outer if part.level else part  # What lies inside a form is measured by the form.
        outlines += part.type == raw.FPDF_PAGEOBJ_PATH
        if part.type == raw.FPDF_PAGEOBJ_IMAGE and outer is not None:
            left, bottom, right, top = outer.get_bounds()
            area, outer = area + (right - left) * (top - bottom), None
        elif raw.FPDFTextObj_GetTextRenderMode(part) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
            return False
    return area > 0.4 * page.get_width() * page.get_height() or outlines > _MANY_OUTLINES


def _page_text(page: Any) -> str:
    """In the order of the file, which keeps columns apart. A short word stored out of turn rejoins its line."""
    text = page.get_text_range()
    lines = list(re.finditer(r"\S(?:[^\r\n]*\S)?", text))
    strays = [line for line in lines if len(line[0]) <= 3 and not line[0].isdigit()]
    if not strays or len(lines) > 300 or len(text) != page.count_chars():
        return text
    spoken = [line for line in lines if len(line[0]) > 3]
    ends = {line.end(): page.get_charbox(line.end() - 1, loose=True) for line in spoken}
    pieces = list(text)
    for stray in strays:
        left, bottom, _, top = page.get_charbox(stray.start(), loose=True)
        for end, (_, low, right, _) in ends.items():
            if abs(low - bottom) < (top - bottom) / 2 and 0 <= left - right < 2 * (top - bottom):
                pieces[stray.start() : stray.end()] = [""] * len(stray[0])
                pieces[end - 1] += f" {stray[0]}"
                break
    return "".join(pieces)
