"""Files that cannot be read, each refused by its name so that none is scored as prose."""

import mimetypes
import re
from pathlib import Path

import filetype

from checkworthy.errors import InputError

_TRANSCRIBE = (
    "This is audio or video. Transcribe it first. These outputs can be read: SubRip, WebVTT, plain text, and the JSON "
    "of Whisper, AWS Transcribe, Google Speech-to-Text, Deepgram, AssemblyAI and Speechmatics."
)
_MEDIA_SUFFIXES = (".mkv", ".m4a", ".m4v", ".flac", ".ogg", ".opus", ".wma", ".wmv", ".webm", ".mxf", ".amr", ".flv")
_SIGNATURES = {
    rb"\{\\rtf": "an RTF file",
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Word or Excel file",
    rb"\d{3}STL\d\d\.01": "an EBU STL subtitle file",
    rb"bplist00": "a Safari web archive",
    rb"%!PS": "a PostScript file",
}
_CODES = {
    r"File Format=MacCaption": "a MacCaption (MCC) file",
    r"\{\\rtf": "an RTF file",
    r"\{\d+\}\{\d+\}": "a MicroDVD subtitle file",
    r"\\documentclass": "a LaTeX file",
    r"\[?\s*\{\s*'\w+':": "a printed Python object, not JSON",
    r"File type = \"ooTextFile\"": "a Praat TextGrid",
    r"\d\d:\d\d:\d\d[:;]\d\d\s+(?:[0-9a-f]{4} ){3}": "a list of caption codes with no Scenarist_SCC header",
}
_SAVE_AS = "Save it as text, DOCX, PDF, HTML, XLSX, SubRip or WebVTT."


def refuse_media(head: bytes, filename: str | None = None) -> None:
    """Raise `InputError` if a file's first bytes or its name show it to be audio or video."""
    suffix = Path(filename or "").suffix.lower()
    named = suffix in _MEDIA_SUFFIXES or mimetypes.types_map.get(suffix, "").startswith(("audio/", "video/"))
    if named or (head and (filetype.is_audio(head[:4096]) or filetype.is_video(head[:4096]))):
        raise InputError(_TRANSCRIBE)


def refuse_binary(data: bytes) -> None:
    """Raise `InputError` for a kind of file that is known and holds no plain text."""
    for signature, kind in _SIGNATURES.items():
        if re.match(signature, data):
            raise InputError(f"This is {kind}, which cannot be read. {_SAVE_AS}")
    if b"\0" in data[:4096] and filetype.is_image(data[:4096]):
        raise InputError("This is a picture, which is binary data. Run it through OCR first, and save the text.")


def refuse_codes(head: str) -> None:
    """Raise `InputError` for text that begins like markup or codes that have no reader."""
    for signature, kind in _CODES.items():
        if re.match(signature, head):
            raise InputError(f"This is {kind}, which cannot be read. {_SAVE_AS}")
