import csv
import datetime
import io
from pathlib import Path

import pytest
from support.transcripts import docx, said, speakers, texts, timed, xlsx

from checkworthy import InputError, read_transcript
from checkworthy.transcripts import parse_transcript
from checkworthy.transcripts.tables.grid import read_grid

DATA = Path(__file__).parents[2] / "data"
needs_data = pytest.mark.skipif(not DATA.exists(), reason="needs the data folder")

HEADER = ["id", "Speaker", "Text"]
ROWS = [["1", "José Peña", "Rents rose, by 1,200 euros. That’s “bad”; very."], ["2", "Li Wen", 'He said "no".']]
SAID = [("José Peña", "Rents rose, by 1,200 euros."), ("José Peña", "That’s “bad”; very."), ("Li Wen", 'He said "no".')]


def table(rows, separator=",", **options):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, **options).writerows(rows)
    return file.getvalue()


@pytest.mark.parametrize("filename", ["a.csv", "a.TSV", "a.txt", None])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize(
    "rows",
    [
        [HEADER, *ROWS],
        ROWS,
        [["Transcript"], [], ["Exported", "14 October"], HEADER, ROWS[0], [], ["", "", ""], ROWS[1]],
        [["Mayoral debate, 14 October", "", ""], HEADER, *ROWS],
        [["Mayoral debate"], *ROWS],
        [[" ID ", "SPEAKER NAME", " Sentence"], *ROWS],
        [["nr", "claimant", "zzz"], *ROWS],
        [row[::-1] for row in [HEADER, *ROWS]],
        [["", *row, ""] for row in [HEADER, *ROWS]],
        [HEADER, ROWS[0], HEADER, ROWS[1]],
    ],
)
def test_separators_and_layouts(rows, separator, filename):
    assert said(table(rows, separator), filename) == SAID


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert said(table([HEADER, *ROWS], quoting=csv.QUOTE_ALL).encode(encoding), "a.csv") == SAID


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nspeaker;text\nWEN;Rents rose, by 1,200.\nROY;No.",
        'speaker, text\nWEN, "Rents rose, by 1,200."\nROY, No.',
        "speaker,text\nWEN,Rents rose, by 1,200.\nROY,No.",
        "WEN,Rents rose, by 1,200.\nROY,No.",
        'speaker,text\nWEN:,"Rents rose,\nby 1,200."\nSYSTEM,(APPLAUSE)\nROY:,No.',
        'id,text\n1,"WEN: Rents rose, by 1,200."\n2,ROY: No.',
        "| speaker | text |\n|---|---|\n| WEN | Rents rose, by 1,200. |\n| ROY | No. |",
        "```csv\nspeaker;text\nWEN;Rents rose, by 1,200.\nROY;No.\n```\n",
    ],
)
def test_tables_typed_by_hand(text):
    assert said(text, "a.csv") == [("WEN", "Rents rose, by 1,200."), ("ROY", "No.")]


@pytest.mark.parametrize("header", ["", "text\n", "Claims to check\n\nclaim\n"])
def test_one_column(header):
    claims = ["Well, rents rose by 1,200.", "Yes, they did.", "Crime fell"]
    assert texts(header + "\n".join(claims), "a.csv") == claims


def test_a_header_with_an_unnamed_index():
    assert [(s.text, s.columns) for s in parse_transcript(",text\n0,Yes\n1,No\n")] == [
        ("Yes", {"column_1": "0"}),
        ("No", {"column_1": "1"}),
    ]


def test_one_row():
    assert said("1\tWEN\tRents rose.", "a.tsv") == said("speaker,text\nWEN,Rents rose.") == [("WEN", "Rents rose.")]


