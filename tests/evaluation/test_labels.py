import json
from pathlib import Path

import pytest
import xlsxwriter

from checkworthy.errors import InputError, LimitError
from checkworthy.evaluation.labels import Example, read_labels
from checkworthy.transcripts import MAX_FILE_BYTES

A, B = "Rents rose 40 percent since 2019.", "Thank you all for coming to the café."
EXPECTED = [(A, 1), (B, 0)]
RECORDS = [{"text": A, "label": True}, {"text": B, "label": 0.0}]
DATA = Path(__file__).parents[2] / "data"


@pytest.fixture
def read(tmp_path):
    def read(content, name="labels.csv", **columns):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_labels(tmp_path / name, **columns)

    return read


def pairs(examples):
    return [(example.text, example.label) for example in examples]


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        ("1", "0"),
        ("Yes", "NO"),
        ("TRUE", "false"),
        ("1.0", "0.0"),
        (" y ", "n"),
        ("1,0", "0,0"),
        ("1E+00", "０"),
        ("1", "-1"),
    ],
)
def test_labels_as_people_write_them(read, yes, no):
    assert read(f"text;label\n{A};{yes}\n{B};{no}\n") == [Example(A, 1, 2), Example(B, 0, 3)]


@pytest.mark.parametrize(
    "content",
    [
        f"Check-Worthy?,SENTENCE\r\n1,{A}\r\n0,{B}\r\n",
        f"Desk labels\nVersion,1\n\ntext,label\n{A},1\n,\n\n{B},0\n",
        f"{A},1\n{B},0\n",
        f"Desk labels\n\n{A},1\n{B},0\n",
        f"Exported,March\nWho,What was said,Should the desk check it?\nAda Moreno,{A},yes\nBo Lind,{B},no\n",
        f"id,tweet_text,claim,check_worthiness\n1,{A},1,1\n2,{B},1,0\n",
        f"claim,class,label,notes\n{A},housing,1,the desk should ask the council\n{B},other,0,\n",
        f"text,label\n{A},1\ntext,label\n{B},0\n",
        f"id,text,label\n1,{A},1\n2,{B},0\n3,,\n",
        f"text,y\n{A},1\n{B},0\n",
        f"claim,evidence,label\n{A},The council says that they did.,1\n{B},There is none to be had.,0\n",
        f"Exported,March\nStatement,Check it?\n{A},yes\n{B},no\n",
        f"Text,Verdict\n{A},1\n{B},-1\n",
        f"text\tlabel\n{A}\t1\n{B}\t0\n".encode("utf-16"),
        f"text|label\n{A}|1\n{B}|0\n".encode("cp1252"),
    ],
)
def test_tables_as_people_save_them(read, content):
    assert pairs(read(content)) == EXPECTED


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(RECORDS, indent=2),
        json.dumps(RECORDS, ensure_ascii=False).encode("utf-16"),
        "\ufeff" + json.dumps({"name": "desk", "data": RECORDS}),
        "\r\n\r\n".join(map(json.dumps, RECORDS)),
        json.dumps({"text": [A, B], "label": ["yes", "no"]}),
        json.dumps({"text": {"0": A, "1": B}, "label": {"1": 0, "0": 1}}),
        "\r".join(json.dumps(record, ensure_ascii=False) for record in RECORDS).encode("cp1252"),
        json.dumps([[A, 1], [B, 0]]),
    ],
)
def test_json_shapes(read, content):
    assert pairs(read(content, "labels.JSON")) == EXPECTED


def test_a_workbook_keeps_its_row_numbers(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "labels.xlsx") as book:
        sheet = book.add_worksheet()
        for at, row in {1: ["Desk labels"], 3: ["Text", "Label"], 4: [A, True], 6: [B, 0]}.items():
            sheet.write_row(at, 1, row)
    assert read_labels(tmp_path / "labels.xlsx") == [Example(A, 1, 5), Example(B, 0, 7)]


def test_a_text_that_reads_like_a_column_name_is_no_header(read):
    assert pairs(read(f"Speech,0\n{A},1\n{B},0\n")) == [("Speech", 0), *EXPECTED]


