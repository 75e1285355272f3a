import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support.fact_checks import ARCHIVE, EXAMPLES

from checkworthy import FactChecks, InputError, Result, read_transcript
from checkworthy.fact_checks import FactCheck, build_index, ranking, read_archive
from checkworthy.fact_checks.encoder import DEFAULT_ENCODER

DEBATE = [Result(said.index, said.text, 0.5, True, said.speaker) for said in read_transcript(EXAMPLES / "debate.txt")]


@pytest.fixture(scope="module")
def checks(example):
    return FactChecks.load(example)


@pytest.fixture
def index_of(example, tmp_path):
    def index_of(*fact_checks):
        build_index(fact_checks, tmp_path / "index", encoder=str(example.parent / "encoder"))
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


def test_the_search_by_meaning_reaches_every_block_of_a_large_index(index_of, monkeypatch):
    monkeypatch.setattr(ranking, "_ROWS_AT_ONCE", 70)
    words, choose = "we it he they that this have been would there their about".split(), random.Random(0).choices  # noqa: SIM905
    claims = [" ".join(choose(words, k=9)) for _ in range(300)]  # No word of these is searched for as a word.
    index = index_of(*(FactCheck(str(number), claim) for number, claim in enumerate(claims)))
    assert [found[0].claim for found in index.match(claims[::23])] == claims[::23]


def test_likeness_raises_the_priority_of_each_files_best_claims(checks):
    unlike, like = "Zebras gallop.", "Rents have risen 45 percent since 2019."
    ranked = [Result(index, unlike, 0.9, True, file="a", priority=0.6) for index in range(60)]
    ranked += [Result(60, like, 0.9, True, file=file, priority=0.5) for file in "ab"]
    first, *rest = checks.reprioritised(ranked)
    assert (first.file, first.score, rest) == ("b", 0.9, ranked[:-1])
    assert 0.6 < first.priority < 1
    assert checks.reprioritised([]) == []


def test_one_text_is_not_taken_for_a_list_of_letters(checks):
    with pytest.raises(InputError, match="list of texts"):
        checks.match("Rents rose.")


@pytest.mark.system
def test_the_real_encoder_agrees_with_transformers_and_matches_the_example_debate(tmp_path):
    from transformers import pipeline

    build_index(read_archive([ARCHIVE]).fact_checks, tmp_path / "index")
    index, texts = FactChecks.load(tmp_path / "index"), [said.text for said in DEBATE[5:15]]
    theirs = np.array([np.mean(states[0], axis=0) for states in pipeline("feature-extraction", DEFAULT_ENCODER)(texts)])
    assert ((index.encoder.embed(texts) * theirs).sum(axis=1) / np.linalg.norm(theirs, axis=1)).min() > 0.98
    found = [(result.text[:9], match.id) for result in index.attach(DEBATE, DEBATE) for match in result.fact_checks]
    assert found == [
        ("We have a", "102"),
        ("Rents hav", "101"),
        ("Violent c", "103"),
        ("The avera", "105"),
        ("Our gradu", "107"),
        ("The city'", "106"),
    ]
