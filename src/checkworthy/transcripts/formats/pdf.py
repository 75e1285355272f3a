"""The text of a PDF, by PDFium.

A small PDF can unpack to gigabytes, and PDFium is neither interruptible nor safe in threads. So this file is also a
script, which `read_pdf` runs in a process of its own under limits on memory and time.
"""

import contextlib
import re
import subprocess
import sys
from typing import Any

_LOCKED, _DAMAGED, _TOO_MANY_PAGES, _TOO_MUCH_TEXT = range(10, 14)
_BROKEN_WORD = re.compile(r"(\w{1,40})[\x02\ufffe]\s*(\w{1,40})")  # PDFium's mark for a hyphen at a line's end.


def read_pdf(data: bytes) -> str:
    """The text of each page, with a form feed between pages."""
    from checkworthy.errors import InputError, LimitError
    from checkworthy.transcripts import limits

    bounds = (limits.MAX_PDF_PAGES, limits.MAX_TEXT_CHARS, limits.MAX_PDF_MEMORY, limits.MAX_PDF_SECONDS)
    command = [sys.executable, "-P", __file__, *map(str, bounds)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=10 * limits.MAX_PDF_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise LimitError(f"Too large: this PDF was not read in {error.timeout:.0f} seconds.") from error
    if done.returncode == _LOCKED:
        raise InputError("This PDF needs a password. Save a copy without one.")
    if done.returncode == _DAMAGED:
        raise InputError("This PDF is damaged.")
    limits.check(bounds[0] + (done.returncode == _TOO_MANY_PAGES), bounds[0], "pages")
    limits.check(bounds[1] + (done.returncode == _TOO_MUCH_TEXT), bounds[1], "characters of text")
    if done.returncode:
        raise LimitError(
            f"Too large: a PDF may take {bounds[2] // 10**6:,} MB and {bounds[3]} seconds to read. Save it as text."
        )
    text = done.stdout.decode()
    if not re.search(r"[^\W\d_]", text):
        raise InputError("This PDF has no text, only pictures of pages. Run it through OCR first.")
    return _with_words_whole(text)


def _with_words_whole(text: str) -> str:
    """A word broken over two lines keeps its hyphen if it has a capital after it, or has one elsewhere."""
    hyphenated = set(re.findall(r"\b\w{1,40}-\w{1,40}", text.lower()))

    def join(broken: re.Match[str]) -> str:
        both = f"{broken[1]}-{broken[2]}"
        compound = both.lower() in hyphenated or not (broken[2].islower() or both.isupper()) or broken[1].isdigit()
        return both if compound else broken[1] + broken[2]

    return _BROKEN_WORD.sub(join, text) if "\x02" in text or "\ufffe" in text else text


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


def _extract(pages: int, characters: int, memory: int, seconds: int) -> int:
    import pypdfium2

    with contextlib.suppress(ImportError, ValueError, OSError):  # Windows and macOS lack these limits.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    try:
        document = pypdfium2.PdfDocument(sys.stdin.buffer.read())
        if len(document) > pages:
            return _TOO_MANY_PAGES
        for page in document:
            text = _page_text(page.get_textpage())
            page.close()
            characters -= len(text)
            if characters < 0:
                return _TOO_MUCH_TEXT
            sys.stdout.buffer.write(f"{text}\n\f".encode(errors="ignore"))
    except pypdfium2.PdfiumError as error:
        return _LOCKED if "password" in str(error).lower() else _DAMAGED
    return 0


if __name__ == "__main__":
    sys.exit(_extract(*map(int, sys.argv[1:])))
