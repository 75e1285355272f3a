"""Speech-to-text services' JSON, and captions in XML, SCC and SAMI, beyond what `cases` has."""

import json

import pytest
from support.transcripts import said, timed

WORDS = [("Rents", 0, 1), ("rose.", 1, 1), ("Not", 2, 2), ("true.", 3, 2)]


def google(tag):
    words = [{"word": w, "startTime": f"{t}s", "endTime": f"{t + 1}s"} for w, t, _ in WORDS]
    tagged = [word | {tag: who} for word, (_, _, who) in zip(words, WORDS, strict=True)]
    parts = [{"transcript": "Rents rose.", "words": words[:2]}, {"transcript": "Not true.", "words": words[2:]}]
    return {"results": [{"alternatives": [part]} for part in (*parts, {"words": tagged})]}


def marks_apart(word, mark):
    """Each word, and then its full stop as an item of its own."""
    for text, time, who in WORDS:
        yield word(text.rstrip("."), time, who)
        if text.endswith("."):
            yield mark(time + 1, who)


SERVICES = {
    "Google": google("speakerTag"),
    "Google, as an operation": {"name": "7", "done": True, "response": google("speakerLabel")},
    "AWS": {
        "results": {
            "transcripts": [{"transcript": "Rents rose. Not true."}],
            "items": list(
                marks_apart(
                    lambda w, t, s: {
                        "start_time": f"{t}",
                        "end_time": f"{t + 1}",
                        "speaker_label": s,
                        "alternatives": [{"content": w}],
                    },
                    lambda t, s: {"type": "punctuation", "alternatives": [{"content": "."}]},
                )
            ),
        }
    },
    "Speechmatics": {
        "format": "2.9",
        "results": list(
            marks_apart(
                lambda w, t, s: {"start_time": t, "end_time": t + 1, "alternatives": [{"content": w, "speaker": s}]},
                lambda t, s: {"start_time": t, "end_time": t, "alternatives": [{"content": ".", "speaker": s}]},
            )
        ),
    },
    "AssemblyAI": {
        "text": "Rents rose. Not true.",
        "words": [
            {"text": w, "start": t * 1000, "end": t * 1000 + 1000, "confidence": 1, "speaker": s} for w, t, s in WORDS
        ],
    },
}


@pytest.mark.parametrize("service", SERVICES)
def test_each_word_once_with_its_speaker_and_time(service):
    assert timed(json.dumps(SERVICES[service])) == [("1", 0, 2, "Rents rose."), ("2", 2, 4, "Not true.")]


def test_channels_that_talk_over_each_other_keep_their_sentences():
    spoken = [[("Rents", 0), ("rose.", 2), ("Yes.", 5)], [("Not", 1), ("true.", 3)]]
    channels = [
        {"alternatives": [{"words": [{"word": w, "start": t, "end": t + 1} for w, t in words]}]} for words in spoken
    ]
    assert said(json.dumps({"results": {"channels": channels}})) == [
        ("channel 0", "Rents rose."),
        ("channel 1", "Not true."),
        ("channel 0", "Yes."),
    ]


@pytest.mark.parametrize(
    "text",
    [
        '<transcript><text start="1" dur="3">It&amp;#39;s up</text><text start="2" dur="1">40 percent.</text>'
        "</transcript>",
        '<timedtext><text t="1000" d="1000">It&#39;s up</text><text t="2000" d="1000">40 percent.</text></timedtext>',
        '<timedtext format="3"><body><p t="1000" d="4000"><s>It\'s</s><s t="300"> up</s></p><p t="1990" a="1">\n</p>'
        '<p t="2000" d="1000"><s>40</s><s> percent.</s></p></body></timedtext>',
        '{"events": [{"tStartMs": 0, "id": 1}, {"tStartMs": 1000, "dDurationMs": 4000, "segs": [{"utf8": "It\'s"}, '
        '{"utf8": " up"}]}, {"tStartMs": 1990, "aAppend": 1, "segs": [{"utf8": "\\n"}]}, '
        '{"tStartMs": 2000, "dDurationMs": 1000, "segs": [{"utf8": "40 percent."}]}]}',
    ],
    ids=["srv1", "srv2", "srv3", "json3"],
)
def test_youtube(text):
    assert timed(text) == [(None, 1, 3, "It's up 40 percent.")]


