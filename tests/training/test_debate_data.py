"""Swapped names and distillation, on invented data laid out as the real sets are."""

import lzma
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest
from support.labelled import sentences, small_recipe, write_table

from checkworthy.artifacts.registry import SHIPPED
from checkworthy.finetune.rows import Rows, sameness_key
from checkworthy.finetune.trainer import Trainer
from checkworthy.results import KINDS, Assessment
from training import name_debiasing, name_shift, starting, workspace
from training.data import claimbuster, desk_labels, lessons, names, sources, speech


@pytest.mark.parametrize(
    ("text", "swapped"),
    [
        ("Democrats and Republicans voted.", "Republicans and Democrats voted."),
        ("A Republican Congress, and a Republican who led it.", "A Democratic Congress, and a Democrat who led it."),
        ("The Democratic Party is democratic.", "The Republican Party is democratic."),
        ("George W. Bush beat Gore, and Bush's bush grew.", "Joe Biden beat Gore, and Biden's bush grew."),
    ],
)
def test_names_are_swapped_in_the_form_they_stand_in(text, swapped):
    assert names.swap_people(names.swap_parties(text), {"Bush": "Joe Biden"}) == swapped


def test_only_rows_with_a_name_are_copied_and_they_keep_their_label():
    rows = Rows.of(["Obamacare passed.", "Obama told Obama's aide."], [0, 1])
    copies = names.swapped_copies(rows, np.random.default_rng(0))
    [(first, _, second, _)] = map(str.split, copies.texts)
    assert second == f"{first}'s" != "Obama's"
    assert copies.labels.tolist() == [1]


def test_a_bias_shows_with_its_direction_whichever_name_a_sentence_has():
    def assess(texts):
        return [Assessment(0.01 if "Thank" in text else 0.6 + 0.1 * ("Biden" in text)) for text in texts]

    texts = ["Trump cut it.", "Joe Biden cut it.", "Thank you, Mr. Trump.", "Trump met Biden."]
    found = name_shift.shifts(SimpleNamespace(assess=assess, threshold=0.3), texts)
    assert found["Trump to Biden"] == pytest.approx(
        {"Sentences": 2, "Mean shift": 0.1, "Mean size of a shift": 0.1, "Mean shift in priority": 0.1}
    )


def test_debiasing_takes_away_what_a_name_adds_and_leaves_the_rest():
    plain, trainer, recipe = sentences(200), Trainer("cpu"), small_recipe("textcnn", None)
    rows = Rows.of(
        [f"{name} said: {text}" for name in ("Trump", "Biden") for text in plain.texts],
        np.concatenate([np.maximum(plain.labels, 0.8), plain.labels]),
    )

    def bias_and_signal(model):
        trump, biden = np.reshape(model.probabilities(rows.texts), (2, -1))
        return (trump - biden).mean(), biden[plain.labels == 1].mean() - biden[plain.labels == 0].mean()

    model = trainer.train(recipe, rows + plain)
    before, _ = bias_and_signal(model)
    options = name_debiasing.Options(learning_rate=recipe.fit.learning_rate, sentences=400)
    after, signal = bias_and_signal(name_debiasing.train(model, recipe, rows + plain, options, trainer))
    assert before > 0.2
    assert abs(after) < before / 4
    assert signal > 0.3


@pytest.fixture
def invented(tmp_path, monkeypatch):
    """The data folder and the label files, with each group of texts by name."""
    texts = iter(f"{text} That is what I have come to say." for text in sentences(40).texts)
    groups = ("labelled", "hard", "primary", "held_out", "reported", "timed", "address", "written", "written_apart")
    groups += ("speech", "speech_apart", "french")
    said = SimpleNamespace(**{group: list(islice(texts, 3)) for group in groups})
    tables = {
        "claimbuster/crowdsourced.csv": (
            ["Text", "Verdict", "File_id"],
            [
                *((text, 1, "other") for text in said.labelled),
                *((t, 1, claimbuster.HARD_DEBATES[0]) for t in said.hard),
            ],
        ),
        "claimbuster/groundtruth.csv": (["Text", "Verdict", "File_id"], []),
        "checkthat2024/CT24_checkworthy_english_dev-test.tsv": (["Text", "class_label"], [(said.reported[0], "No")]),
        "checkthat2019/CT19-T1-Test.csv": (["text", "label", "file_name"], [(t, 0, "a") for t in said.reported[1:]]),
        "transcripts/debates_2020.csv": (
            ["text", "time"],
            [
                *((text, "Jan 14, 2020") for text in said.held_out),
                *((text, "June 26, 2019") for text in (*said.primary, *said.hard, *map(str.upper, said.reported))),
                *((text, "Sep 12, 2019, 8 p.m.") for text in said.timed),
            ],
        ),
    }
    for name, (header, records) in tables.items():
        write_table(tmp_path / name, header, records)
    (tmp_path / "records/governors").mkdir(parents=True)
    (tmp_path / "records/governors/a.tsv").write_text("\n".join(["sentences", *said.address]))
    label = {"rating": "80", "kind": "record", "needs_context": "y"}
    labels = {
        "spoken": [
            label | {"source": sources.CLAIMBUSTER, "position": "1", "split": "train"},
            label | {"source": sources.PRIMARIES, "position": "3", "split": "train"},
            label | {"source": sources.PRIMARIES, "position": "0", "split": "held-out"},
        ],
        "written": [
            *(label | {"claim": "0", "text": text, "split": "train"} for text in said.written),
            *(label | {"claim": "1", "text": text, "split": "held-out"} for text in said.written_apart),
        ],
        "languages/written": [
            label | {"claim": "1", "text": text, "split": "train", "language": "fr"} for text in said.french
        ],
    }
    documents = {"a": [*said.speech, *said.reported, *said.written_apart], "apart 1": said.speech_apart}
    (tmp_path / "speech").mkdir()
    with lzma.open(tmp_path / "speech/en-a.tsv.xz", "wt") as file:
        file.write("document\ttext\n" + "".join(f"{name}\t{t}\n" for name, texts in documents.items() for t in texts))
    monkeypatch.setattr(speech, "is_held_out", lambda _, document: document.startswith("apart"))
    monkeypatch.setattr(speech, "read", speech.read.__wrapped__)
    for module in (claimbuster, sources, speech):
        monkeypatch.setattr(module, "DATA", tmp_path)
    monkeypatch.setattr(workspace, "RUNS", tmp_path / "runs")
    monkeypatch.setattr(claimbuster, "table", claimbuster.table.__wrapped__)
    monkeypatch.setattr(desk_labels, "read", lambda name: labels.get(name, []))
    return said


