from concurrent.futures import ThreadPoolExecutor

import pytest
from support.replies import CHAT, CLAIM, claims, lines, refusal, results

from checkworthy import Detector


@pytest.fixture(scope="module")
def detector():
    return Detector.load("default", threads=1)


def test_scores_come_back_in_the_order_sent_and_blanks_keep_their_place(client, detector):
    reply = client.post("/v1/score", json={"texts": [CLAIM, " ", CHAT]}).json()
    assert (reply["model"], reply["threshold"]) == ("default", detector.threshold)
    assert [(row["index"], row["text"], row["flagged"]) for row in reply["results"]] == [
        (0, CLAIM, True),
        (1, " ", False),
        (2, CHAT, False),
    ]
    assert set(reply["results"][0]) == {"index", "speaker", "start_time", "end_time", "text", "score", "flagged"}
    assert results(client.post("/v1/score", json={"texts": []})) == []


def test_a_score_is_that_of_python_in_any_company(client, detector):
    texts = [f"{CHAT} " * (number % 5) + claim for number, claim in enumerate(claims(200))] + [CHAT]
    expected = [result.score for result in detector.score(texts)]
    together = results(client.post("/v1/score", json={"texts": texts}))
    assert [row["score"] for row in together] == pytest.approx(expected, abs=1e-3)

    with ThreadPoolExecutor(16) as pool:
        alone = list(pool.map(lambda text: results(client.post("/v1/score", json={"texts": [text]}))[0], texts[-48:]))
    assert [row["text"] for row in alone] == texts[-48:]
    assert [row["score"] for row in alone] == pytest.approx(expected[-48:], abs=1e-3)


def test_a_threshold_or_a_recall_moves_the_flags(client, detector):
    assert results(client.post("/v1/score", json={"texts": [CHAT], "threshold": 0}))[0]["flagged"]
    reply = client.post("/v1/score", json={"texts": [CLAIM], "recall": 0.99}).json()
    assert reply["threshold"] == detector.threshold_for(recall=0.99) != detector.threshold
    refusal(client.post("/v1/score", json={"texts": [CLAIM], "recall": 0.9, "threshold": 0.5}), 422, "invalid")


@pytest.mark.parametrize("model", ["default", "bilstm"])
@pytest.mark.parametrize(
    ("route", "fields"),
    [("attribute", {"attributions"}), ("reduce", {"reduced"}), ("explain", {"attributions", "reduced"})],
)
def test_each_route_explains_in_the_callers_own_words(client, model, route, fields):
    text = f"📈 {CLAIM}"
    row, blank = results(client.post(f"/v1/{route}", json={"texts": [text, ""], "model": model}))
    assert row.keys() & {"attributions", "reduced"} == fields
    assert not blank["flagged"]
    assert row["score"] == pytest.approx(
        results(client.post("/v1/score", json={"texts": [text], "model": model}))[0]["score"], abs=1e-3
    )
    if "attributions" in fields:
        assert "Rents" in [word["text"] for word in row["attributions"]]
        assert all(text[word["start"] : word["end"]] == word["text"] for word in row["attributions"])
    if "reduced" in fields:
        assert " ".join(text[start:end] for start, end in row["reduced"]["spans"]) == row["reduced"]["text"]


def test_a_reducer_chooses_the_words_for_another_model(client, detector):
    texts = [CLAIM, *claims(2)]
    rows = results(client.post("/v1/reduce", json={"texts": texts, "reducer": "bilstm"}))
    expected = detector.explain(texts, attribute=False, reducer=Detector.load("bilstm", threads=1))
    assert [row["reduced"]["text"] for row in rows] == [result.reduced.text for result in expected]
    assert [row["reduced"]["score"] for row in rows] == pytest.approx([r.reduced.score for r in expected], abs=1e-3)


def test_a_stream_has_the_same_results(client):
    body = {"texts": claims(300)}
    streamed = lines(client.post("/v1/score", json=body, headers={"accept": "application/x-ndjson"}))
    whole = results(client.post("/v1/score", json=body))
    assert streamed == [row | {"score": pytest.approx(row["score"], abs=1e-3)} for row in whole]


def test_models_lists_what_is_enabled(client, detector):
    reply = client.get("/v1/models").json()
    assert reply["default"] == "default"
    assert [model["name"] for model in reply["models"]] == ["default", "bilstm"]
    first = reply["models"][0]
    assert (first["threshold"], first["languages"], first["version"]) == (
        detector.threshold,
        ["en"],
        detector.info.version,
    )


def test_another_language_is_refused_unless_asked_for(client):
    body = {"texts": ["Правителството похарчи 40 процента повече за пътища през миналата година."] * 5}
    refusal(client.post("/v1/score", json=body), 422, "language")
    assert len(results(client.post("/v1/score", json=body | {"any_language": True}))) == 5


def test_an_object_gets_its_id_and_speaker_back_and_can_be_exported(client):
    texts = [{"id": "post-7", "speaker": "Wen", "text": CLAIM}, CHAT, {"id": 0, "text": CHAT}]
    reply = client.post("/v1/score", json={"texts": texts}).json()
    assert [(row.get("id"), row["speaker"]) for row in reply["results"]] == [("post-7", "Wen"), (None, None), (0, None)]
    assert reply["results"][0]["score"] == results(client.post("/v1/score", json={"texts": [CLAIM]}))[0]["score"]
    assert "post-7" in client.post("/v1/export", json=reply | {"format": "csv"}).text
    misspelt = client.post("/v1/score", json={"texts": [{"text": CLAIM, "speeker": "Wen"}]})
    assert "speeker" in refusal(misspelt, 422, "invalid")
    textless = client.post("/v1/score", json={"texts": [CHAT, {"id": 1}]})
    assert refusal(textless, 422, "invalid") == "texts.1.text: Field required"


def test_an_explanation_can_come_with_its_shading(client):
    reply = client.post("/v1/explain", json={"texts": [CLAIM], "shading": True}).json()
    assert len(reply["shading"][0]["levels"]) == len(reply["results"][0]["attributions"])
    assert client.post("/v1/export", json=reply | {"format": "jsonl"}).is_success
