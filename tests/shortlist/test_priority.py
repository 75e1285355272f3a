from checkworthy.results import Assessment, Result
from checkworthy.shortlist.priority import prioritised

CLAIM, QUESTION, TALK = "Rents rose.", "And why is that?", "Thank you."


def priorities(*lines, assignable=0.6):
    results = [Result(index, text, 0.9, True, speaker) for index, (speaker, text) in enumerate(lines)]
    found = [
        Assessment(0.9 if assignable is None else 1.0, assignable and (assignable if text == CLAIM else 0.01))
        for _, text in lines
    ]
    return [result.priority for result in prioritised(results, found) if result.text == CLAIM]


def test_the_same_claim_ranks_lower_from_the_one_who_runs_the_event():
    moderator, guest = priorities(*[("A", QUESTION), ("B", CLAIM), ("B", TALK), ("B", TALK)] * 20, ("A", CLAIM))[::-1][
        :2
    ]
    assert moderator < 0.25 < 0.55 < guest


def test_nobody_is_lowered_for_asking():
    def leaders(last):
        return priorities(*[("A", CLAIM), ("A", CLAIM), ("A", last), *[("B", CLAIM)] * 4] * 6)[0]

    assert leaders(QUESTION) == leaders(TALK) > 0.55


def test_the_press_is_known_by_its_label_but_a_host_who_says_most_is_the_speaker():
    reporter, _, secretary = priorities(("Q", CLAIM), ("A", CLAIM), ("A", CLAIM))
    assert reporter < 0.1 < secretary
    assert priorities(("Ana (Host)", CLAIM), ("Ana (Host)", TALK), ("B", TALK)) == [secretary]


def test_a_piece_of_a_sentence_ranks_low_unless_the_file_has_no_capitals():
    def last(*texts):
        results = [Result(index, text, 1.0, True) for index, text in enumerate(texts)]
        return prioritised(results, [Assessment(1.0, 0.6)] * len(texts))[-1].priority

    assert last("We came.", "We saw.", "— and rents rose.") < 0.2
    assert last("we came", "we saw", "rents rose") == last("We came.", "We saw.", "iPhones rose.") == 0.6


def test_a_speaker_who_says_little_loses_only_a_little():
    main, backbencher = priorities(*[("A", TALK)] * 500, ("A", CLAIM), ("B", CLAIM))
    assert main > backbencher > 0.45


def test_a_lone_speaker_is_not_marked_down_for_rhetorical_questions():
    assert priorities(*[("A", QUESTION)] * 9, ("A", CLAIM))[0] >= 0.6


def test_a_model_without_desk_outputs_ranks_by_score():
    assert priorities(*[("A", QUESTION), ("B", TALK)] * 20, ("A", CLAIM), ("B", CLAIM), assignable=None) == [0.9, 0.9]
