import csv
import json
from dataclasses import astuple
from pathlib import Path

import pytest
import xlsxwriter
from support.fact_checks import ARCHIVE

from checkworthy import InputError
from checkworthy.fact_checks import read_archive

CLAIM, URL = "Rents rose 40 percent.", "https://example.org/checks/1"
WANTED = (CLAIM, "Ana Moreno", "Half true", "2024-05-02", URL)
REVIEW = {
    "@context": "https://schema.org",
    "@type": "ClaimReview",
    "url": URL,
    "datePublished": "2024-05-02T09:00:00-04:00",
    "author": {"@type": "Organization", "name": "The Desk"},
    "claimReviewed": CLAIM,
    "itemReviewed": {"@type": "Claim", "datePublished": "2024-04-01", "author": {"name": "Ana Moreno"}},
    "reviewRating": {"@type": "Rating", "ratingValue": 3, "alternateName": "Half true"},
}
SEARCHED = {
    "text": CLAIM,
    "claimant": "Ana Moreno",
    "claimDate": "2024-04-01T00:00:00Z",
    "claimReview": [
        {"publisher": {"name": "Desk"}, "url": URL, "reviewDate": "2024-05-02T00:00:00Z", "textualRating": "Half true"}
    ],
}
MARKUP = {"claimReviewed": CLAIM, "claimAuthor": {"name": "Ana Moreno"}, "rating": {"textualRating": "Half true"}}
RECORD = {
    "statement": CLAIM,
    "speaker": {"name": "Ana Moreno"},
    "verdict": "Half true",
    "date": "2 May 2024",
    "link": URL,
}
LINKED = {"@type": "Claim", "@id": "#claim", "author": [{"@id": "#ana"}]}
MICRODATA = f"""<div itemscope itemtype="http://schema.org/ClaimReview"><a itemprop="url" href="{URL}">Link</a>
<span itemprop="author" itemscope><meta itemprop="name" content="The Desk"></span>
<span itemprop="itemReviewed" itemscope><meta itemprop="datePublished" content="2024-04-01">
<span itemprop="author" itemscope><b itemprop="name">Ana Moreno</b></span></span>
<time itemprop="datePublished" datetime="2024-05-02">Thursday</time><p itemprop="claimReviewed"> {CLAIM} </p>
<span itemprop="reviewRating" itemscope><span itemProp="alternateName">Half true</span></span></div>"""


def page(*markup, head="", body=""):
    scripts = "".join(f'<script type="application/ld+json">{json.dumps(part)}</script>' for part in markup)
    return f"<!DOCTYPE html><html><head>{head}{scripts}</head><body>{body}</body></html>"


@pytest.fixture
def read(tmp_path):
    def read(content, name="archive.csv", **options):
        (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content, indent=1), "utf-8")
        return read_archive([tmp_path / name], **options)

    return read


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f"claim,claimant,rating,date,url\n{CLAIM},Ana Moreno,Half true,2024-05-02,{URL}\n"),
        (
            "a.csv",
            f"Our checks\n\nLink;Verdict;Claim Text;Speaker;Published\n{URL};Half true;{CLAIM};Ana Moreno;2.5.2024",
        ),
        ("a.tsv", f"STATEMENT\tWho\tRuling\tReview date\tURL\n{CLAIM}\tAna Moreno\tHalf true\tMay 2, 2024\t{URL}\n"),
        ("a.jsonl", json.dumps(RECORD) + "\n"),
        ("a.json", {"count": 1, "results": [RECORD]}),
        ("a.jsonld", REVIEW),
        (
            "a.json",
            {"@graph": [REVIEW | {"itemReviewed": {"@id": "#claim"}}, LINKED, {"@id": "#ana", "name": "Ana Moreno"}]},
        ),
        (
            "a.json",
            REVIEW | {"@type": ["Review", "ClaimReview"], "claimReviewed": {"@value": CLAIM, "@language": "en"}},
        ),
        (
            "feed.json",
            {"@type": "DataFeed", "dataFeedElement": [{"@type": "DataFeedItem", "item": [REVIEW]}, {"item": None}]},
        ),
        ("search.json", {"claims": [SEARCHED], "nextPageToken": "CAo"}),
        ("image-search.json", {"results": [{"claim": SEARCHED}]}),
        ("searches.json", json.dumps({"claims": [SEARCHED]}, indent=1) + "\n{}\n"),
        (
            "pages.json",
            {"claimReviewMarkupPages": [{"pageUrl": URL, "publishDate": "2024-05-02", "claimReviewMarkups": [MARKUP]}]},
        ),
        ("a.html", page({"@type": "NewsArticle"}, [REVIEW])),
        ("a.html", page(REVIEW | {"url": "/checks/1"}, head=f'<link rel="canonical" href="{URL}?from=feed">')),
        ("a.html", page(body=MICRODATA)),
        ("research.txt", f'<script type="application/ld+json">{json.dumps(REVIEW)}</script>\n'),
    ],
)
def test_every_format_gives_the_same_fact_check(read, name, content):
    archive = read(content, name)
    assert [astuple(check)[1:6] for check in archive.fact_checks] == [WANTED]
    assert not archive.skipped
    assert not archive.incomplete


