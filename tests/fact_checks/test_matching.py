import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support.fact_checks import EXAMPLES

from checkworthy import FactChecks, InputError, Result, read_transcript
from checkworthy.artifacts import hub
from checkworthy.fact_checks import FactCheck, build_index, matching
from checkworthy.fact_checks.encoder import DEFAULT_ENCODER, StoredEncoder
from checkworthy.same_claim import search
from checkworthy.same_claim.judge import ENGLISH_BASE, MULTILINGUAL_BASE

DEBATE = [Result(said.index, said.text, 0.5, True, said.speaker) for said in read_transcript(EXAMPLES / "debate.txt")]


@pytest.fixture(scope="module")
def checks(example):
    return FactChecks.load(example)


@pytest.fixture
def index_of(tmp_path):
    def index_of(*fact_checks):
        build_index(fact_checks, tmp_path / "index")
        return FactChecks.load(tmp_path / "index")

    return index_of


def test_a_match_has_the_earlier_claim_and_says_how_it_differs(checks):
    (found,) = checks.match(["We have added 12,000 jobs in four years."])
    best = found[0]
    assert (best.id, best.claimant, best.rating, best.date) == ("102", "Ana Moreno", "Half true", "2025-06-02")
    assert best.differences == ["The figures differ: 12,000 here, 15,000 in the earlier claim."]
    assert [match.likely for match in found] == [True, False, False, False, False]
    assert [match.similarity for match in found] == sorted((match.similarity for match in found), reverse=True)


def test_only_likely_matches_are_attached_unless_all_are_asked_for(checks):
    texts = ["Rents have risen 40 percent since 2019.", "We hired 140 police officers.", " ", "?!", "word " * 20_000]
    results = [Result(index, text, 0.5, True) for index, text in enumerate(texts)]
    assert [[match.id for match in result.fact_checks] for result in checks.attach(results)] == [
        ["101"],
        [],
        [],
        [],
        [],
    ]
    assert [len(result.fact_checks) for result in checks.attach(results, likely_only=False)] == [5, 5, 0, 5, 5]


def test_a_match_is_the_same_in_any_batch_and_thread(checks):
    together = checks.attach(DEBATE, DEBATE, likely_only=False)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda one: checks.attach([one], DEBATE, likely_only=False)[0], DEBATE)) == together


def test_the_speaker_title_article_and_context_each_tell_like_claims_apart(index_of):
    claim = "It has doubled."
    index = index_of(
        FactCheck("plain", claim),
        FactCheck("speaker", claim, claimant="Lena Wen"),
        FactCheck("title", claim, title="It has doubled: the ferry fare"),
        FactCheck("article", claim, article="Tuition at the college went up under the mayor."),
    )

    def best(text, speaker=None, before=None, **columns):
        said = Result(1, text, 0.5, True, speaker)
        transcript = [Result(0, before, 0.5, True, columns=columns), said] if before else []
        return index.attach([said], transcript, likely_only=False)[0].fact_checks[0].id

    assert best(claim) == "plain"
    assert best(claim, "SEN. WEN, D-OH") == "speaker"
    assert best("The ferry fare has doubled.") == "title"
    assert best("College tuition has doubled.") == "article"
    assert best(claim, before="Look at the ferry fare.") == "title"
    assert best(claim, before="Look at the ferry fare.", tweet_id="7") == "plain"


def test_words_a_few_sentences_back_and_a_claimant_who_is_often_checked_tell_like_claims_apart(index_of):
    index = index_of(
        FactCheck("tolls", "The river bridge toll has doubled.", claimant="Lena Wen"),
        FactCheck("ferry", "The island ferry fare has doubled.", claimant="Lena Wen"),
        FactCheck("seldom", "The zoo has closed.", claimant="Tom Ruiz"),
        FactCheck("often", "The zoo has closed.", claimant="Lena Wen"),
    )
    for subject, wanted in (("island ferry fare", "ferry"), ("river bridge toll", "tolls")):
        texts = [f"Take the {subject}.", "I mean it.", "I really do.", "It has doubled."]
        said = [Result(place, text, 0.5, True) for place, text in enumerate(texts)]
        assert index.attach(said[-1:], said, likely_only=False)[0].fact_checks[0].id == wanted
    assert [match.id for match in index.match(["The zoo has closed."])[0][:2]] == ["often", "seldom"]


def test_the_search_by_meaning_reaches_every_block_of_a_large_index(index_of, monkeypatch):
    monkeypatch.setattr(search, "_ROWS_AT_ONCE", 70)
    words, choose = "we it he they that this have been would there their about".split(), random.Random(0).choices  # noqa: SIM905
    claims = [" ".join(choose(words, k=9)) for _ in range(300)]  # No word of these is searched for as a word.
    index = index_of(*(FactCheck(str(number), claim) for number, claim in enumerate(claims)))
    assert [found[0].claim for found in index.match(claims[::23])] == claims[::23]