def test_a_stray_quotation_mark_in_a_tsv_swallows_no_row(read):
    examples = read(f'tweet_text\tclass_label\n"{A}\t1\n{B}\t0\n"No" he said.\t0\n', "labels.tsv")
    assert pairs(examples) == [(f'"{A}', 1), (B, 0), ('"No" he said.', 0)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"text,label\n{A},1\n\n{B},maybe\n", "row 4 has the unknown label 'maybe'"),
        (f"text,label\n{A},1\n{B},\n", "row 3 has no label"),
        (f"text,label\n{A},1\n{B}\n", "row 3 has no label"),
        (f"text,label\n{A},1\n,0\n", "row 3 has no text"),
        (f"text,label\n{A},0.5\n{B},0\n", "row 2 has the unknown label '0.5'"),
        (f"text,label\n{A},1\n{B},0\n{B},-1\n", "row 4 has the unknown label '-1'"),
        (f"label,text\n0,{B}\n0,{B}\n1,Yes, {A}\n", "row 4 has more cells"),
        (f"{A},maybe\n{B},0\n{A},1\n", "row 1 has the unknown label"),
        (f"said,ours\nThanks,perhaps\n{B},0\n{A},1\n", "row 2 has the unknown label"),
        ("text,label\n" + f"{A},x\n" * 9, "row 6 .* and 4 more"),
        (f"text,label,verdict\n{A},1,false\n{B},0,true\n", "'label' .*, 'verdict' .*. Choose with --label-column"),
        (f"said,note,label\n{A},{B},1\n", "'said' .*, 'note' .*. Choose with --text-column"),
        (f"speaker,text\nAda,{A}\nBo,{B}\n", "none of the columns 'speaker' .*, 'text' .* holds labels"),
        (f"{A}\n{B}\n", "column of labels"),
        ("speaker,label\nAda Moreno,1\nBo Lind,0\n", "none of the columns .* holds texts"),
        ("speaker,text,label\nAda Moreno,,1\nBo Lind,,0\n", "row 2 has no text"),
        (f"claim,said,label\nhousing,{A},1\nother,{B},0\n", "'claim' .*, 'said' .*. Choose with --text-column"),
        ("text,label\n", "no labelled rows"),
        ("", "empty"),
    ],
)
def test_a_table_that_cannot_be_used_names_the_cause(read, content, message):
    with pytest.raises(InputError, match=rf"labels\.csv.*{message}"):
        read(content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json.dumps([*RECORDS, {"text": A}]), "row 3 has no label"),
        (json.dumps(RECORDS[0]) + "\n{oops}\n", "Line 2 is not valid JSON"),
        (json.dumps(RECORDS)[:-5], "not valid JSON"),
        (json.dumps([A, B]), "row 1 is not a record"),
        (json.dumps({"train": RECORDS, "test": RECORDS}), r"several lists of records \(train, test\)"),
        (json.dumps({"text": [A, B], "label": [1]}), "do not have the same rows"),
        pytest.param("[" * 100_000, "not valid JSON", id="deep"),
    ],
)
def test_json_that_cannot_be_used_names_the_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content, "labels.json")


def test_columns_can_be_chosen_by_name_or_number(read):
    content = f"Note,Said,Ada,Bo\n{B},{A},1,0\n{A},{B},0,1\n"
    assert pairs(read(content, text_column="said", label_column="3")) == EXPECTED
    with pytest.raises(InputError, match=r"no column 'Cy'.*'Note'.*'Said'.*'Ada'.*'Bo'"):
        read(content, text_column="Said", label_column="Cy")
    with pytest.raises(InputError, match="both the text and the label"):
        read(content, text_column="Ada", label_column="Ada")


def test_a_missing_or_oversized_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="Cannot read"):
        read_labels(tmp_path / "labels.csv")
    with (tmp_path / "labels.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(LimitError):
        read_labels(tmp_path / "labels.csv")


def test_one_very_wide_row_among_many_is_refused(read):
    with pytest.raises(LimitError, match="cells"):
        read(f"{A},1\n" * 2000 + f"{B},0" + "," * 10_000)


@pytest.mark.skipif(not DATA.exists(), reason="needs the data sets of docs/data.md")
@pytest.mark.parametrize(
    ("name", "rows", "positives"),
    [
        ("claimbuster/3xNCS.json", 11056, 2764),
        ("claimbuster/crowdsourced.csv", 22501, 5413),
        ("claimbuster/groundtruth.csv", 1032, 238),
        ("checkthat2024/CT24_checkworthy_english_dev-test.tsv", 318, 108),
        ("checkthat2019/CT19-T1-Test.csv", 7080, 136),
        ("checkthat2021/dataset_dev_v1_english.tsv", 140, 60),
        ("checkthat2021/dataset_train_v1_turkish.tsv", 1899, 729),
        ("checkthat2022/arabic/CT22_arabic_1C_harmful_dev.tsv", 336, 60),
        ("checkthat2022/spanish/CT22_spanish_1A_checkworthy_dev.tsv", 2500, 305),
    ],
)
def test_published_files_are_read_as_they_are(name, rows, positives):
    examples = read_labels(DATA / name)
    assert (len(examples), sum(example.label for example in examples)) == (rows, positives)
