import pytest

from checkworthy.transcripts import parse_transcript


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "It’s 40% — “a record”, Renée said."),
        ("mac-roman", "It’s 40% — “a record”, Renée said."),
        ("utf-16-le", "It’s 40% — “a record”, Renée said."),
        ("cp1254", "Kiralar geçen yıldan beri yüzde kırk arttı, aşı oranı düştü."),
        ("cp1251", "Правителството обяви нови мерки срещу вируса."),
        ("cp1256", "أعلنت وزارة الصحة تسجيل حالات جديدة اليوم"),
    ],
)
def test_a_table_in_a_legacy_encoding_keeps_its_letters(encoding, text):
    [sentence] = parse_transcript(f"speaker\ttext\nMORENO\t{text}\n".encode(encoding), filename="a.tsv")
    assert sentence.text == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_first_accent_late_in_a_long_file(encoding):
    text = "Rents rose again this year.\n" * 9000 + "Renée doesn’t agree."
    assert parse_transcript(text.encode(encoding), lines=True)[-1].text == "Renée doesn’t agree."


@pytest.mark.parametrize("text", ["It’s", "I don’t agree.", "They’ve cut £4m.", "Ask O’Neil.", "The voters’ view."])
def test_a_short_windows_file_keeps_its_apostrophe(text):
    assert parse_transcript(text.encode("cp1252"))[0].text == text


@pytest.mark.parametrize(
    ("encodings", "header", "speaker", "text"),
    [
        (("gb18030", "utf-8-sig"), "发言人,内容", "李文", "去年全市房租上涨了百分之十。"),
        (("gb18030", "utf-8"), "姓名,发言内容", "李文", "去年全市房租上涨了百分之十。"),
        (("cp1256", "utf-16"), "المتحدث,النص", "سارة أحمد", "ارتفعت الإيجارات عشرة في المئة هذا العام."),
        (("cp1256", "utf-8"), "الاسم,التصريح", "سارة أحمد", "ارتفعت الإيجارات عشرة في المئة هذا العام."),
    ],
)
def test_a_table_headed_in_its_own_script(encodings, header, speaker, text):
    for encoding in encodings:
        [sentence] = parse_transcript(f"{header}\n{speaker},{text}\n".encode(encoding), filename="a.csv")
        assert (sentence.speaker, sentence.text) == (speaker, text)


@pytest.mark.parametrize("text", ["房租上涨了。", "去年全市房租上涨了10%，新建住房四万套。", "刘䶮说房租涨了€5。"])
def test_chinese_text_in_gb18030(text):
    assert parse_transcript(text.encode("gb18030"))[0].text == text
