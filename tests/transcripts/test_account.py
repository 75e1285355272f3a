"""Nothing vanishes: in every format, each word is in a sentence, in a label, or left out with a reason."""

import html
import json
import random
import re
from collections import Counter
from pathlib import Path

import pytest
from support.transcripts import docx, pdf, srt, vtt, xlsx

from checkworthy import InputError
from checkworthy.transcripts import account, parse_transcript, read_transcript

CASES = Path(__file__).parent / "cases"
# Each `@` becomes a word that the file has only once.
LINES = [
    *("OKORO: We built @ homes.", "Ray Lund: They cost @ more.", "It was @ and @.", "and then @", "Q  Why @?"),
    *(
        "(APPLAUSE)",
        "[@ laughs]",
        "(Laughter @.)",
        "(BEGIN VIDEO CLIP, @)",
        "(END VIDEO CLIP)",
        "We had [inaudible] @.",
    ),
    *("Harbor @ Forum", "Date: @ 2025", "# Budget @", "TEXT: Jobs @ 4", "END", "* * *", "- Fees @ rose.", ">> No @."),
    *("Copyright 2025 @. All rights reserved.", "Related stories", "man in row @: Boo @.", "[00:04:10] So @ it is."),
    *(
        "Mr. WU. I yield @.",
        "The Clerk read as follows: @",
        "Ray @ changed it to:",
        "@ wrote:",
        "Page 2 of 9",
        "2:12 P.M. EDT",
        "Share",
        "OKORO:: Yes @.",
    ),
    *("Ana @ started transcription", "Transcribed by @.ai", "Dear @: We lost.", "so thatOKORO: Stop @.", "Operator"),
]


def joined(shape, lines, gap=""):
    return gap.join(shape.format(text=html.escape(line), at=at, end=at + 1) for at, line in enumerate(lines))


def records(shape, lines):
    return [shape(at, line) for at, line in enumerate(lines)]