def test_every_sheet_of_a_workbook_is_read(tmp_path):
    rows = list(csv.reader(ARCHIVE.read_text("utf-8").splitlines()))
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        for part in (rows[:6], [rows[1], *rows[6:]], [["Notes for the desk"]]):
            sheet = book.add_worksheet()
            for number, row in enumerate(part):
                sheet.write_row(number, 0, row)
    archive = read_archive([tmp_path / "a.xlsx"])
    assert archive.fact_checks == read_archive([ARCHIVE]).fact_checks
    assert archive.skipped == [f"{tmp_path / 'a.xlsx'}, sheet 3: It has no column of claims."]


def test_only_the_claim_is_required_and_an_id_stays_the_same(read):
    listed = read(f"{CLAIM}\nWages, on the whole, fell.\n", "claims.txt").fact_checks
    assert [check.claim for check in listed] == [CLAIM, "Wages, on the whole, fell."]
    assert read(f"claim\nTaxes doubled.\n{CLAIM}\n").fact_checks[1] == listed[0]


def test_a_page_lends_its_title_and_article(read):
    html = page(
        REVIEW | {"claimReviewed": "&quot;Rents rose&quot;"},
        head="<title>On rents</title>",
        body="<article><p>We asked.",
    )
    (check,) = read(html, "a.html").fact_checks
    assert (check.claim, check.title, check.article) == ('"Rents rose"', "On rents", "We asked.")


def test_a_rating_that_is_only_a_number_keeps_its_scale(read):
    ratings = [{"ratingValue": 2, "bestRating": 6}, {"ratingValue": "-1"}]
    found = [read(REVIEW | {"reviewRating": rating}, "a.json").fact_checks[0].rating for rating in ratings]
    assert found == ["2 on a scale from 1 to 6", None]


@pytest.mark.parametrize(
    "spelling",
    [
        *("2024-05-02", "2024/5/2", "20240502", "2024-05-02 23:30:00", "02.05.2024", "2 May 2024", "2nd of May, 2024"),
        *(
            "02-May-24",
            "MAY 2ND, 2024",
            "Thursday, May 2, 2024",
            "Thu, 02 May 2024 09:00:00 GMT",
            "45414",
            "1714640400",
        ),
        *("Thu May 02 09:00:00 +0000 2024", "stated on May 2, 2024 in the 2023 annual report:"),
    ],
)
def test_date_spellings(read, spelling):
    assert read(f'claim,date\n{CLAIM},"{spelling}"\n').fact_checks[0].date == "2024-05-02"


def test_day_and_month_are_never_guessed(read):
    table = f"claim,date\n{CLAIM},02/05/2024\nWages fell.,{{}}\n".format
    assert read(table("13/05/2024")).fact_checks[0].date == "2024-05-02"
    assert read(table("5/13/2024")).fact_checks[0].date == "2024-02-05"
    assert read(table(""), dates="day-first").fact_checks[0].date == "2024-05-02"
    unsettled = read(table("May 2024"))
    assert [check.date for check in unsettled.fact_checks] == [None, "2024-05"]
    ((reason, (row,)),) = unsettled.incomplete.items()
    assert "--dates day-first" in reason
    assert row.endswith("row 2: 02/05/2024")


