"""The shipped adapters over their real bases."""

import pytest
from support.browser import chromium, expect, visit
from support.command import records, run
from support.labelled import write_table
from support.server import serve

from checkworthy import Detector

pytestmark = pytest.mark.system
TEXTS = ["Unemployment has fallen by 40 percent since 2019.", "Thank you all for coming."]
TWEETS = [
    "@bakan İZMİR: Aşı olan 500 kişi öldü. Bakanlık ölüm sayılarını gizliyor! https://t.co/abc",
    "Good morning, all. Stay safe and have a lovely day 😊",
]


@pytest.mark.parametrize("name", ["bert-reduced", "accurate"])
def test_an_adapter_scores_alike_in_both_runtimes_and_explains(name):
    detector = Detector.load(name, device="cpu")
    claim, greeting = detector.analyze(TEXTS, explain=True)
    assert (claim.flagged, greeting.flagged) == (True, False)
    assert claim.completeness_error < 0.05
    assert claim.reduced.score >= detector.threshold
    model = detector.model
    assert model.runtime is not model.torch
    assert model.in_torch().probabilities(TEXTS) == pytest.approx([claim.score, greeting.score], abs=1e-3)
    assert detector.probabilities([TEXTS[0].upper()]) == pytest.approx([claim.score], abs=0.1)


def test_the_command_scores_and_evaluates_a_file_of_tweets_unsplit(tmp_path):
    claims, harmful = (Detector.load(name, device="cpu") for name in ("tweets-claim", "tweets-harmful"))
    assert claims.model.runtime is harmful.model.runtime
    path = tmp_path / "tweets.tsv"
    write_table(path, ["tweet_id", "tweet_text", "class_label"], [(n, TWEETS[n % 2], 1 - n % 2) for n in range(10)])
    found = records("score", path, "--model", "tweets-claim", "--device", "cpu")
    assert [(record["text"], record["flagged"]) for record in found] == [(TWEETS[0], True), (TWEETS[1], False)] * 5
    assert '"accuracy": 1.0' in run("evaluate", path, "--model", "tweets-claim", "--format", "json").stdout


def test_tweets_are_explained_over_http_and_on_the_review_page():
    with serve(models="tweets-claim") as server, chromium() as browser, visit(browser, server.url) as page:
        reply = server.client.post("/v1/transcripts", json={"text": "\n".join(TWEETS), "explain": True})
        claim, greeting = reply.json()["results"]
        weights = {claim["text"][word["start"] : word["end"]]: word["weight"] for word in claim["attributions"]}
        assert list(weights) == TWEETS[0].split()
        assert weights["@bakan"] == 0 != weights["İZMİR:"]
        assert (claim["speaker"], greeting["flagged"]) == (None, False)

        page.get_by_label("Paste a transcript").fill("\n".join(TWEETS))
        page.get_by_role("button", name="Find claims").click()
        expect(page.locator("#transcript .flagged")).to_have_text(TWEETS[:1])