def ttml(body, settings=""):
    spaces = " ".join(
        f'xmlns:{p}="http://www.w3.org/ns/ttml#{n}"' for p, n in [("ttp", "parameter"), ("ttm", "metadata")]
    )
    agents = (
        '<ttm:agent xml:id="a"><ttm:name type="family">Lund</ttm:name><ttm:name type="full">Ray '
        "Lund</ttm:name></ttm:agent>"
    )
    return f'<tt xmlns="http://www.w3.org/ns/ttml" {spaces} {settings}><head>{agents}</head><body>{body}</body></tt>'


@pytest.mark.parametrize(
    ("body", "settings"),
    [
        ('<div begin="10s"><div><p begin="2s" end="4.5s">No.</p></div></div>', ""),
        ('<div><p begin="0.2m" dur="2500ms">No.</p></div>', ""),
        ('<div><p begin="00:00:12:00" end="00:00:14:25">No.</p></div>', 'ttp:frameRate="50"'),
        ('<div><p begin="120f" end="145t">No.</p></div>', 'ttp:frameRate="20" ttp:frameRateMultiplier="1 2"'),
        ('<div timeContainer="seq"><p dur="11s"/><p begin="1s" dur="2.5s">No.</p></div>', ""),
        ('<div><p><span begin="12s" end="13s">N</span><span begin="13s" end="14.5s">o.</span></p></div>', ""),
        ('<div end="14.5s"><p begin="12s"><metadata>x</metadata><span ttm:role="sound">bang </span>No.</p></div>', ""),
    ],
)
def test_ttml_times(body, settings):
    assert timed(ttml(body, settings)) == [(None, 12, 14.5, "No.")]


def test_ttml_agents_are_inherited_and_end_with_their_element():
    body = (
        '<div ttm:agent="a"><p>Rents rose. <span ttm:agent="b">No.</span> By 3 &lt; 4.</p></div><div><p>'
        "Order.</p></div>"
    )
    assert said(ttml(body)) == [("Ray Lund", "Rents rose."), ("b", "No."), ("Ray Lund", "By 3 < 4."), (None, "Order.")]


def test_sami_gives_one_language_and_its_speakers():
    text = (
        "<SAMI><HEAD><STYLE><!-- .FR {lang: fr-FR;} .US {lang: en-US;} --></STYLE></HEAD><BODY>"
        "<SYNC Start=1000><P Class=FR>Non.<P Class=US ID=Source>Ray Lund<P Class=US>Rents <i>rose</i><br>4%."
        "<SYNC Start=3000><P Class=US>&nbsp;</BODY></SAMI>"
    )
    assert timed(text) == [("Ray Lund", 1, 3, "Rents rose 4%.")]


def test_scc_that_rolls_up_gives_each_word_once():
    def codes(line):
        data = bytes(
            byte | 0x80 * (byte.bit_count() % 2 == 0) for byte in line.encode().ljust(len(line) + len(line) % 2, b"\0")
        )
        return data.hex(" ", 2)

    lines = [">> LUND: RENTS ROSE BY", "FORTY PERCENT.", ">> THEY DID NOT", "RISE AT ALL."]
    rows = [f"01:00:0{2 * n};00\t9425 9425 94ad 94ad 9470 9470 {codes(line)}" for n, line in enumerate(lines)]
    result = timed("\n\n".join(["Scenarist_SCC V1.0", *rows]))
    assert [(who, start, text) for who, start, _, text in result] == [
        ("LUND", 3600, "RENTS ROSE BY FORTY PERCENT."),
        (None, 3604, "THEY DID NOT RISE AT ALL."),
    ]


def test_scc_that_is_painted_on_with_a_correction_an_accent_and_a_second_channel():
    rows = [
        "00:00:01:00\t9429 9429 1350 1350 52e5 6ef4 7320 f2ef",
        "00:00:02:00\t73e5 f880 94a1 94a1 ae80 1c20 1c20 ceef 6e80",
        "00:00:03:00\t9429 9470 4580 92a1 92a1 f4e5 ae80",
        "00:00:05:00\t942c 942c",
    ]
    assert timed("\n\n".join(["Scenarist_SCC V1.0", *rows])) == [(None, 1, 3, "Rents rose."), (None, 3, 5, "Éte.")]
