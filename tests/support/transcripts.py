"""Short ways to read a transcript and to write one in each format."""

import io
import zlib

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


def pdf(*pages, copies=1):
    """Each page is its lines of text, or a compressed content stream. PDFium rebuilds the missing index."""
    objects = [b"<< /Type /Catalog /Pages 2 0 R >>", b"", b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"]
    kids = []
    for page in pages:
        if not isinstance(page, bytes):
            shown = "".join(f"<{line.encode('ascii').hex()}> Tj T* " for line in page)
            page = zlib.compress(f"BT /F1 11 Tf 14 TL 72 720 Td {shown}ET".encode())
        objects.append(b"<< /Filter /FlateDecode /Length %d >>\nstream\n%s\nendstream" % (len(page), page))
        box = b"/MediaBox [0 0 612 792] /Resources << /Font << /F1 3 0 R >> >>"
        objects.append(b"<< /Type /Page /Parent 2 0 R %s /Contents %d 0 R >>" % (box, len(objects)))
        kids += [b"%d 0 R" % len(objects)] * copies
    objects[1] = b"<< /Type /Pages /Count %d /Kids [%s] >>" % (len(kids), b" ".join(kids))
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer\n<< /Root 1 0 R >>\n%%EOF\n"
