"""TheyWorkForYou's XML and ParlaMint's TEI."""

import pytest
from support.transcripts import said

from checkworthy.transcripts import parse_transcript


def tei(body, people=""):
    header = f"<teiHeader><title>Sitting 4</title>{people}</teiHeader>"
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{header}<text><body><div>{body}</div></body></text></TEI>'


def test_only_a_members_own_words_are_theirs():
    motion = "That this House notes " + "that rents rose and " * 12 + "regrets it."
    transcript = parse_transcript(f"""<publicwhip><minor-heading>Rents</minor-heading>
    <speech speakername="Li Wen"><p>My <phrase>hon. Friend</phrase> is right. [<i>Interruption.</i>] Rents rose.
      [Hon. Members: “No.”] They did.</p><p class="italic">Question put.</p><p pwmotiontext="yes">{motion}</p>
      <p class="indent" pwmotiontext="yes">“Rents doubled.”</p></speech>
    <speech nospeaker="true"><p>Several hon. Members rose—</p></speech>
    <division><mplist><mpname>Li Wen</mpname></mplist></division>
    <reply speakername="Ana Moreno"><p>They fell.</p></reply></publicwhip>""")
    assert [(s.speaker, s.text) for s in transcript] == [
        ("Li Wen", "My hon. Friend is right."),
        ("Li Wen", "Rents rose."),
        ("Li Wen", "They did."),
        (None, motion),
        (None, "“Rents doubled.”"),
        ("Ana Moreno", "They fell."),
    ]
    left_out = {piece.text for piece in transcript.left_out}
    assert {"Rents", "[Hon. Members: “No.”]", "Question put.", "Several hon. Members rose—", "Li Wen"} <= left_out


@pytest.mark.parametrize(
    ("before", "who", "speaker"),
    [
        ("", "#AnaMcRae", "Ana McRae"),
        ("", "#ÁngelMuñoz", "Ángel Muñoz"),
        ("", "#p1", "Ana de Vries"),
        ('<note type="speaker">La señora MORENO:</note>', "#PA1204", "La señora MORENO"),
        ("", "#PA1204", "PA1204"),
        ("", "", None),
    ],
)
def test_who_speaks_in_parlamint(before, who, speaker):
    name = "<surname>Vries</surname>".join(("<forename>Ana</forename><nameLink>de</nameLink>", ""))
    people = f'<listPerson><person xml:id="p1"><persName>{name}</persName></person></listPerson>'
    assert said(tei(f'{before}<u who="{who}"><seg>Rents rose.</seg></u>', people)) == [(speaker, "Rents rose.")]


def test_parlamints_notes_are_not_spoken():
    transcript = parse_transcript(
        tei("""<head>Rents</head><u who="#LiWen"><seg>Rents rose <vocal><desc>Shame!</desc></vocal>, by a
        lot</seg><seg>Fees have <gap reason="inaudible"/> gone up, and</seg><kinesic><desc>Applause</desc></kinesic>
        <seg>so have fares.</seg></u><note>The sitting ended.</note>""")
    )
    assert [s.text for s in transcript] == ["Rents rose, by a lot", "Fees have [inaudible] gone up, and so have fares."]
    assert [piece.text for piece in transcript.left_out] == ["Rents", "Shame!", "Applause", "The sitting ended."]


def test_parlamints_annotated_edition():
    words = '<w>Rents</w>\n<w>rose</w>\n<w>in</w><name>\n<w join="right">Leeds</w>\n</name>\n<pc>.</pc><linkGrp/>'
    assert said(tei(f'<u who="#LiWen"><seg><s>{words}</s></seg></u>')) == [("Li Wen", "Rents rose in Leeds.")]
