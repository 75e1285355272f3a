import io
import random
import zipfile

import pytest
from support.transcripts import docx, texts, xlsx

from checkworthy import InputError, LimitError, read_transcript
from checkworthy.transcripts import MAX_FILE_BYTES, MAX_SENTENCES, limits, parse_transcript


def archive(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        zipped.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "filename", "message"),
    [
        (b"", "a.txt", "empty"),
        (b"", "a.xlsx", "empty"),
        (b"\xef\xbb\xbf \r\n", "a.csv", "empty"),
        (b"WEBVTT\n\n", "a.vtt", "no speech"),
        (b"(APPLAUSE)\n", "a.txt", "no speech"),
        (random.Random(0).randbytes(3000), "a.txt", "binary"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a.srt", "binary"),
        (b"\0\1\2", "a.csv", "binary"),
        (b"%PDF-1.7 text", "a.pdf", "PDF is damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "a.doc", "old or password"),
        (b"Rents rose.", "a.docx", "not a real DOCX"),
        (xlsx([["text"]])[:900], "a.xlsx", "damaged"),
        (xlsx([]), "a.xlsx", "empty"),
        (docx(), "a.docx", "no speech"),
        (archive("word/document.xml", "<"), "a.docx", "damaged"),
        (archive("xl/workbook.xml", "<"), "a.xlsx", "damaged"),
        (archive("a.txt", "Rents rose."), "a.zip", "neither"),
        (b'<tt xmlns="http://www.w3.org/ns/ttml"><p', "a.ttml", "damaged"),
        ("Rents \ud800 rose.", "a.txt", "surrogate"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isascii() else "data",
)
def test_the_message_names_the_file_and_the_cause(data, filename, message):
    with pytest.raises(InputError, match=f"{filename}: .*{message}"):
        parse_transcript(data, filename=filename)


def test_paths_that_are_not_files(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        read_transcript(tmp_path / "gone.txt")
    with pytest.raises(InputError, match="directory"):
        read_transcript(tmp_path)


def test_a_file_past_the_size_limit(tmp_path):
    path = tmp_path / "big.txt"
    with path.open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(LimitError, match="50,000,000 bytes"):
        read_transcript(path)


@pytest.mark.parametrize("member", ["word/document.xml", "xl/sharedStrings.xml"])
def test_an_archive_past_the_unpacked_limit(member, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 100_000)
    with pytest.raises(LimitError, match="unpacked"):
        parse_transcript(archive(member, b" " * 100_001))


def test_a_shared_string_counts_each_time_it_is_used(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 100_000)
    row = ["Rents rose. " * 1000]
    assert len(parse_transcript(xlsx([["text"], row, row]), split=False)) == 2
    with pytest.raises(LimitError, match="unpacked"):
        parse_transcript(xlsx([["text"], *[row] * 10]))


def test_too_many_json_objects():
    with pytest.raises(LimitError, match="JSON objects"):
        parse_transcript("[" + "{}," * limits.MAX_JSON_CONTAINERS + "{}]")


def test_a_far_off_cell_is_refused_before_the_sheet_is_loaded():
    with pytest.raises(LimitError, match="cells"):
        parse_transcript(xlsx([["text"], ["Rents rose."]], edit=lambda _, sheet: sheet.write("XFD1048576", "x")))


@pytest.mark.parametrize(("head", "unit"), [("", "Rents rose. "), ("id,text\n", "1,a\n")])
def test_too_many_sentences(head, unit):
    with pytest.raises(LimitError, match="sentences"):
        parse_transcript(head + unit * (MAX_SENTENCES * 2 + 2))


@pytest.mark.parametrize("unit", ["rents rose ", "x", "(", "A: ", '"', "雨", ". ", "1:11 ", "[a ", "<v ", ", ", "-"])
def test_a_long_line_with_no_structure_comes_out_in_short_pieces(unit):
    pieces = texts("Rents rose " + unit * (100_000 // len(unit)))
    assert max(map(len, pieces)) <= 5000


def test_a_callers_own_limit():
    assert len(parse_transcript("Rents rose. " * 5, max_sentences=5)) == 5
    with pytest.raises(LimitError, match="limit is 5 sentences"):
        parse_transcript("Rents rose. " * 6, max_sentences=5)
    assert len(parse_transcript("Rents rose. " * 20)) == 20


@pytest.mark.parametrize(
    ("data", "name"),
    [
        ("<rss><channel><title>Rents rose 40 percent.</title></channel></rss>", "XML with the root <rss>"),
        ('<?xml version="1.0"?><debate><speech>Rents rose.</speech></debate>', "XML with the root <debate>"),
        ('{"monologues": [{"speaker": 0, "elements": [{"value": "Rents rose by a lot"}]}]}', "JSON|--text-column"),
        ('{"results": {"items": [{"alternatives": []}]}}', "AWS Transcribe, but it is damaged"),
        ("[{'text': 'Rents rose.'}]", "Python object"),
        ("File Format=MacCaption_MCC V1.0\n", "MacCaption"),
        ("{10}{50}Rents rose.", "MicroDVD"),
        ("{\\rtf1 Rents rose.}", "RTF"),
    ],
)
def test_markup_and_codes_without_a_reader_are_refused_by_name(data, name):
    with pytest.raises(InputError, match=name):
        parse_transcript(data)


@pytest.mark.parametrize(
    ("name", "head"),
    [("a.mp4", b""), ("a.txt", b"ID3\x04"), ("talk", b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom"), ("a.M4A", b"")],
)
def test_audio_and_video_of_any_size_must_be_transcribed_first(name, head):
    with pytest.raises(InputError, match="checkworthy transcribe RECORDING"):
        parse_transcript(head.ljust(MAX_FILE_BYTES + 1, b"\0"), filename=name)
