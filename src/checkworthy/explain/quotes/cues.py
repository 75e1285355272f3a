"""Words that forbid a cut. The lists are generous, since a needless word only makes a quote longer."""

import re

from checkworthy.explain.quotes.grammar import any_of, pattern

UNSAFE = pattern(
    r"\?|/s\b|^\W*(?:oh|sure|right|yeah)\b|"
    + any_of("apparently supposedly allegedly so_much_for yeah,?_right as_if kidding jok* sarcas* not!")
)
"""A question or a sign of irony, of which no part is known to be asserted."""
CONDITION = pattern(
    any_of("if unless provided providing assum* suppos* imagin* (?:as|so)_long_as whether otherwise or_else in_case")
    + r"|^(?:had|were|should) "
)
NEGATION = pattern(any_of("not no never nor none nobody nothing nowhere neither cannot [a-z]+n't hardly scarcely"))
REPORT = pattern(
    any_of(
        """say* said tell* told claim* argu* insist* alleg* assert* suggest* report* stat(?:e[ds]|ing|ement*) writ*
        wrote read* hear* think* thought believ* feel* felt reckon* figur* guess* expect* predict* forecast* project*
        estimat* warn* promis* pledg* vow* swear* swore pretend* boast* brag* complain* whin* accus* admit* announc*
        declar* tweet* post(?:s|ed) repl* answer* ask* testif* maintain* contend* impl(?:y|ied|ies) convinc* persuad*
        spread* peddl* shout* scream* repeat* quot* according show* found find* conclu* stud(?:y|ies) survey* poll*
        data source* analys* expert* rumou?r* stor(?:y|ies) narrative* theor* notion* idea view* opinion* version*
        word* line message headline* advert* ads? dream* hop(?:e[ds]?|ing) wish* fear* worr* seem* sound* picture
        appear* gather understand scenario* logic maybe perhaps probably possibly likely"""
    )
)
"""Gives words to somebody, cites a source, or hedges. Its reach may run over any number of clauses."""
DENIAL = pattern(
    any_of(
        """false* untru* true truth* lie[ds]? lying liar* wrong* incorrect* inaccura* mistak* error* myth* hoax* fake*
        fiction* fantas* fabricat* invent* made_(?:[a-z]+_)?up nonsense rubbish garbage baloney malarkey bunk bogus
        absurd* ridicul* laugh* crazy silly mislead* misle[ad]* missp* exaggerat* overstat* understat* debunk* disprov*
        refut* den(?:y|ied|ies) disput* doubt* disagree* reject* retract* withdr* correct* revis* apolog* sorry spin
        smear* propaganda news_to opposite contrary take_(?:[a-z]+_)?back pigs? queen king pope santa moon bridge"""
    )
)
"""Calls something untrue or takes it back, plainly or by a stock absurdity."""
QUALIFIER = pattern(
    any_of(
        """but only except* exclud* apart although though however yet compar* adjust* combined together respectively
        according i_mean rather excuse_me actually or_so at_least even fewer less as_many as_much"""
    )
)
"""Narrows, offsets or corrects what came before."""
OWN_VIEW = pattern(
    rf"\b(?:i|we|let me)(?:'[a-z]+)? (?:{any_of('will do can also just really want to have')} )*"
    + any_of("think believe hope feel tell say answer")
)
"""Looks like a report, but gives the words to nobody else."""
PLACE = re.compile(r"\b(?:in|to|at|from|of|visit[a-z]*) (?:the )?([A-Z][\w-]+)")
HYPOTHETICAL = pattern(any_of("would could might may") + r"|'d\b")
FUTURE = pattern(any_of("will won't shall going_to gonna then") + r"|'ll\b")
FIGURE = pattern(
    r"[\d%$£€]|"
    + any_of(
        """two three four five six seven eight nine ten eleven twelve *teen (?:twen|thir|for|fif|six|seven|eigh|nine)ty
        hundred* thousand* *illion* dozen* half third* quarter* twice doubl* tripl* percent*"""
    )
)
PERIOD = pattern(
    any_of("years? months? weeks? days? decades? centur* ago since during until yesterday when under term")
)
COMMENT = pattern(
    rf"which\b|(?:that|this|it|they|those|these)(?:'s|'re| {any_of('is was are were turn* prov* happen* came comes')})"
    rf"|i(?:'m| am) (?:an? |the |(?-i:[A-Z]))"
)
"""Opens a remark on the claim, which may undo it in words that no list holds."""
HARMLESS_COMMENT = pattern(
    any_of(
        """unacceptable outrage* disgrace* shame* scandal* terrible horrible awful tragic tragedy immoral unfair
        important why_(?:i|we) a_fact a_problem a_crisis a_record good_(?:news|thing) progress got_to has_to"""
    )
)
"""A remark on a claim that takes it to be true. Any other remark on it stays."""
