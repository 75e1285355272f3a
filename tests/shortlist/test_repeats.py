import itertools

import pytest

from checkworthy.results import Result
from checkworthy.same_claim import Judge
from checkworthy.shortlist.repeats import fold, most_repeated


def said(text, index=0, speaker="MORENO", file=None):
    return Result(index, text, 0.9, True, speaker, float(index), file=file)


def folded(*results, **options):
    return [(entry.index, [again.index for again in entry.repeats]) for entry in fold(results, **options)]


SAME = [
    ("Rents have risen 40 percent since 2019.", "Since 2019, rents are up forty percent."),
    ("The harbor cost $1.5 million.", "And look, the harbor cost 1,500,000 dollars."),
    ("One in five children here lives in poverty.", "20% of kids live in poverty."),
    ("Acme pays no federal tax.", "Acme paid zero in federal taxes."),
    ("Acme doesn't pay a penny in federal taxes.", "ACME PAYS NOTHING IN FEDERAL TAXES."),
    ("We have 87,000 uninsured residents, and 3,000 of them are veterans.", "There are 87,000 uninsured residents."),
    ("The sewer bond cost taxpayers $85 million.", "You know, I think that sewer bond cost the taxpayers $85m."),
    ("Rents have doubled.", "Rents have doubled."),
    (
        "That harbor contract has cost the taxpayers of this city $85 million.",
        "That harbor contract has already cost the taxpayers here millions, believe me.",
    ),
]
DIFFERENT = [
    ("Rents have risen 40 percent since 2019.", "Rents have risen 4 percent since 2019."),
    ("Rents have risen 40 percent since 2019.", "Rents have risen 40 percent since 2009."),
    ("Rents have risen 40 percent since 2019.", "Rents have fallen 40 percent since 2019."),
    ("Rents have risen 40 percent since 2019.", "Rents have not risen 40 percent since 2019."),
    ("Rents have risen 40 percent since 2019.", "It is false that rents have risen 40 percent since 2019."),
    ("Rents have risen 40 percent since 2019.", "Wages have risen 40 percent since 2019."),
    ("Rents have risen 40 percent since 2019.", "Rents will rise 40 percent."),
    ("The tax rate went up 4 percent last year.", "The tax rate went up 4 percentage points last year."),
    ("The harbor cost taxpayers $410 million.", "The harbor cost taxpayers $410 billion."),
    ("The harbor cost the city millions of dollars.", "The harbor cost the city billions of dollars."),
    ("Car thefts in the city have doubled.", "Car thefts in the city have tripled."),
    ("The mayor served one term on the council.", "The mayor served two terms on the council."),
    ("Unemployment went from 9 percent to 4 percent.", "Unemployment went from 4 percent to 9 percent."),
    ("Violent crime is down 18 percent this year.", "Property crime is down 18 percent this year."),
    ("Unemployment in Ohio is 14 percent.", "In Texas, unemployment is 14 percent."),
    ("Wen voted for the housing bond twice.", "Wen voted against the housing bond twice."),
    ("Wen voted for the housing bond.", "Wen never voted for the housing bond."),
    ("Wen voted for the housing bond.", "I voted for the housing bond."),
    ("He voted for the housing bond.", "She voted for the housing bond."),
    ("Acme pays federal income tax.", "Acme pays no federal income tax."),
    ("More than 300 teachers left our schools.", "Fewer than 300 teachers left our schools."),
    ("The city has the highest taxes in the state.", "The city has the lowest taxes in the state."),
    ("Some 87,000 residents are insured.", "Some 87,000 residents are uninsured."),
    ("Nurses earn more than teachers in this city.", "Teachers earn more than nurses in this city."),
    ("The tenants owe more than these landlords.", "These landlords owe more than the tenants."),
    ("Wages rose and prices fell last year.", "Wages fell and prices rose last year."),
    ("Ninety people die on these roads every day.", "Ninety people die on these roads every year."),
    ("The bond paid for 3,400 homes.", "The bond was a gift to two developers."),
    ("The big banks fought us.", "I fought the big banks."),
    ("Thirty years ago I backed a ban on billboards.", "That was 30 years ago."),
    ("That is what Lena Wen said.", "That was Lena Wen."),
    ("A vial of insulin costs $40.", "A vial of insulin costs £40."),
    ("The city imports most of its water.", "The city exports most of its water."),
    ("The county has hired 300 deputies.", "The county is going to hire 300 deputies."),
    ("The union paid the party $2 million.", "So the party paid to the union $2 million."),
    ("We created 12,000 jobs.", "We lost 12,000 jobs."),
]


