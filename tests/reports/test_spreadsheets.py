import codecs
import csv
import io

import openpyxl
import pytest
from support.explained import TEXT, explained

from checkworthy import InputError, LimitError, Result
from checkworthy.reports import render

FORMULAS = ["=1+1", "+1 for that", "-2+3", "@SUM(A1)", "  =1+1", "\t=1+1", "＝1+1", "-5"]


def written(results, format):
    return render(results, format, title="=debate.txt", model="default", threshold=0.3)


def csv_rows(results):
    return list(csv.reader(io.StringIO(written(results, "csv").decode("utf-8-sig"), newline="")))


def workbook(results):
    return openpyxl.load_workbook(io.BytesIO(written(results, "xlsx")))


def xlsx_rows(results):
    return [list(row) for row in workbook(results).active.values]


def test_csv_has_a_byte_order_mark_and_keeps_any_text_in_its_cell():
    text = 'Él dijo; "no",\r\nand left 🏠'
    results = [Result(0, text, 0.25, False, start_time=1.5)]
    assert written(results, "csv").startswith(codecs.BOM_UTF8)
    assert csv_rows(results) == [
        ["index", "speaker", "start_time", "end_time", "text", "score", "flagged"],
        ["0", "", "1.5", "", text, "0.25", "False"],
    ]


@pytest.mark.parametrize("formula", FORMULAS)
def test_csv_formulas_stay_text_in_every_place(formula):
    header, row = csv_rows([Result(0, formula, 0.5, True, formula, columns={formula: formula + "x"})])
    assert (row[1], row[4], header[7], row[7]) == (f"'{formula}",) * 3 + (f"'{formula}x",)


@pytest.mark.parametrize("text", [*FORMULAS, "{=1+1}", "https://example.org", "<r><t>a</t> & </r>"])
def test_xlsx_text_is_exact_and_never_a_formula_or_link(text):
    book = workbook([Result(0, text, 0.5, True, text, columns={text: text + "x"})])
    header, row = book.active.rows
    cells = [row[1], row[4], header[7], row[7], book["About"]["B1"]]
    assert [cell.value for cell in cells] == [text, text, text, text + "x", "=debate.txt"]
    assert all(cell.data_type == "s" and cell.quotePrefix and not cell.hyperlink for cell in cells)


def test_xlsx_is_typed_and_ready_to_filter():
    sheet = workbook([explained()]).active
    assert list(sheet.values)[1] == (
        *(3, "MORENO", 3723.9, None, TEXT, 0.97, True),
        *("40 (+1.00), rose (+0.50), Café (+0.20)", "🏠 Café … rose 40 …", None),
    )
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:J2")


def test_carried_numbers_stay_numbers_unless_a_spreadsheet_would_change_them():
    values = ["-3.5", "12", "007", "+4712345678", "1.10", "1234567890123456789"]
    results = [Result(0, "Hi.", 0.1, False, columns={f"c{at}": value for at, value in enumerate(values)})]
    assert xlsx_rows(results)[1][7:] == [-3.5, 12, *values[2:]]
    assert csv_rows(results)[1][7:11] == ["-3.5", "12", "007", "'+4712345678"]


@pytest.mark.parametrize("rows", [csv_rows, xlsx_rows])
def test_a_carried_column_named_like_ours_is_renamed_and_nothing_is_lost(rows):
    first = Result(0, "One.", 0.5, True, columns={"Score": "a", "score (input)": "b"})
    header, one, two = rows([first, Result(1, "Two.", 0.5, True, columns={"text": "c"})])
    assert header[7:] == ["Score (input) (input)", "score (input)", "text (input)"]
    assert (one[7:9], two[4], two[9]) == (["a", "b"], "Two.", "c")


def test_a_text_too_long_for_a_cell_is_refused_not_cut():
    with pytest.raises(LimitError, match="csv or jsonl"):
        written([Result(0, "a" * 32_768, 0.5, True)], "xlsx")


@pytest.mark.parametrize("rows", [csv_rows, xlsx_rows])
def test_no_results_give_only_the_header(rows):
    assert len(rows([])) == 1


def test_an_unknown_format_is_named():
    with pytest.raises(InputError, match="'terminal'"):
        written([], "terminal")
