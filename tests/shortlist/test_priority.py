from checkworthy.results import Assessment, Result
from checkworthy.shortlist.priority import prioritised

CLAIM, QUESTION, TALK = "Rents rose.", "And why is that?", "Thank you."


def priorities(*lines, assignable=0.6):
    results = [Result(index, text, 0.9, True, speaker) for index, (speaker, text) in enumerate(lines)]
    found = [Assessment(0.9, assignable and (assignable if text == CLAIM else 0.01)) for _, text in lines]
    return [result.priority for result in prioritised(results, found) if result.text == CLAIM]


def test_the_same_claim_ranks_lower_from_the_one_who_asks():
    moderator, guest = priorities(*[("A", QUESTION), ("B", TALK)] * 20, ("A", CLAIM), ("B", CLAIM))
    assert moderator < 0.45 < guest


def test_a_speaker_who_says_little_loses_only_a_little():
    main, backbencher = priorities(*[("A", TALK)] * 500, ("A", CLAIM), ("B", CLAIM))
    assert main > backbencher > 0.45


def test_a_claim_gains_from_its_speakers_claims_beside_it_and_not_from_strangers():
    first, middle, last = priorities(*[("A", CLAIM)] * 3)
    assert middle > first == last > 0.6
    assert priorities(*[(None, CLAIM)] * 3) == [0.6] * 3


def test_a_lone_speaker_is_not_marked_down_for_rhetorical_questions():
    assert priorities(*[("A", QUESTION)] * 9, ("A", CLAIM))[0] >= 0.6


def test_a_model_without_desk_outputs_ranks_by_score():
    assert priorities(*[("A", QUESTION), ("B", TALK)] * 20, ("A", CLAIM), ("B", CLAIM), assignable=None) == [0.9, 0.9]