@pytest.mark.parametrize(("entry", "again"), SAME)
def test_a_claim_in_other_words_is_folded(entry, again):
    assert folded(said(entry, 0), said(again, 1, "WEN", "monday.vtt")) == [(0, [1])]


@pytest.mark.parametrize("pair", DIFFERENT)
def test_the_same_subject_is_not_the_same_claim(pair):
    for first, second in (pair, pair[::-1]):
        assert folded(said(first, 0), said(second, 1)) == [(0, []), (1, [])]


def test_a_sentence_with_a_further_figure_is_a_repeat_only_if_it_misses_the_cut():
    short, full = "Rents have risen 40 percent.", "Rents have risen 40 percent, and 900 families were evicted."
    ranked = [said("The zoo closed.", 0), said(short, 1), said(full, 2)]
    assert folded(*ranked) == [(0, []), (1, []), (2, [])]
    assert folded(*ranked, top=2) == [(0, []), (1, [2])]
    assert folded(*ranked, top=1, order=most_repeated) == [(1, [2])]


@pytest.mark.parametrize(
    "text", ["I voted against the housing bond.", "We balanced the city budget four years running."]
)
def test_a_speakers_own_record_is_not_anothers(text):
    assert folded(said(text, 0), said(text, 1, "WEN"), said(text, 2, "Moreno", "monday.vtt")) == [(0, [2]), (1, [])]


def test_our_state_in_two_governors_mouths_and_i_in_unknown_ones_are_not_folded():
    ours, mine = "Our state has added 12,000 factory jobs.", "I voted for the housing bond."
    assert folded(said(ours, 0, file="a"), said(ours, 1, "WEN", "b"), said(ours, 2, file="c")) == [(0, [2]), (1, [])]
    assert folded(said(mine, 0, None), said(mine, 1, None)) == [(0, []), (1, [])]


def test_a_claim_among_others_is_a_repeat_only_if_it_misses_the_cut():
    texts = [
        "Some 87,000 residents are uninsured, while the hospitals made $90 million in profit.",
        "We have 87,000 uninsured residents and 500 families going bankrupt.",
    ]
    assert folded(said(texts[0], 0), said(texts[1], 1), top=1) == [(0, [1])]
    assert folded(said(texts[0], 0), said(texts[1], 1)) == [(0, []), (1, [])]


def test_a_statistic_gathers_under_its_first_entry_whatever_else_is_listed_with_it():
    texts = [
        "We have 87,000 uninsured residents in this city.",
        "The hospitals made record profits and their chiefs got bonuses.",
        "The hospitals made record profits, and their chiefs got bonuses, while 87,000 residents are uninsured.",
    ]
    assert folded(*(said(text, index) for index, text in enumerate(texts)), top=2) == [(0, [2]), (1, [])]


def test_two_lists_share_their_statistic_though_another_item_has_changed():
    first = "We have 87,000 uninsured residents, 500 families going bankrupt and 30 clinics closing."
    second = "There are 87,000 uninsured residents here, and 650 families going bankrupt."
    assert folded(said(first, 0), said(second, 1), top=1) == [(0, [1])]
    assert folded(said(first, 0), said(second, 1)) == [(0, []), (1, [])]


@pytest.mark.xfail(strict=True, reason="The judge doubts a repeat that drops one name and adds a word.")
def test_a_looser_form_of_a_claim_is_folded():
    entry = said("Giant companies like Acme and Zenith paid nothing in taxes.", 0)
    assert folded(entry, said("Acme and other companies pay zero in city taxes.", 1, "WEN", "monday.vtt")) == [(0, [1])]