def timed_words(lines):
    words = " ".join(lines).split()
    return [{"word": word, "start": at, "end": at + 1, "speaker": at // 9 % 2} for at, word in enumerate(words)]


def scc(lines):
    def codes(line):
        odd = [byte | 0x80 * (byte.bit_count() % 2 == 0) for byte in (line + " " * (len(line) % 2)).encode()]
        return bytes(odd).hex(" ", 2)

    rows = [row for line in lines for row in re.findall(r"\S.{0,29}(?!\S)", re.sub(r"[*_#]", "", line))]
    shown = (f"00:{at // 60:02d}:{at % 60:02d}:00\t9420 94ae 9470 {codes(row)} 942f" for at, row in enumerate(rows))
    return "Scenarist_SCC V1.0\n\n" + "\n\n".join(shown)


FORMATS = {
    "a.txt": "\n".join,
    "paragraphs.md": "\n\n".join,
    "one-line.txt": " ".join,
    "a.srt": lambda lines: srt(*lines),
    "a.vtt": lambda lines: vtt(*map(html.escape, lines)),
    "a.sbv": lambda lines: "".join(f"0:00:{at:02d}.000,0:00:{at:02d}.900\n{line}\n\n" for at, line in enumerate(lines)),
    "a.ass": lambda lines: (
        "[Script Info]\n[Events]\nFormat: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"
        + "".join(f"Dialogue: 0,0:00:{at:02d}.00,0:00:{at:02d}.90,A,,0,0,0,,{line}\n" for at, line in enumerate(lines))
    ),
    "a.scc": scc,
    "a.smi": lambda lines: f"<SAMI><BODY>{joined('<SYNC Start={at}000><P>{text}', lines)}</BODY></SAMI>",
    "a.ttml": lambda lines: (
        '<tt xmlns="http://www.w3.org/ns/ttml"><body><div>'
        + joined('<p begin="{at}s" end="{end}s">{text}</p>', lines)
        + "</div></body></tt>"
    ),
    "a.srv3": lambda lines: (
        '<timedtext format="3"><body>' + joined('<p t="{at}000" d="900">{text}</p>', lines) + "</body></timedtext>"
    ),
    "a.json3": lambda lines: json.dumps(
        {"events": [{"tStartMs": 1000 * at, "segs": [{"utf8": line}]} for at, line in enumerate(lines)]}
    ),
    "a.html": lambda lines: (
        f"<html><body><nav>{joined('<a href=/>{text}</a> ', lines[:2])}</nav>"
        f"<div>{joined('<p>{text}</p>', lines[2:-2])}</div>"
        f"<footer>{joined('<p>{text}</p>', lines[-2:])}</footer></body></html>"
    ),
    "hansard.xml": lambda lines: (
        f"<publicwhip><major-heading>{html.escape(lines[0])}</major-heading>"
        + joined('<speech speakername="Ray Lund"><p>{text}</p></speech>', lines[1:])
        + "</publicwhip>"
    ),
    "a.docx": lambda lines: docx(*lines),
    "table.docx": lambda lines: docx(lines[0], [("Speaker", "Text"), *(("Ana", line) for line in lines[1:])]),
    "a.pdf": lambda lines: pdf(lines[:7], lines[7:]),
    "a.csv": lambda lines: f'"{lines[0]}"\n\nspeaker,text\n' + "".join(f'Ana,"{line}"\n' for line in lines[1:]),
    "a.xlsx": lambda lines: xlsx([("speaker", "text"), *(("Ana", line) for line in lines[2:])], [lines[:2]]),
    "a.jsonl": lambda lines: "\n".join(records(lambda at, line: json.dumps({"start": at, "text": line}), lines)),
    "whisper.json": lambda lines: json.dumps(
        {"segments": records(lambda at, line: {"start": at, "end": at + 1, "text": line}, lines)}
    ),
    "deepgram.json": lambda lines: json.dumps(
        {"results": {"channels": [{"alternatives": [{"words": timed_words(lines)}]}]}}
    ),
    "whatsapp.txt": lambda lines: "\n".join(
        f"14/03/24, 09:{at:02d} - {'Ana: ' * (at % 4 != 3)}{line}" for at, line in enumerate(lines)
    ),
    "telegram.json": lambda lines: json.dumps(
        {"name": "Tips", "messages": [{"id": 1, "type": "message", "from": "Ana", "text": line} for line in lines]}
    ),
}


def words_accounted_for(transcript):
    said = [text for sentence in transcript for text in (sentence.text, *sentence.columns.values())]
    labels = {sentence.speaker or "" for sentence in transcript}
    return Counter(re.findall(r"Zq[a-z]+", " ".join([*said, *labels, *(piece.text for piece in transcript.left_out)])))


@pytest.mark.parametrize("name", FORMATS)
def test_each_word_is_said_or_left_out_with_a_reason(name):
    for seed in range(4 if name.endswith((".pdf", "x")) else 40):
        dice = random.Random(f"{name} {seed}")
        lines = [*dice.choices(LINES, k=7), "OKORO: We spoke of @ today.", *dice.choices(LINES, k=7)]
        lines = [
            re.sub("@", lambda _, dice=dice: "Zq" + "".join(dice.choices("aeilnorst", k=8)), line) for line in lines
        ]
        transcript = parse_transcript(FORMATS[name](lines), filename=name)
        assert words_accounted_for(transcript) == Counter(re.findall(r"Zq[a-z]+", " ".join(lines))), lines
        assert [piece for piece in transcript.left_out if piece.reason == account.UNEXPLAINED] == [], lines


@pytest.mark.parametrize("name", sorted(path.name for path in CASES.glob("[0-9]*")))
def test_nothing_in_a_known_layout_is_unexplained(name):
    assert [piece for piece in read_transcript(CASES / name).left_out if piece.reason == account.UNEXPLAINED] == []


def test_words_that_a_reader_drops_without_saying_so_are_found():
    with account.opened() as books:
        account.expect("OKORO: We built homes.\nA whole line\nIt cost 4 million.")
        account.label("OKORO:")
    assert [(piece.text, piece.reason) for piece in books.close(["We built homes.", "It cost million."])] == [
        ("A whole line", "unexplained"),
        ("4", "unexplained"),
    ]


def test_the_notice_is_one_line_and_only_given_when_words_were_left_out():
    assert parse_transcript("[00:01:00] OKORO: We built homes.").notice is None
    notice = parse_transcript("Harbor Forum\n\nOKORO: We built homes. (APPLAUSE)").notice
    assert notice.startswith("Left out 3 words: title or header (2), stage directions (1).")


def test_an_empty_file_says_what_to_do():
    with pytest.raises(InputError, match=r"is empty\. Give a file"):
        parse_transcript(b"\n")
