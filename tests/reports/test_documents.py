import json

from lxml import html
from support.explained import TEXT, explained

from checkworthy import Result
from checkworthy.reports import Report, render_report

MARKUP = '<img src=x onerror="alert(1)"></p><script>alert(2)</script> &amp; {{ 7 * 7 }}'


def page(results, title="debate.txt", **options):
    return html.fromstring(render_report(Report(results, title, "default", 0.3, **options), "html").decode())


def texts(tree, path):
    return [" ".join(node.text_content().split()) for node in tree.xpath(path)]


def test_jsonl_is_one_line_for_each_result_whatever_it_holds():
    results = [explained(), Result(1, "a\nb\u2028c\x85d\x9b2J", 0.1, False)]
    lines = render_report(Report(results, "", "default", 0.3), "jsonl").decode().splitlines()
    assert [json.loads(line) for line in lines] == [result.to_dict() for result in results]


def test_the_report_loads_nothing_and_shows_markup_as_text():
    tree = page([Result(0, MARKUP, 0.9, True, MARKUP, columns={MARKUP: MARKUP}, file=MARKUP)], MARKUP)
    assert not tree.xpath("//script | //img | //link | //*[@src] | //*[@href][not(starts-with(@href, '#'))]")
    assert texts(tree, "//h1") == texts(tree, "//*[@class='claim']") == [MARKUP]
    assert "not whether it is false" in tree.text_content()


def test_the_report_shades_words_and_underlines_the_reduction():
    tree = page([explained()])
    assert texts(tree, "//*[@class='claim']") == [TEXT]
    assert texts(tree, "//*[@class='claim']/*[contains(@class, 'level3')]") == ["40"]
    assert " ".join(texts(tree, "//*[@class='claim']/*[contains(@class, 'kept')]")).split() == ["Café", "rose", "40"]
    assert "1:02:03" in tree.text_content()


def test_claims_are_ranked_and_their_context_keeps_its_own_speaker():
    tree = page([Result(0, "Low.", 0.4, True, "A"), Result(1, "High.", 0.9, True, "B"), Result(2, "No.", 0.1, False)])
    assert texts(tree, "//*[@class='claim']") == ["High.", "Low."]
    assert texts(tree, "//li[1]/*[@class='context']") == ["Before (A): Low.", "After (speaker unknown): No."]


def test_sentences_across_a_gap_or_from_another_file_are_not_context():
    results = [
        Result(5, "Five.", 0.9, True, "A", file="a.txt"),
        Result(0, "Zero.", 0.8, True, "A", file="a.txt"),
        Result(6, "Six.", 0.7, True, "A", file="b.txt"),
    ]
    tree = page(results)
    assert not tree.xpath("//*[@class='context']")
    assert texts(tree, "//mark | //*[@class='gap']") == [
        "Zero.",
        "Sentences left out",
        "Five.",
        "Sentences left out",
        "Six.",
    ]
    assert texts(tree, "//tr") == ["A a.txt 2", "A b.txt 1"]
