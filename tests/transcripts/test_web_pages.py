"""Saved pages and PDFs."""

import zlib

import pytest
from support.transcripts import pdf, said, texts, timed

from checkworthy import InputError
from checkworthy.transcripts import parse_transcript

TALK = [("OKORO", "Did it pass?"), ("LUND", "It failed by 4 votes."), ("OKORO", "Why?")]


def page(body):
    return (
        '<!DOCTYPE html><html><head><meta charset="utf-8"><title>Desk</title><style>p {color: red}</style></head>'
        '<body class="has-sidebar"><header><h1>The Daily Harbor</h1></header><nav><a href="/">Home</a></nav>'
        f'<div class="cookie-banner">We use cookies.</div>{body}<ul><li><a href="/a">More stories</a></li></ul>'
        "<script>track('It is 4.')</script><footer><p>Copyright 2025.</p></footer></body></html>"
    )


@pytest.mark.parametrize(
    "turn",
    [
        "<p>{}: {}</p>",
        "<p><strong>{}:</strong>\n   {}</p>",
        "<p><b>{}</b>: <span>{}</span><span hidden>Share this.</span></p>",
        "<p><b>{}</b> {}</p>",
        "{}:&nbsp;{}<br><br>",
        '<div><h3><a href="/member">{}:</a></h3><p>{}</p></div>',
        "<dt>{}</dt><dd>{}</dd>",
        "<font size=2>{}: {}<p>",
    ],
)
@pytest.mark.parametrize("frame", ["<main>{}</main>", "<div>{}</div>", "<table><tr><td>{}</td></tr></table>"])
def test_the_turns_and_none_of_the_site(turn, frame):
    assert said(page(frame.format("".join(turn.format(*row) for row in TALK)))) == TALK


def test_a_table_of_turns():
    rows = "".join(
        f"<tr><td>0:0{n}</td><td>{who}</td><td><p>{text}</p></td></tr>" for n, (who, text) in enumerate(TALK)
    )
    assert timed(page(f"<table><tr><th>Time</th><th>Speaker</th><th>Text</th></tr>{rows}</table>")) == [
        (who, n, None, text) for n, (who, text) in enumerate(TALK)
    ]


def test_an_article():
    article = (
        '<article><h2>Port loses $9 million</h2><p>Fees at AT&amp;T <a href="/x">rose 6 percent</a> in May.</p>'
        "<aside><p>Sign up today.</p></aside><p>It’s a record.</p><figure><figcaption>The port.</figcaption></figure>"
        "</article><div><p>Readers also liked this.</p></div>"
    )
    expected = ["Port loses $9 million", "Fees at AT&T rose 6 percent in May.", "It’s a record."]
    assert texts(page(article).encode("cp1252"), "a.html") == expected


def test_a_page_saved_as_one_file():
    archive = (
        'From: <Saved by Blink>\nMIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\n'
        "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n<p>LUND: It=E2=80=99s "
        "fai=\nled.</p>\n--b--\n"
    )
    assert said(archive, "a.mhtml") == [("LUND", "It’s failed.")]


def test_a_pdf_loses_its_running_heads_and_keeps_its_sentences_whole():
    bodies = [["OKORO: Did it pass?", "LUND: It failed by"], ["4 votes in the legis-", "lature."], ["OKORO: Why?"]]
    pages = [["Harbor Board, 4 March", *body, f"- {number} -"] for number, body in enumerate(bodies, 1)]
    assert said(pdf(*pages), "a.pdf") == [TALK[0], ("LUND", "It failed by 4 votes in the legislature."), TALK[2]]


def test_a_scanned_pdf_is_refused():
    with pytest.raises(InputError, match=r"no text.*OCR"):
        said(pdf([]))


def scan(*lines, invisible=False):
    """A page that one image fills, with these lines typed over it."""
    shown = "".join(f"({line}) Tj T* " for line in lines)
    image = b"q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q "
    return zlib.compress(image + f"BT /F1 11 Tf {3 * invisible} Tr 14 TL 72 720 Td {shown}ET".encode())


def test_scanned_pages_are_named_and_end_the_turn():
    stamps = [scan(f"Case 24-117 Document 9 Page {number} of 5") for number in (2, 3)]
    pages = [["OKORO: Did it pass?"], *stamps, ["It failed by 4 votes.", "OKORO: Why?"], [], scan()]
    transcript = parse_transcript(pdf(*pages))
    assert [(s.speaker, s.text) for s in transcript] == [TALK[0], (None, TALK[1][1]), TALK[2]]
    assert transcript.notice.startswith("Pages 2-3, 6 are scanned, and cannot be read without OCR.")


def test_a_scan_with_a_typed_stamp_needs_ocr_and_one_that_had_it_does_not():
    with pytest.raises(InputError, match="OCR"):
        said(pdf(*(scan(f"This is a certified copy. Page {number}") for number in (1, 2))))
    transcript = parse_transcript(pdf(scan("OKORO: Did it pass?", invisible=True)))
    assert (transcript[0].speaker, transcript.notice) == ("OKORO", None)


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["It is a state-of-", "the-art port."], "It is a state-of-the-art port."),
        (["It is day-", "to-day work."], "It is day-to-day work."),
        (["It is anti-govern-", "ment talk."], "It is anti-government talk."),
        (["A long-term plan is long-", "term."], "A long-term plan is long-term."),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(lines, text):
    assert texts(pdf(lines)) == [text]


@pytest.mark.parametrize(
    "opening",
    [
        '<section id="social-security">',
        '<section id="consent">',
        '<div id="political-ads">',
        '<div id="social"><h2>Social issues',
        '<div class="section social-security"><h2>Social Security',
        '<div id="share-of-income"><h2 id="related">',
    ],
)
@pytest.mark.parametrize("said_there", ["The fund runs out in 2033.", "LUND: The fund runs out in 2033."])
def test_a_section_is_kept_whatever_its_subject(opening, said_there):
    first = "".join(f"<p>{who}: {text}</p>" for who, text in TALK * 3)
    body = f"<article><section>{first}</section>{opening}</h2><p>{said_there}</p></article>"
    assert "The fund runs out in 2033." in texts(page(body))


def test_what_the_site_adds_inside_an_article_is_left_out_and_listed():
    turns = "".join(f"<p>{who}: {text}</p>" for who, text in TALK * 3)
    extras = '<div id="social-share">Share this.</div><section id="comments"><p>Bob: I agree.</p></section>'
    transcript = parse_transcript(page(f"<article>{turns}{extras}</article>"))
    assert [(s.speaker, s.text) for s in transcript] == TALK * 3
    assert {"Share this.", "Bob: I agree.", "We use cookies.", "More stories"} <= {p.text for p in transcript.left_out}