def test_a_sentence_with_labels_of_both_sorts_has_one_row_and_the_others_leave_gaps(invented):
    rows = desk_labels.joined(claimbuster.labelled_rows())
    assert rows.texts == [*invented.labelled, invented.primary[0], *invented.written, *invented.french]
    desk = [0.8, 1, *(kind == "record" for kind in KINDS)]
    expected = [[1, 1, *[np.nan] * 9], [1, 1, *desk], [np.nan, np.nan, *desk], [0, np.nan, *desk]]
    np.testing.assert_allclose(rows.targets[[0, 1, 3, 4]], expected)


def taught(*plan, **options):
    return lessons.rows(lessons.Options(lessons=plan, **options), lambda name: SHIPPED / name, Trainer("cpu"))


def test_a_student_learns_the_teachers_outputs_and_sees_nothing_that_is_held_out(invented, default_detector):
    sets = ("claimbuster", "records", "speech/en", "labels/written", "labels/languages/written")
    rows = taught(*({"texts": name, "teachers": {"default": 1}, "label_weight": 0} for name in sets), left_out="fr")
    spoken = {*invented.labelled, *invented.primary, *invented.address, *invented.speech}
    assert set(rows.texts) == {*spoken, *invented.written}
    assert rows.targets == pytest.approx(1 / (1 + np.exp(-default_detector.model.raw_outputs(rows.texts))), abs=1e-4)


def test_a_known_label_is_mixed_with_the_teachers_answer_and_an_unknown_one_leaves_it(invented):
    lesson = {"texts": "labels/written", "teachers": {"default": 1}}
    answers, mixed = (taught(lesson | {"label_weight": weight}).targets for weight in (0, 0.5))
    assert mixed[:, 2] == pytest.approx((answers[:, 2] + 0.8) / 2, abs=1e-6)
    assert mixed[:, 1] == pytest.approx(answers[:, 1])


def test_a_further_label_file_reaches_only_the_recipes_that_name_it(invented, monkeypatch):
    read, label = desk_labels.read, {"split": "train", "rating": "90", "kind": "record", "needs_context": "n"}
    further = [label | {"text": invented.speech[0]}]
    monkeypatch.setattr(desk_labels, "read", lambda name: further if name == "further" else read(name))
    ratings = []
    for more in ([], [{"texts": "labels/further"}]):
        rows = taught({"texts": "speech/en"}, *more)
        ratings.append(rows.targets[rows.texts.index(invented.speech[0]), 2])
    np.testing.assert_allclose(ratings, [np.nan, 0.9])


def test_a_lessons_claims_can_be_read_more_often_than_the_rest(invented):
    sets = ("claimbuster", "labels/written")
    once, more = (taught(*({"texts": name, "claim_times": times} for name in sets)) for times in (0, 2))
    assert 0 < once.labels.sum() < len(once)
    assert more.labels.sum() == 3 * once.labels.sum()
    assert len(more) - more.labels.sum() == len(once) - once.labels.sum()


def test_a_student_starts_from_the_layers_that_are_named(default_detector):
    recipe = small_recipe("encoder", "unused")
    model = starting.model(starting.Start(model="default", layers=(0, 2)), SHIPPED / "default", recipe, Trainer("cpu"))
    kept, given = (one.torch.network.encoder.encoder.layer for one in (model, default_detector.model))
    assert len(kept) == 2
    assert kept[1].output.dense.weight.equal(given[2].output.dense.weight)


def test_a_name_from_abroad_is_swapped_for_one_of_its_country_and_kind():
    random, people = np.random.default_rng(0), list(names.FIRST_NAMES)
    swapped = {names.swapped("Podemos decir que el PSOE mintió", people, random) for _ in range(20)}
    assert len(swapped) > 5
    assert swapped <= {f"Podemos decir que el {party} mintió" for party in names.abroad()["es", "party"]}


def test_the_committed_labels_hold_no_sentence_on_both_sides():
    spoken, written = desk_labels.read("spoken"), desk_labels.read("written")
    assert len({(label["source"], label["position"]) for label in spoken}) == len(spoken) >= 6000
    assert len({sameness_key(label["text"]) for label in written}) == len(written) >= 1500
    assert {label["kind"] for label in spoken + written} == set(KINDS)
