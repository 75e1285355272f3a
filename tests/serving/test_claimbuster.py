from urllib.parse import quote

import pytest
from support.replies import CHAT, CLAIM, refusal, results

TEXT, SENTENCES = "/api/v2/score/text", "/api/v2/score/text/sentences"


@pytest.mark.parametrize(
    "text", [CLAIM, "Is it 50/50? No, 40% + 3%20 #facts", "sentences/and more", "Two\nlines / café ", "a//b/../c/"]
)
def test_encoded_text_survives(client, text):
    score = results(client.post("/v1/score", json={"texts": [text]}))[0]["score"]
    assert client.get(f"{TEXT}/{quote(text, safe='')}").json() == {
        "version": "2",
        "claim": text,
        "results": [{"text": text, "index": 0, "score": pytest.approx(score, abs=1e-3)}],
    }


def test_a_plus_is_a_space_as_on_claimbusters_own_server(client):
    rows = results(client.get(f"{SENTENCES}/Thank+you.+Is+it+so?+Rents+rose+40%2B+percent."))
    assert [row["text"] for row in rows] == [CHAT, "Is it so?", "Rents rose 40+ percent."]
    assert client.get(f"{TEXT}/2%2B2+is+4").json()["claim"] == "2+2 is 4"


def test_text_pasted_in_unencoded_keeps_what_follows_a_question_mark(client):
    rows = results(client.get(f"{SENTENCES}/Is it 50/50? {CLAIM}"))
    assert [row["text"] for row in rows] == ["Is it 50/50?", CLAIM]
    assert results(client.get(f"{TEXT}/{CLAIM}?_=1700000000"))[0]["text"] == CLAIM


@pytest.mark.parametrize("slash", ["", "/"])
def test_post_with_or_without_the_last_slash(client, slash):
    body = {"input_text": f"{CHAT} {CLAIM}"}
    assert [row["text"] for row in results(client.post(TEXT + slash, json=body))] == [body["input_text"]]
    reply = client.post(SENTENCES + slash, json=body).json()
    assert reply["sentences"] == body["input_text"]
    assert [(row["index"], row["text"]) for row in reply["results"]] == [(0, CHAT), (1, CLAIM)]
    assert reply["results"][0]["score"] < reply["results"][1]["score"]


def test_bad_input_is_refused(client):
    assert "input_text" in refusal(client.post(TEXT, json={"text": CLAIM}), 422, "invalid")
    refusal(client.get(f"{TEXT}/caf%E9"), 400, "malformed")
