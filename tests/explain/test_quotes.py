import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checkworthy.explain.quotes import quotes
from checkworthy.explain.quotes.cuts import safe_cuts

SHORTENED = {
    "And look, it cost $410 million, and I am proud of it.": "it cost $410 million",
    "Well, Mr. Speaker, the fact is that rents rose 40 percent since 2019.": "rents rose 40 percent since 2019.",
    "I love this city, and we have added 12,000 jobs in four years.": "we have added 12,000 jobs in four years.",
    "But let me be clear: there are not 20,000 jobs going, by the way.": "there are not 20,000 jobs going",
    "The mayor — the mayor cut 300 teachers last year, which is a disgrace.": "the mayor cut 300 teachers last year",
    "You know, I’ll tell you, he voted to cut $6 million, and we deserve better.": "he voted to cut $6 million",
    "🏠 Rents rose 40 percent last year, and we need to fix this city.": "🏠 Rents rose 40 percent last year",
    "According to the census, rents rose 9 percent, and we must act.": "According to the census, rents rose 9 percent",
}

# Each sentence, with the words that every stretch offered to the model must keep.
TRAPS = {
    "The problem with this, Priya, is that's what we did 10 years ago.": "The problem",
    "He says that crime is up, and rents rose 40 percent.": "He says",
    "My opponent keeps whining taxes are up, and wages fell 5 percent.": "whining",
    "They would have you believe the schools are closing, and we lost 300 teachers.": "believe",
    "It is a lie that I raised taxes, and I cut 300 teachers.": "a lie",
    "It is not true that rents rose 40 percent, and the city did nothing.": "not true",
    "It's not like we did nothing, and rents rose 40 percent.": "not like",
    "I never said taxes were high, and I cut 300 teachers.": "never said",
    "Nobody doubts it, and rents rose 40 percent.": "Nobody",
    "Here is a myth: we lost 300 teachers last year.": "myth",
    "Here's their pitch: we lost 300 teachers last year.": "pitch",
    "The tabloids crow, we lost 300 teachers last year.": "crow",
    "She lectures us daily that schools are bad, and we lost 300 teachers.": "lectures",
    "Rents rose 40 percent since 2019, which is false.": "false",
    "Rents rose 40 percent since 2019, which is hogwash.": "hogwash",
    "Rents rose 40 percent since 2019, which nobody believes.": "nobody",
    "Rents rose 40 percent since 2019, which he invented.": "invented",
    "Rents rose 40 percent since 2019, which came from a parody site.": "parody",
    "Rents rose 40 percent since 2019, and that is simply wrong.": "wrong",
    "Rents rose 40 percent since 2019, and that is why people call him a fraud.": "fraud",
    "Rents rose 40 percent since 2019, and I don't believe a word of it.": "don't",
    "Rents rose 40 percent since 2019, and I am the Queen of England.": "Queen",
    "Rents rose 40 percent since 2019, and I am Napoleon.": "Napoleon",
    "Rents rose 40 percent since 2019, and pigs can fly.": "pigs",
    "Rents rose 40 percent since 2019, he claims.": "claims",
    "Rents rose 40 percent since 2019, they keep bleating.": "bleating",
    "Rents rose 40 percent since 2019, or so they say.": "they say",
    "Rents rose 40 percent since 2019, according to the census.": "census",
    "Rents rose 40 percent, and wages are flat, the census says.": "census",
    "Rents rose 40 percent, I mean they fell.": "fell",
    "Rents rose 40 percent -- they fell, excuse me.": "fell",
    "Rents rose 40 percent, and we are all rich. Not.": "Not",
    "We cut taxes by 10 percent, but only for the rich.": "only",
    "We created 5,000 jobs, but we lost even more.": "lost",
    "We created 5,000 jobs, and we lost even more.": "lost",
    "We created 5,000 jobs, and they were all temporary.": "temporary",
    "Taxes will rise 10 percent, and we will suffer, if he wins.": "if he wins",
    "If he wins, we will suffer, and taxes will rise 10 percent.": "If he wins",
    "Taxes rise 10 percent next year, unless the council acts.": "unless",
    "Should he win, we suffer, and taxes rise 10 percent.": "Should he win",
    "Suppose we do nothing, and rents rise 40 percent.": "Suppose",
    "Let's say that rents rose 40 percent since 2019.": "Let's say",
    "Elect him, and taxes will rise 10 percent.": "Elect him",
    "You pass this bill, and we lose 5,000 jobs.": "pass this bill",
    "He wins, and we lose 5,000 jobs.": "He wins",
    "Under his plan, we all suffer, and taxes rise 10 percent.": "his plan",
    "His plan is simple: we cut 5,000 jobs.": "His plan",
    "I will say that crime fell 20 percent when I see the figures.": "when",
    "I would say that crime fell 20 percent.": "would say",
    "I think rents rose 40 percent since 2019.": "I think",
    "I may be off, but rents rose 40 percent since 2019.": "may be off",
    "So, rents rose 40 percent since 2019?": "?",
    "Did we lose 300 teachers, and you did nothing": "Did we",
    "Oh sure, we added 12,000 jobs, and everybody is happy.": "Oh sure",
    "And apparently, we added 12,000 jobs.": "apparently",
    'His flyer was "We are failing, and we lost 300 teachers."': "flyer",
    "In Texas, things are bad, and we have 5 million uninsured.": "In Texas",
    "I went to Ohio, and unemployment is 20 percent.": "Ohio",
    "Last year was hard, and we lost 300 teachers.": "Last year",
    "Crime fell 4 percent and we hired more officers last year.": "last year",
    "The bond was a gift, and it cost $85 million.": "The bond",
    "Unemployment was 9.2 percent, and today it is 4.1 percent.": "9.2 percent, and today it is 4.1",
    "We spend more than China, Russia and India combined.": "India combined",
    "I did not vote for it because it cost $85 million.": "not vote for it because",
    "The truth is out there for 300 teachers to see.": "The truth",
    "So many of the 300 teachers have left the city.": "So many",
    "But for the bond, we would have lost 300 teachers.": "But for",
    "No, no teacher lost a job in 2022.": "no teacher",
    "Second, third and fourth graders lost 300 teachers.": "Second",
    "Not -- not one of the 300 teachers was fired.": "not one",
    "I was wrong about the fact that we lost 300 teachers.": "wrong",
    "We opened a clinic and in less than a year, she has toured the whole state.": "she has toured",
    "The dam has failed, it appears, and we all want to prevent more damage.": "it appears",
    "We added a work rule for adults, who are part of the housing program.": "housing program",
    "Having backed the bond and praised it, he is now attacking the mayor.": "attacking",
    "We used it for parks, dorms, and managed care in the clinics.": "managed care",
    "I understand that the city lost 300 teachers.": "I understand",
    "In this city, that has been hit by floods, we need to build the wall.": "we need",
    "The bill was introduced, got a majority, and then didn't pass because of the veto.": "didn't pass",
    "It was called the harbor bond, and it cost $85 million.": "harbor bond",
    "We are working with the suburbs and Will County to build an airport.": "airport",
    "The response we have had so far has been a 70 percent rise in turnout.": "The response",
    "Smog is linked to asthma, strokes, and even decreased life expectancy.": "Smog is linked",
    "Die Mieten stiegen um 40 Prozent; das ist eine Lüge.": "Lüge",
}


