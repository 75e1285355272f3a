"""Saved pages and PDFs."""

import pytest
from support.transcripts import pdf, said, texts, timed

from checkworthy import InputError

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
