import pytest

from checkworthy.errors import InputError, ModelError
from checkworthy.text.posts.lexicon import Lexicon, append_categories
from checkworthy.text.posts.preprocess import preprocess

DIC = """%
01\tmoney (Money and prices)
\t2\thealth
3\tnegate
4\tposemo
%
rent*\t01
rental\t1\t4
rentier*\t3
vaccin*\t2
aşı*\t2
don't\t3
*virus\t2
kind of\t3
kind\t<of>3/4
:)\t4
tax 1 3

"""


@pytest.fixture
def lexicon(tmp_path):
    (tmp_path / "own.dic").write_text(DIC, encoding="utf-8")
    return Lexicon.from_dic(tmp_path / "own.dic")


@pytest.mark.parametrize(
    ("word", "names"),
    [
        ("Rents", ("money",)),
        ("rent", ("money",)),
        ("ren", ()),
        ("rental", ("money", "posemo")),
        ("rentiers", ("negate",)),
        ("VACCINE", ("health",)),
        ("AŞILAR", ("health",)),
        ("Don’t", ("negate",)),
        ("dont", ("negate",)),
        ("rotavirus", ("health",)),
        ("kind", ("posemo",)),
        ("tax", ("money", "negate")),
        ("", ()),
    ],
)
def test_lookup_is_the_same_after_storing(lexicon, word, names):
    assert lexicon.categories(word) == Lexicon.from_json(lexicon.to_json()).categories(word) == names


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_dictionary_saved_on_windows_reads_the_same(tmp_path, lexicon, encoding):
    (tmp_path / "windows.dic").write_bytes(DIC.replace("\n", "\r\n").encode(encoding))
    assert Lexicon.from_dic(tmp_path / "windows.dic").to_json() == lexicon.to_json()


def test_a_western_european_dictionary_keeps_its_accents(tmp_path):
    (tmp_path / "de.dic").write_bytes("%\n1\tGeld\n%\ngebühr*\t1\nwährung\t1\n".encode("cp1252"))
    assert Lexicon.from_dic(tmp_path / "de.dic").categories("Gebühren") == ("Geld",)


@pytest.mark.parametrize(
    ("content", "message"),
    [("word,money\nrent,X\n", "not a LIWC"), ("%\n1\tmoney\n%\nrent\t7\n", "line 4"), ("%\nmoney\n%\n", "line 2")],
)
def test_a_bad_dictionary_names_the_fault(tmp_path, content, message):
    (tmp_path / "bad.dic").write_text(content)
    with pytest.raises(InputError, match=message):
        Lexicon.from_dic(tmp_path / "bad.dic")


def test_missing_and_damaged_files_are_clear_errors(tmp_path):
    with pytest.raises(InputError, match="Cannot read"):
        Lexicon.from_dic(tmp_path / "absent.dic")
    with pytest.raises(ModelError, match="damaged"):
        Lexicon.from_json("[1]")


def test_appended_categories_point_at_the_word_that_brought_them(lexicon):
    text = "@ada Free VACCINES, low #rents:)"
    extended, origins = append_categories(*preprocess(text), lexicon)
    assert extended == "free vaccines low #rents :) health money posemo"
    assert origins[-20:] == [text.index("VACC")] * 7 + [text.index("rents")] * 6 + [text.index(":)")] * 7


def test_links_and_mentions_bring_no_categories(lexicon):
    text = "'Rents' @rentwatch https://example.org/vaccine"
    assert append_categories(text, range(len(text)), lexicon) == (f"{text} money", [*range(len(text)), *[1] * 6])


def test_the_open_lexicon_agrees_with_empath():
    empath = pytest.importorskip("empath")
    expected = {name for name, count in empath.Empath().analyze("hospital").items() if count}
    assert set(Lexicon.open_default().categories("Hospital")) == expected != set()