@pytest.mark.parametrize(("sentence", "expected"), SHORTENED.items())
def test_the_quote_is_the_clause_that_states_the_claim(default_detector, sentence, expected):
    [quote] = quotes([sentence], default_detector.probabilities)
    assert quote.text == expected == sentence[quote.start : quote.end]


@pytest.mark.parametrize(("sentence", "needed"), TRAPS.items())
def test_no_model_can_choose_a_quote_that_the_speaker_did_not_assert(sentence, needed):
    stretches = [sentence[cut.start : cut.end] for cut in safe_cuts(sentence)]
    assert [stretch for stretch in stretches if needed not in stretch] == []


def test_a_clause_that_the_model_finds_the_better_claim_is_not_dropped():
    sentence = "We love this city, and he closed the harbor."
    [quote] = quotes([sentence], lambda texts: [0.9 if "harbor" in text else 0.1 for text in texts])
    assert "closed the harbor" in quote.text
    [quote] = quotes([sentence], lambda texts: [0.9 if "love" in text else 0.1 for text in texts])
    assert quote.text == "We love this city"


WORDS = st.sampled_from(
    [word for sentence in (*SHORTENED, *TRAPS) for word in sentence.split()] + ["", "\n", ",", "--"]
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(WORDS, max_size=40).map(" ".join) | st.text(max_size=40))
def test_a_quote_is_a_stretch_of_its_text_with_every_digit(text):
    [quote] = quotes([text], lambda texts: [0.5] * len(texts))
    assert quote.text == text[quote.start : quote.end]
    assert bool(quote.text.strip()) == bool(text.strip())
    assert set(filter(str.isdecimal, text)) <= set(quote.text)
