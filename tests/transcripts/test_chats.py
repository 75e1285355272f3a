"""WhatsApp, Telegram, and tables of posts."""

import io
import json
import zipfile

import pytest
from support.transcripts import said

from checkworthy.transcripts import parse_transcript

TALK = [("Ana Moreno", "Fares rose 10 percent."), ("+44 7700 900123", "Minister: they fell."), ("li", "No")]


@pytest.mark.parametrize(
    "line",
    [
        "[14/03/2024, 09:02:11] {}: {}",
        "\u200e[3/14/24, 9:02:11\u202fPM] \u202a{}\u202c: {}",
        "[14.03.24, 09:02:11] ~\u202f{}: {}",
        "[12.3.2022 klo 14.08.18] {}: {}",
        "[2024/3/14 上午9:02:11] {}: {}",
        "[09:02, 14/03/2024] {}: {}",
        "[14/03, 09:02] {}: {}",
        "[3/14/R6, 09:02:11] {}: {}",
        "[Thursday, 14 March 2024, 09:02:11] {}: {}",
        "3/14/24, 9:02 PM - {}: {}",
        "14/3/24, 9:02 p. m. - {}: {}",
        "14/03/2024 à 09:02 - {}: {}",
        "14-03-2024 09:02 - {}: {}",
        "2024-03-14, 09:02 - {}: {}",
        "١٤/٣/٢٠٢٤، ٩:٠٢ ص - {}: {}",
        "{}, [14.03.2024 09:02]\n{}\n",
        "{}, [14 Mar 2024 at 09:02:11]:\n{}\n",
        "14/03/2016, 09:02:11: {}: {}",
        "Mar 14, 2024, 9:02 AM - {}: {}",
        "14/03/24, 1:03 in the afternoon - {}: {}",
        "2024-03-14 09 h 02 - {}: {}",
        "09:02 14/03/2024 - {}: {}",
        "2024년 3월 14일 오전 9:02 - {}: {}",
    ],
)
def test_every_phone_and_locale(line):
    assert said("\n".join(line.format(*message) for message in TALK)) == TALK


def test_notices_and_attachments_are_no_ones_words():
    transcript = parse_transcript(
        "14/03/24, 09:00 - Messages and calls are end-to-end encrypted. Tap to learn more.\n"
        '14/03/24, 09:00 - Ana changed the subject from "Buses: north" to "Buses"\n'
        "14/03/24, 09:01 - Ana: <Media omitted>\n"
        "14/03/24, 09:01 - Ana: IMG-0001.jpg (file attached)\nNine routes went\n\n"
        "Four were new <This message was edited>\n"
        "14/03/24, 09:02 - Li: This message was deleted\n"
        "14/03/24, 09:02 - Li: IMG-0002.jpg (soubor byl přiložen)\n"
        "14/03/24, 09:02 - Li: POLL:\nOPTION: Nine (2 votes)\n"
        "14/03/24, 09:03 - Li changed the group description\nFor tips only.\n"
        "14/03/24, 09:04 - Li: \u200eBild weggelassen\n"
    )
    assert [(s.speaker, s.text, s.columns) for s in transcript] == [
        ("Ana", "Nine routes went", {"date": "14/03/24, 09:01"}),
        ("Ana", "Four were new", {"date": "14/03/24, 09:01"}),
    ]
    assert {piece.reason for piece in transcript.left_out} == {"chat notices"}
    assert any("For tips only." in piece.text for piece in transcript.left_out)


@pytest.mark.parametrize("words", ["Fees rose by 1.250 (per head)", "He wrote <we doubled the fees>"])
def test_a_message_that_only_looks_like_an_attachment_is_kept(words):
    assert said(f"14/03/24, 09:01 - Ana: {words}\n14/03/24, 09:02 - Li: No.") == [("Ana", words), ("Li", "No.")]


def test_a_notice_with_a_colon_names_no_sender_in_any_language():
    transcript = parse_transcript(
        "14.03.24, 09:00 - Ana hat die Gruppe „Busse: Nord“ erstellt.\n"
        "14.03.24, 09:01 - Ana hat die Beschreibung geändert:\nNur für Hinweise.\n"
        "14.03.24, 09:02 - Ana: Es waren neun. <Diese Nachricht wurde bearbeitet.>\n"
        '14.03.24, 09:03 - Ivo "Capo" Wen: Es waren vier.\n'
        "14.03.24, 09:04 - Ana hat den Betreff geändert: Busse\n"
    )
    assert [(sentence.speaker, sentence.text) for sentence in transcript] == [
        ("Ana", "Es waren neun."),
        ('Ivo "Capo" Wen', "Es waren vier."),
        (None, "Ana hat den Betreff geändert: Busse"),
    ]
    assert transcript.left_out[1].text == "Ana hat die Beschreibung geändert: Nur für Hinweise."


