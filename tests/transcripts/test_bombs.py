"""Small files that unpack to a great deal of nothing, read in a process with a cap on memory and processor time."""

import io
import json
import subprocess
import sys
import zipfile
import zlib

import pytest
from support.transcripts import docx, pdf, xlsx

READER = """
import json, pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (500_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from checkworthy import InputError, read_transcript
outcomes = {}
for path in pathlib.Path(sys.argv[1]).iterdir():
    try:
        outcomes[path.name] = " ".join(sentence.text for sentence in read_transcript(path))
    except InputError as error:
        outcomes[path.name] = str(error)
print(json.dumps(outcomes))
"""


def stuffed(archive, member, before, filling):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(archive)) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            new.writestr(
                name, old.read(name).replace(before, filling + before, 1) if name == member else old.read(name)
            )
    return file.getvalue()


def sheet(before, filling, member="xl/worksheets/sheet1.xml"):
    return stuffed(xlsx([["text"], ["Rents rose."]]), member, before, filling)


def endless_stream():
    packer, block = zlib.compressobj(1), b" " * 10_000_000
    first = packer.compress(block) + packer.flush(zlib.Z_FULL_FLUSH)
    return first + (packer.compress(block) + packer.flush(zlib.Z_FULL_FLUSH)) * 100


LAUGHS = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
BOMBS = {
    "paragraphs.docx": (
        lambda: stuffed(docx("Rents rose."), "word/document.xml", b"</w:body>", b"<w:p/>" * 16_000_000),
        "limit",
    ),
    "nested.docx": (
        lambda: stuffed(docx("A."), "word/document.xml", b"</w:body>", b"<w:sdt>" * 9000 + b"</w:sdt>" * 9000),
        "damaged",
    ),
    "rows.xlsx": (lambda: sheet(b"</sheetData>", b"<row/>" * 16_000_000), "limit"),
    "strings.xlsx": (lambda: sheet(b"</sst>", b"<si/>" * 16_000_000, "xl/sharedStrings.xml"), "limit"),
    "unplaced-cells.xlsx": (
        lambda: sheet(
            b"</sheetData>", b"<row>" + b"<c><v>1</v></c>" * 16_000 + b"</row>" + b"<row><c><v>1</v></c></row>" * 90_000
        ),
        "limit",
    ),
    "merges.xlsx": (
        lambda: sheet(
            b"<pageMargins", b"<mergeCells>" + b'<mergeCell ref="A1:A1048576"/>' * 300_000 + b"</mergeCells>"
        ),
        "limit",
    ),
    "empty.html": (lambda: b"<html>" + b"<p>" * 8_000_000, "limit"),
    "nested.html": (lambda: b"<html>" + b"<div>" * 100_000 + b"Rents rose.", "nested too deeply"),
    "attributes.html": (
        lambda: b"<html><p " + b" ".join(b"a%d" % n for n in range(200_000)) + b">Rents rose.",
        "limit",
    ),
    "entities.ttml": (
        lambda: f'<!DOCTYPE tt [<!ENTITY e0 "ha">{LAUGHS}]><tt><body><p>&e9;</p></body></tt>'.encode(),
        "entities",
    ),
    "nested.ttml": (lambda: b"<tt><body>" + b"<div>" * 100_000, "nested too deeply"),
    "deep.html": (lambda: b"<html>" + b"<div>" * 2000 + b"Rents rose." + b"<br>" * 60_000, "Rents rose."),
    "agents.ttml": (
        lambda: (
            b'<tt><head><agent id="a"><name>'
            + b"N" * 60_000
            + b'</name></agent></head><body><p agent="'
            + b"a " * 30_000
            + b'">Rents rose.</p></body></tt>'
        ),
        "Rents rose.",
    ),
    "nested.mhtml": (
        lambda: (
            b"MIME-Version: 1.0\n"
            + b"".join(b'Content-Type: multipart/related; boundary="b%d"\n\n--b%d\n' % (n, n) for n in range(1100))
            + b"Content-Type: text/html\n\n<p>Rents rose.</p>"
        ),
        "Rents rose.",
    ),
    "header.mhtml": (
        lambda: (
            b'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"'
            + b";\n a=b" * 200_000
            + b"\n\n--b\nContent-Type: text/html\n\n<p>Rents rose.</p>\n--b--"
        ),
        "Rents rose.",
    ),
    "paint-on.scc": (
        lambda: b"Scenarist_SCC V1.0\n\n" + b"00:00:01:00\t9429 9470 52e5 6ef4 7320 f2ef 73e5 ae20\n" * 5000,
        "Rents rose.",
    ),
    "empty.smi": (lambda: b"<SAMI>" + b"<P>" * 3_000_000, "limit"),
    "strings.json": (lambda: b"[" + b'"",' * 8_000_000 + b'""]', "limit"),
    "nested.json": (lambda: b'{"a":' * 100_000, "not valid JSON"),
    "pages.pdf": (lambda: pdf(["Rents rose."], copies=20_000), "limit is 5,000 pages"),
    "stream.pdf": (lambda: pdf(endless_stream()), "PDF"),
}


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bombs")
    for name, (make, _) in BOMBS.items():
        (folder / name).write_bytes(make())
    done = subprocess.run([sys.executable, "-c", READER, folder], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]
    return json.loads(done.stdout)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap on memory.")
@pytest.mark.parametrize("name", BOMBS)
def test_it_is_read_or_refused_with_the_reason(outcomes, name):
    assert BOMBS[name][1] in outcomes[name]
