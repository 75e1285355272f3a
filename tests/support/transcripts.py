"""Short ways to read a transcript and to write one in each format."""

import io

from checkworthy.transcripts import parse_transcript


def said(data, filename=None, **options):
    return [(sentence.speaker, sentence.text) for sentence in parse_transcript(data, filename=filename, **options)]


def texts(data, filename=None, **options):
    return [text for _, text in said(data, filename, **options)]


def speakers(data, filename=None, **options):
    return [speaker for speaker, _ in said(data, filename, **options)]


def timed(data, filename=None, **options):
    return [(s.speaker, s.start_time, s.end_time, s.text) for s in parse_transcript(data, filename=filename, **options)]


def _timing(number, mark):
    start, end = (f"{t // 3600:02d}:{t // 60 % 60:02d}:{t % 60:02d}{mark}000" for t in (2 * number, 2 * number + 2))
    return f"{start} --> {end}"


def srt(*cues):
    """Cues of two seconds each."""
    return "".join(f"{number + 1}\n{_timing(number, ',')}\n{cue}\n\n" for number, cue in enumerate(cues))


def vtt(*cues):
    return "WEBVTT\n\n" + "".join(f"{_timing(number, '.')}\n{cue}\n\n" for number, cue in enumerate(cues))


def xlsx(*sheets, edit=None):
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        for rows in sheets:
            sheet = workbook.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        if edit:
            edit(workbook, sheet)
    return file.getvalue()


def docx(*blocks, edit=None):
    """Each block is a paragraph or a table's rows."""
    from docx import Document

    document = Document()
    for block in blocks:
        if isinstance(block, str):
            document.add_paragraph(block)
            continue
        table = document.add_table(0, len(block[0]))
        for row in block:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
    if edit:
        edit(document)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()