def test_an_exception_in_progress_stops_the_work():
    def stop(stage, done, total):
        if done:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        fold([said("Rents rose. " * 300, index) for index in range(300)], top=1, progress=stop)


def test_he_on_another_day_may_be_somebody_else():
    text = "He voted against the housing bond."
    assert folded(said(text, 0), said(text, 1), said(text, 2, file="monday.vtt")) == [(0, [1]), (2, [])]


def test_repeats_form_no_chain():
    texts = [
        "The old harbor bridge contract went to donors.",
        "The old harbor bridge contract went to donors, secretly, overnight.",
        "The harbor bridge contract went secretly, overnight.",
    ]
    assert folded(said(texts[0], 0), said(texts[1], 1)) == [(0, [1])]
    assert folded(said(texts[1], 1), said(texts[2], 2)) == [(1, [2])]
    assert folded(*(said(text, index) for index, text in enumerate(texts))) == [(0, [1]), (2, [])]


def test_a_repeat_keeps_its_place_speaker_and_words():
    (entry,) = fold([said(SAME[0][0], 7, file="b.vtt"), said(SAME[0][1], 48, "WEN", "a.vtt")])
    assert [again.to_dict() for again in entry.repeats] == [
        {"file": "a.vtt", "index": 48, "speaker": "WEN", "start_time": 48.0, "text": SAME[0][1]}
    ]


def test_the_cut_and_a_filter_lose_no_repeat():
    ranked = [said(SAME[0][0], 0), said(SAME[1][0], 1), said(SAME[0][1], 2)]
    others = [said(SAME[2][0], 3, "WEN"), said(SAME[0][0], 4, "WEN")]
    assert folded(*ranked, others=others, top=1) == [(0, [2, 4])]
    assert folded(*ranked, others=others) == [(0, [2, 4]), (1, [])]


def test_the_most_said_come_first_and_then_those_of_more_speakers():
    turns = [(0, "A"), (1, "A"), (1, "A"), (2, "A"), (2, "B"), (3, "A"), (3, "A"), (3, "A")]
    entries = fold([said(SAME[claim][0], index, speaker) for index, (claim, speaker) in enumerate(turns)])
    assert [entry.index for entry in most_repeated(entries)] == [5, 3, 1, 0]


def test_many_claims_in_the_same_words_are_all_told_apart_with_few_comparisons(monkeypatch):
    compared, real = itertools.count(), Judge.verdict
    monkeypatch.setattr(Judge, "verdict", lambda *pair: next(compared) >= 0 and real(*pair))
    texts = [f"The harbor cost taxpayers ${number} million." for number in range(100, 400)]
    found = folded(*(said(text, index) for index, text in enumerate(texts + [f"And so {text}" for text in texts])))
    assert found == [(index, [index + 300]) for index in range(300)]
    assert next(compared) < 4 * 600


def test_entries_that_all_share_their_wording_do_not_send_every_sentence_to_the_encoder(monkeypatch):
    frame = "According to the independent national statistics bureau's quarterly bulletin, {}."
    listed = "rents doubled,crime fell,wages froze,exports boomed,fares tripled,farms closed,births slowed,debt soared"
    listed += ",forests burned,hospitals emptied,teachers quit,tourists returned"
    others = ["rivers flooded", "prisons overflowed", "rents have doubled", "cinemas reopened"]
    results = [said(frame.format(claim), at) for at, claim in enumerate([*listed.split(","), *others])]
    read, original = set(), Judge.read
    monkeypatch.setattr(Judge, "read", lambda judge, some: read.update(found := original(judge, some)) or found)
    assert len(fold(results, top=12)) == 12
    spared = {result.text for result in results[12:]} - {statement.text for statement in read}
    assert frame.format("cinemas reopened") in spared
    assert frame.format("rents have doubled") not in spared