def test_only_web_addresses_are_kept_as_links(read):
    links = ["javascript:alert(1)", "file:///notes", "/checks/1", "www.example.org/a b", "HTTP://example.org"]
    table = "claim,url\n" + "".join(f"Claim {number}.,{link}\n" for number, link in enumerate(links))
    kept = ["https://www.example.org/a%20b", "HTTP://example.org"]
    assert [check.url for check in read(table).fact_checks] == [None, None, None, *kept]
    assert [check.url for check in read(table, site="https://example.org").fact_checks] == [None, None, URL, *kept]


def test_rows_that_cannot_be_used_are_listed_and_cost_no_other(read):
    table = read(f"claim,rating\n,False\n\n{CLAIM},True\nWages, it seems, fell.,False\n{'a ' * 6000},True\n")
    lines = read(
        f'{json.dumps(RECORD)}\n{{"claim": "Cut o\n{{"rating": "False"}}\n{{"claim": "Wages fell."}}\n', "a.jsonl"
    )
    assert [len(archive.fact_checks) for archive in (table, lines)] == [1, 2]
    assert [row.split(", ", 1)[1] for row in table.skipped + lines.skipped] == [
        "row 2: It has no claim.",
        "row 5: It has more cells than the header. Is a quote missing?",
        "row 6: Its claim is longer than 10,000 characters.",
        "line 2: It is not valid JSON.",
        "line 3: It has no claim.",
    ]


def test_one_that_is_listed_twice_counts_once_across_formats(tmp_path):
    (tmp_path / "a.csv").write_text(f"id,claim,url\n7,“{CLAIM.upper()}”,http://www.example.org/checks/1/\n", "utf-8")
    (tmp_path / "b.html").write_text(page(REVIEW), "utf-8")
    (tmp_path / "c.html").write_text(page(), "utf-8")
    archive = read_archive([tmp_path])
    assert [(check.id, check.rating) for check in archive.fact_checks] == [("7", "Half true")]
    assert (archive.duplicates, len(archive.skipped)) == (1, 1)


def test_a_claim_that_was_checked_twice_counts_twice(read):
    rows = [
        f"{URL},Wen,False,",
        f"{URL}0,Wen,False,",
        f"{URL},Moreno,False,",
        ",Wen,True,2020-01-01",
        ",Wen,True,2020-01-01",
    ]
    archive = read("claim,url,speaker,rating,date\n" + "".join(f"{CLAIM},{row}\n" for row in rows))
    assert (len({check.id for check in archive.fact_checks}), archive.duplicates) == (4, 1)


def test_a_corrected_rating_wins(read):
    rows = [f"{CLAIM},{URL},False,2024-05-02\n", f"{CLAIM},{URL},True,2024-06-01\n"]
    for order in (rows, rows[::-1]):
        assert [check.rating for check in read("claim,url,rating,date\n" + "".join(order)).fact_checks] == ["True"]