def test_words_below_a_pasted_message_may_be_either_writers():
    chat = (
        "[14/03/2024, 09:02:11] Ana: Look:\n[13/03, 18:01] Li: We cut nine.\nHe lied.\n[14/03/2024, 09:03:00] Ivo: No."
    )
    assert said(chat) == [("Ana", "Look:"), ("Li", "We cut nine."), (None, "He lied."), ("Ivo", "No.")]


def test_a_message_is_one_post_and_may_come_zipped():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("0001-PHOTO.jpg", b"\xff\xd8\xff")
        archive.writestr("_chat.txt", "[14/03/2024, 09:02:11] Ana: It rose. Twice.\r\nTruly.\r\n")
    assert said(file.getvalue(), "WhatsApp Chat - Buses.zip", split=False) == [("Ana", "It rose. Twice.\nTruly.")]


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ("14/03/24, 09:00 - Update: It met.\n14/03/24, 11:00 - It cut nine.\n14/03/24, 12:00 - It ended.\n", {None}),
        ("[2024-03-14 09:02] We cut nine.\n[2024-03-14 09:03] Here is the truth: it paid.\n", {None}),
        ("3/14/2024 9:00 AM - Council meeting: budget\n\nMORENO: Hello.\nWEN: We cut nine.\n", {None, "MORENO", "WEN"}),
    ],
)
def test_a_timeline_a_log_or_a_dated_title_is_no_chat(text, speakers):
    found = said(text)
    assert {speaker for speaker, _ in found} <= speakers
    assert any("cut nine" in words for _, words in found)


def message(sender, text, **more):
    return {"id": 1, "type": "message", "date": "2024-03-14T09:01:00", "from": sender, "text": text, **more}


MESSAGES = [
    {"id": 0, "type": "service", "date": "2024-03-14T09:00:00", "actor": "Ana", "action": "create_group", "text": ""},
    message("Ana", ["It cut ", {"type": "bold", "text": "nine"}, " routes."]),
    message("Ana", "", photo="photos/1.jpg"),
    message("Ana", "It was four.", forwarded_from="Town Hall"),
    message("Ana", "It was six.", forwarded_from=None),
    message(None, "Who knows?"),
]


@pytest.mark.parametrize(
    "export", [{"name": "News", "messages": MESSAGES}, {"chats": {"list": [{"messages": []}, {"messages": MESSAGES}]}}]
)
def test_telegram_gives_a_forwarded_message_to_its_author(export):
    transcript = parse_transcript(json.dumps(export))
    assert [(s.speaker, s.text, s.columns.get("forwarded_by")) for s in transcript] == [
        ("Ana", "It cut nine routes.", None),
        ("Town Hall", "It was four.", "Ana"),
        (None, "It was six.", "Ana"),
        (None, "Who knows?", None),
    ]


def test_telegram_as_a_web_page():
    date = '<div class="pull_right date details" title="14.03.2024 09:01:00 UTC+01:00">09:01</div>'
    page = f"""<!DOCTYPE html><html><body><div class="history">
    <div class="message service"><div class="body details">14 March 2024</div></div>
    <div class="message default clearfix"><div class="body">{date}<div class="from_name">\nAna via @gif \n</div>
      <div class="text">It cut <strong>nine</strong> routes<br>Fares rose.</div></div></div>
    <div class="message default clearfix joined"><div class="body">{date}<div class="text">Twice.</div></div></div>
    <div class="message default clearfix joined"><div class="body">{date}<div class="forwarded body">
      <div class="from_name">Town Hall<span class="date details"> 13.03.2024</span></div>
      <div class="text">It was four.</div></div></div></div>
    <div class="message default clearfix"><div class="body">{date}<div class="from_name">Deleted Account</div>
      <div class="media_poll"><div class="question bold">Was it six?</div><div class="answer">- Yes</div></div>
    </div></div></div></body></html>"""
    assert said(page) == [
        ("Ana", "It cut nine routes"),
        ("Ana", "Fares rose."),
        ("Ana", "Twice."),
        ("Town Hall", "It was four."),
        (None, "Was it six?"),
    ]


@pytest.mark.parametrize("name", ["screen_name", "user_screen_name", "Handle", "Author Name", "Page Name", "from"])
def test_the_author_of_a_post_is_its_speaker(name):
    table = f"in_reply_to_screen_name,{name},text\nli,ana_m,Fares rose.\n,ana_m,RT @hall: They fell.\n"
    assert said(table, "a.csv", split=False) == [("ana_m", "Fares rose."), ("hall", "RT @hall: They fell.")]


def test_an_author_that_is_an_object():
    posts = [{"id": 1, "full_text": "Fares rose.", "user": {"id": 7, "name": "Ana M", "screen_name": "ana_m"}}]
    assert said(json.dumps(posts)) == [("ana_m", "Fares rose.")]


def test_authors_that_are_listed_apart():
    reply = {
        "data": [{"author_id": "9", "text": "Fares rose."}],
        "includes": {"users": [{"id": "9", "username": "ana"}]},
    }
    assert said(json.dumps(reply)) == [("ana", "Fares rose.")]