def test_a_claim_in_other_words_is_likely_and_one_on_its_subject_is_at_most_worth_a_look(index_of):
    index = index_of(
        FactCheck("wind", "Says the noise from wind turbines causes cancer."),
        FactCheck("drugs", "Says drug companies made $110 billion in profits last year."),
        FactCheck("rents", "Rents in Eastfield have risen 40 percent since 2019."),
    )
    texts = [
        "Windmills cause cancer.",
        "We will cap drug costs at $1,000 a year.",
        "Wages in Eastfield have risen since 2019.",
        "Our troops have left Syria.",
    ]
    wind, drugs, wages, troops = index.attach([Result(place, text, 0.9, True) for place, text in enumerate(texts)])
    assert [match.id for match in wind.fact_checks] == ["wind"]
    assert drugs.fact_checks == wages.fact_checks == troops.fact_checks == troops.closest_fact_checks == []
    assert [(match.id, match.likely) for match in wages.closest_fact_checks] == [("rents", False)]


def test_the_same_words_about_another_town_are_no_likely_match_even_from_the_claimant(index_of):
    index = index_of(FactCheck("rents", "Rents in Eastfield have risen 40 percent since 2019.", claimant="Lena Wen"))
    (found,) = index.attach([Result(0, "Rents in Westport have risen 40 percent since 2019.", 0.9, True, "Lena Wen")])
    assert (found.fact_checks, [match.id for match in found.closest_fact_checks]) == ([], ["rents"])


def test_a_vague_sentence_is_no_likely_match_even_for_its_own_speakers_claim(index_of):
    index = index_of(FactCheck("taxes", "Says Ana Moreno wants to raise taxes on renters.", claimant="Lena Wen"))
    (found,) = index.attach([Result(0, "She talks about taxes.", 0.9, True, "Lena Wen")])
    assert found.fact_checks == []


def test_later_fact_checks_are_left_out_and_hide_no_earlier_one(index_of):
    claim = "Rents have risen 40 percent."
    later = [FactCheck(f"later {number}", claim, date="2024-05-02") for number in range(120)]
    index = index_of(
        *later, FactCheck("old", "Rents are up 40%.", date="2024-05-01"), FactCheck("undated", "Rents rose.")
    )
    assert [match.id for match in index.checked_before("2024-05-02").match([claim])[0]] == ["old", "undated"]
    assert index.match([claim])[0][0].id.startswith("later")
    assert index_of(*later).checked_before("2020-01-01").match([claim]) == [[]]
    with pytest.raises(InputError, match="year-month-day"):
        index.checked_before("05/02/2024")


@pytest.mark.system
def test_a_claim_finds_its_fact_check_across_languages(checks, index_of, example, monkeypatch):
    hub.base_folder(*MULTILINGUAL_BASE)
    rents = Result(0, "Los alquileres en Eastfield han subido un 45 % desde 2019.", 0.9, True, language="es")
    (match,) = checks.attach([rents])[0].fact_checks
    assert (match.id, match.differences[0][:18]) == ("101", "The figures differ")
    spanish = index_of(
        FactCheck("paro", "España tiene la tasa de paro juvenil más alta de toda la Unión Europea."),
        FactCheck("luz", "El precio de la luz se ha duplicado en el último año para las familias."),
    )
    english = Result(0, "Spain has the highest youth unemployment in the European Union.", 0.9, True)
    german = Result(1, "Der Strompreis hat sich im letzten Jahr verdoppelt.", 0.9, True, language="de")
    assert [[m.id for m in one.fact_checks] for one in spanish.attach([english, german])] == [["paro"], ["luz"]]
    monkeypatch.setattr(matching, "_EMBEDDED_ON_THE_SPOT", 5)
    with pytest.raises(InputError, match="--multilingual"):
        FactChecks.load(example).attach([rents])


def test_one_text_is_not_taken_for_a_list_of_letters(checks):
    with pytest.raises(InputError, match="list of texts"):
        checks.match("Rents rose.")


@pytest.mark.system
def test_an_encoder_as_it_is_stored_agrees_with_transformers():
    from transformers import pipeline

    texts = [said.text for said in DEBATE[5:15]]
    theirs = np.array([np.mean(states[0], axis=0) for states in pipeline("feature-extraction", DEFAULT_ENCODER)(texts)])
    encoder = StoredEncoder.fetch(str(hub.base_folder(*ENGLISH_BASE))).opened()
    assert ((encoder.embed(texts, 1) * theirs).sum(axis=1) / np.linalg.norm(theirs, axis=1)).min() > 0.98


def test_the_example_debate_finds_its_fact_checks(checks):
    found = [(result.text[:9], match.id) for result in checks.attach(DEBATE, DEBATE) for match in result.fact_checks]
    assert found == [
        ("We have a", "102"),
        ("Rents hav", "101"),
        ("One in fi", "108"),
        ("My oppone", "104"),
        ("Violent c", "103"),
        ("The avera", "105"),
        ("Our gradu", "107"),
        ("The city'", "106"),
    ]
