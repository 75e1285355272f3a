"""The cells of a CSV, TSV or XLSX file."""

import csv
import io


def read_grid(data: bytes, filename: str | None) -> list[list[str]]:
    if data.startswith(b"PK"):
        from python_calamine import CalamineWorkbook

        rows = CalamineWorkbook.from_filelike(io.BytesIO(data)).get_sheet_by_index(0).to_python()
        return [[str(cell).removesuffix(".0") for cell in row] for row in rows]
    text = data.decode("utf-8-sig", "replace")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=max("\t,;", key=text.partition("\n")[0].count)))
