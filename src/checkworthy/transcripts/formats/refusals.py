"""Files that cannot be read, each refused by its name so that none is scored as prose."""

import re
from pathlib import Path

import filetype

from checkworthy.errors import InputError

RECORDING_SUFFIXES = frozenset(
    """.mp3 .mp2 .wav .m4a .m4b .aac .ac3 .flac .ogg .oga .opus .wma .amr .aif .aiff .au .caf .mka .weba
    .mp4 .m4v .mov .mkv .webm .avi .wmv .flv .ogv .mpg .mpeg .3gp .mxf .ts .mts .m2ts""".split()  # noqa: SIM905
)
_TRANSCRIBE = (
    "This is audio or video. Transcribe it first, with: checkworthy transcribe RECORDING -o captions.vtt. "
    "The output of Whisper or of a speech-to-text service can be read too."
)
_TRANSPORT_STREAM = re.compile(rb"(?=[^\xff]{0,563}\xff)(?:G.{187}){3}", re.S)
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


def is_media(head: bytes, filename: str | None = None) -> bool:
    """Whether a file's first bytes or its name show it to be audio or video."""
    head = head[:4096]
    sound = head and (filetype.is_audio(head) or filetype.is_video(head) or _TRANSPORT_STREAM.match(head))
    return bool(sound) or Path(filename or "").suffix.lower() in RECORDING_SUFFIXES


def refuse_media(head: bytes, filename: str | None = None) -> None:
    """Raise `InputError` for audio or video, with the command that transcribes it."""
    if is_media(head, filename):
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