def test_an_unknown_column_of_claims_can_be_named(read):
    table = f"Väite,Arvio\n{CLAIM},False\n"
    with pytest.raises(InputError, match=r"Väite, Arvio.*--claim-column"):
        read(table)
    assert read(table, claim_column="väite").fact_checks[0].claim == CLAIM


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "claim,rating\n", "No fact-check was found"),
        ("a.json", '{\n"claims": [', "not valid JSON"),
        ("a.json", "[" * 100_000, "not valid JSON"),
        ("a.html", "<html><p>Hello</p></html>", "no ClaimReview"),
    ],
    ids=["header", "cut", "deep", "page"],
)
def test_an_unusable_file_says_why(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(content, name)


CASES = Path(__file__).parent / "archive_cases"


@pytest.mark.parametrize(("name", "expected"), json.loads((CASES / "expected.json").read_bytes()).items())
def test_archives_as_they_are_published(name, expected):
    found = read_archive([CASES / name]).fact_checks
    assert [{field: getattr(check, field) for field in expected[0]} for check in found] == expected


@pytest.mark.parametrize(
    "names",
    [
        "claimReviewed,itemReviewed.author.name,reviewRating.alternateName,datePublished,url,author.name,author.url",
        "text,claimant,claimReview[0].textualRating,claimReview[0].reviewDate,claimReview[0].url,reviewer,claim_url",
        "Statement,Stated by,Truth-O-Meter,Date of fact-check,Link to article,Fact checker,Source",
        "claim_text,claim_author,our_rating,review_date,fact_check,review_author,source_url",
    ],
)
def test_a_name_tells_whether_it_is_the_claims_or_the_checks(read, names):
    archive = read(f"{names}\n{','.join(WANTED)},The Desk,https://example.com/other\n")
    assert [astuple(check)[1:6] for check in archive.fact_checks] == [WANTED]
    assert archive.notices[0].endswith(f"These columns were not used: {', '.join(names.split(',')[5:])}.")


def test_records_may_nest_their_fields(read):
    claim = {"text": CLAIM, "speaker": {"name": "Ana Moreno"}, "date": "2024-04-01"}
    record = {"claim": claim, "review": {"url": URL, "date": "2024-05-02", "rating": "Half true"}}
    assert [astuple(check)[1:6] for check in read([record], "a.json").fact_checks] == [WANTED]


def test_a_missing_field_is_named_beside_the_unused_columns(read):
    (notice,) = read(f"claim,Kuka,rating,date,empty\n{CLAIM},Ana Moreno,False,2024,\n").notices
    assert "not used: Kuka. None was taken for claimant or url" in notice


def test_the_outlet_is_not_the_claimant(read):
    item = {"appearance": [{"author": {"name": "Channel 9"}}]}
    assert read(REVIEW | {"itemReviewed": item}, "a.json").fact_checks[0].claimant is None


def test_a_reply_with_a_further_page_is_not_taken_as_whole(read, tmp_path):
    assert "nextPageToken" in read({"claims": [SEARCHED], "nextPageToken": "CAo"}, "1.json").notices[0]
    read({"claims": [SEARCHED]}, "2.json")
    (tmp_path / "3.json").write_text("{}")
    assert read_archive([tmp_path]).notices == []


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("b.csv", ""),
        ("b.csv", "claim,rating\n"),
        ("b.csv", "<html><h1>502 Bad Gateway</h1></html>"),
        ("b.json", '{"claims": [{"te'),
        ("b.json", '{"error": {"code": 403, "message": "No key."}}'),
        ("b.xlsx", "PK\x03\x04cut"),
    ],
)
def test_a_file_in_a_folder_that_cannot_be_read_stops_the_reading(read, tmp_path, name, content):
    read(f"claim\n{CLAIM}\n")
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=f"{name}: .*out of the folder"):
        read_archive([tmp_path])


@pytest.mark.parametrize(
    ("header", "date"),
    [
        ("Afirmación;Autor de la afirmación;Calificación;Fecha;Enlace", "2 de mayo de 2024"),
        ("Behauptung;Urheber;Bewertung;Datum;Link", "2. Mai 2024"),
        ("alegação;quem disse;veredito;data;url", "2 de maio de 2024"),
        ("İddia;İddia Sahibi;Sonuç;Tarih;BAĞLANTI", "2 Mayıs 2024"),
    ],
)
def test_columns_and_dates_in_another_language(tmp_path, header, date):
    path = tmp_path / "checks.csv"
    path.write_text(f"{header}\n{CLAIM};Ana Moreno;Half true;{date};{URL}\n".replace(";", "; "), encoding="utf-8")
    [check] = read_archive([path]).fact_checks
    assert (check.claim, check.claimant, check.rating, check.date, check.url) == WANTED


def test_a_speaker_in_two_parts_and_a_nested_ruling(tmp_path):
    speaker, path = {"first_name": "Ana", "last_name": "Moreno"}, tmp_path / "checks.json"
    record = {"statement": CLAIM, "speaker": speaker, "ruling": {"ruling": "Half true"}, "ruling_date": "2024-05-02"}
    path.write_text(json.dumps([record | {"url": URL}]))
    [check] = read_archive([path]).fact_checks
    assert (check.claim, check.claimant, check.rating, check.date, check.url) == WANTED