def test_other_columns_come_along():
    text = "first_name,last_name,time,start,text,note\n"
    text += "Ana,Moreno,June 26,0:05,Rents rose. Crime fell.,=check this one first please"
    first, second = parse_transcript(text)
    assert (second.speaker, second.start_time) == ("Ana Moreno", 5)
    others = {"first_name": "Ana", "last_name": "Moreno", "time": "June 26", "note": "=check this one first please"}
    assert first.columns == second.columns == others


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("speaker,text\nWEN,Rents rose.\n,Crime fell.", ["WEN", None]),
        ("speaker_id,speaker_name,text\n7,Li Wen,Rents rose.", ["Li Wen"]),
        ("city,text\nEastfield,Rents rose.\nWestport,Crime fell.", [None, None]),
        ("Housing,Rents rose.\nCrime,Crime fell.", [None, None]),
        ("Ana,Moreno,Rents rose.\nLi,Wen,Crime fell.", ["Ana Moreno", "Li Wen"]),
        (
            "speaker,text\nDR. ANA MORENO,Rents rose.\nMORENO,Yes.\nDr. Li Wen,No.",
            ["ANA MORENO", "ANA MORENO", "Dr. Li Wen"],
        ),
        ("speaker,text\nAna Moreno,Rents rose.\nLuis Moreno,No.\nMoreno,Yes.", ["Ana Moreno", "Luis Moreno", "Moreno"]),
    ],
)
def test_the_speaker_column(text, names):
    assert speakers(text, "a.csv") == names


@pytest.mark.parametrize(
    "names", [("question", "answer"), ("statement", "response"), ("text_en", "text_es"), ("text", "text")]
)
def test_an_ambiguous_text_column_lists_the_candidates(names):
    text = table([["id", *names], ["1", "Did rents rise last year?", "They rose by 40 percent."]])
    with pytest.raises(InputError, match=rf"--text-column.*{names[0]}.*{names[1]}"):
        parse_transcript(text, filename="a.csv")
    assert texts(text, "a.csv", text_column="3") == ["They rose by 40 percent."]
    assert texts(text, text_column=names[0].upper()) == ["Did rents rise last year?"]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("id,text\n1,Rents rose.", {"text_column": "quote"}, "no column 'quote'.*'id'.*'text'"),
        ("id,text\n", {}, "no rows"),
        ("a,b\n1,2\n3,4", {}, "--text-column"),
        (",,\n,,\n", {}, "empty"),
    ],
)
def test_tables_without_text(text, options, message):
    with pytest.raises(InputError, match=message):
        parse_transcript(text, filename="a.csv", **options)


def test_whisper_tsv_is_in_milliseconds_and_its_rows_join():
    assert timed("start\tend\ttext\n0\t2000\tRents rose\n2000\t3500\tby half.\n") == [
        (None, 0, 3.5, "Rents rose by half.")
    ]


def test_joined_rows_keep_the_columns_of_each():
    (sentence,) = parse_transcript("id,start,end,text\n1,0,2,Rents rose\n2,2,3,by half.\n")
    assert sentence.columns == {"id": "1; 2"}


def test_tweets_with_bare_and_real_quotes():
    posts = ['"Rents rose. Again!', 'so he says"', '"No" is [video] his  answer', 'He said "no". (APPLAUSE)']
    cells = [*posts[:3], '"He said ""no"". (APPLAUSE)"']
    text = "topic\ttweet_id\ttweet_text\tclass_label\n" + "".join(
        f"x\t{n}\t{cell}\t0\n" for n, cell in enumerate(cells)
    )
    assert said(text, "a.tsv", split=False) == [(None, post) for post in posts]


def test_workbooks():
    notes = [
        ["Notes"],
        ["Made by the desk, which has checked nothing in it so far, not even the names of the speakers."],
    ]
    assert said(xlsx(notes, [["Debate"], [], HEADER, ROWS[0]], [HEADER, ROWS[1]])) == SAID


def test_workbook_times_numbers_and_merged_speakers():
    def edit(workbook, sheet):
        sheet.write_datetime(1, 0, datetime.time(0, 1, 12), workbook.add_format({"num_format": "hh:mm:ss"}))
        sheet.write_datetime(2, 0, datetime.timedelta(hours=25), workbook.add_format({"num_format": "[h]:mm:ss"}))
        sheet.merge_range(1, 1, 2, 1, "Li Wen")

    rows = [["time", "speaker", "text", "n"], ["", "", "Rents rose.", 7], ["", "", "Crime fell.", 0.5]]
    assert [(s.speaker, s.start_time, s.columns) for s in parse_transcript(xlsx(rows, edit=edit))] == [
        ("Li Wen", 72, {"n": "7"}),
        ("Li Wen", 90_000, {"n": "0.5"}),
    ]


def test_documents():
    assert said(docx("Debate Night", "ANA MORENO, MAYOR: Rents rose.", "Crime fell.", "Li Wen\t1:12\nNo.")) == [
        ("ANA MORENO", "Rents rose."),
        ("ANA MORENO", "Crime fell."),
        ("Li Wen", "No."),
    ]
    assert said(docx("Debate Night", [HEADER, *ROWS])) == said(docx([row[1:] for row in ROWS])) == SAID


def test_a_small_table_in_a_document_keeps_its_speaker():
    long = "WEN: " + "Rents rose by 40 percent. " * 5
    assert said(docx(long, [["Ana Moreno", "That is false."]]))[-1] == ("Ana Moreno", "That is false.")


def test_tracked_changes_read_as_accepted():
    def edit(document):
        from docx.oxml import OxmlElement

        paragraph = document.paragraphs[0]
        for tag, text in (("w:del", "4"), ("w:ins", "40"), ("w:smartTag", " percent.")):
            change = OxmlElement(tag)
            change.append(paragraph.add_run(text)._r)
            paragraph._p.append(change)

    assert texts(docx("Rents rose ", edit=edit)) == ["Rents rose 40 percent."]


def test_read_grid_gives_cells_as_they_stand():
    rows = [["text", "label"], ["Rents rose, a lot.", "1"]]
    assert read_grid(table(rows, ";").encode("utf-16"), "a.csv") == read_grid(xlsx(rows), None) == rows


@needs_data
def test_the_real_transcripts():
    debate = read_transcript(DATA / "transcripts/20190912_democratic_debate.tsv")
    rows = [line.split("\t") for line in (DATA / "transcripts/20190912_democratic_debate.tsv").read_text().splitlines()]
    labels = ["JOE BIDEN" if "BIDEN" in speaker else speaker for _, speaker, _ in rows if speaker != "SYSTEM"]
    assert [sentence.speaker for sentence in debate] == labels
    assert (
        len({sentence.speaker for sentence in read_transcript(DATA / "transcripts/pence_kaine_2016.csv")} - {None}) == 2
    )
    assert all(" " in sentence.speaker for sentence in read_transcript(DATA / "transcripts/debates_2020.csv"))
    with pytest.raises(InputError, match="--text-column"):
        read_transcript(DATA / "transcripts/sotu_2019.csv")
    assert set(read_transcript(DATA / "transcripts/sotu_2019.csv", text_column="text")[0].columns) == {"index", "score"}


@needs_data
def test_the_real_tweets():
    paths = sorted(DATA.glob("checkthat202[12]/**/*dev*.tsv"))
    assert paths
    for path in paths:
        assert len(read_transcript(path, split=False)) == len(path.read_bytes().splitlines()) - 1, path


def test_a_table_in_chinese_as_windows_saves_it():
    table = "时间,发言人,内容\n0:05,王明,去年全市新增就业岗位十二万个。\n0:12,李华,这个数字比前年下降了百分之十。\n"
    first, _ = parse_transcript(table.encode("gb18030"), filename="a.csv")
    assert (first.speaker, first.start_time, first.text) == ("王明", 5, "去年全市新增就业岗位十二万个。")
