"""As much English grammar as it takes to see where a clause begins and ends.

Patterns ignore letter case and see text whose apostrophes are straight. In another language none of them matches, so
its sentences are left whole.
"""

import re

SHORTEST_WORDS = 4
"""Fewer words state no claim."""


def any_of(words: str) -> str:
    """A pattern for any one of the words. `_` stands for a space, and `*` for any ending."""
    return rf"\b(?:{'|'.join(words.split()).replace('_', ' ').replace('*', '[a-z]*')})\b"


def pattern(source: str) -> re.Pattern[str]:
    """The pattern, compiled to ignore letter case."""
    return re.compile(source, re.IGNORECASE)


DASH = r"(?:\s*(?:--+|[—–])\s*|\s-\s)"
PAUSE = re.compile(f", |{DASH}")

_PRONOUN = any_of("i we you he she it they there")
_DETERMINER = any_of("the a an our my your his her their this that these those every all most many no nobody everybody")
_PREPOSITION = any_of("in on at by for from under over since during after before with without across within last today")
_SUBORDINATOR = any_of(
    "when whenever while whereas although though because since as after before once until where given"
)
_FINITE = (
    any_of(
        """am is are was were has have had do does did would can cannot could shall should might must [a-z]+n't
        [a-z]{2,}[a-df-z]ed became began brought built came chose cost costs cut drove fell felt fought found gave gets
        goes got grew held kept knew led left lost made makes means met needs paid pays put ran rose said saw says sent
        sold spends spent stood takes thought told took wants went won wrote"""
    )
    + r"|\b(?-i:will|may)\b|\b(?:that|there|here|it|he|she|what)'s\b|'(?:m|re|ve|ll|d)\b"
)
TENSED = pattern(_FINITE)
"""A verb that is not in the bare present, which can stand for a condition: "He wins, and we lose"."""
FINITE = pattern(rf"{_FINITE}|{any_of('i we you they he she')} [a-z]")
"""A sign of a verb with a tense, and so of a clause."""
_NOT_IN_SUBJECT = any_of("who which that whom whose where when what to and or then even far")
SUBJECT_AND_VERB = pattern(
    rf"(?:{any_of('now today')},? )?(?:{_PRONOUN}(?:'[a-z]+| (?!{any_of('and or know mean who all')})[a-z])"
    rf"|(?:that|this)'s\b|(?:(?:that|this)|(?:(?!{_PREPOSITION}|{_SUBORDINATOR}|{_NOT_IN_SUBJECT}|{_FINITE}|[a-z]+ing\b)"
    rf"[\w$£€%.'-]+)(?: (?!{_NOT_IN_SUBJECT}|{_PRONOUN})[\w$£€%.'-]+){{0,6}}?) "
    r"(?<!\bthe )(?<!\ba )(?<!\ban )(?!\w+ed (?:by|in|to|for|at|on|with)\b)"
    rf"(?:{_FINITE}))"
)
"""The start of a clause that has its own subject."""
PERSONAL_CLAUSE = pattern(
    rf"{_PRONOUN}(?:'[a-z]+| (?!{any_of('and or know mean who')})[a-z])|(?:that|this)(?:'s| is)\b"
)
CLAUSE_OPENING = pattern(
    rf"{_PRONOUN}|{_DETERMINER}|{_PREPOSITION}|{_SUBORDINATOR}|(?:if|[a-z]+s|people|crime)\b|(?-i:[A-Z])|[\d$£€]"
)
FRONTED = pattern(
    rf"{_PREPOSITION}|{_SUBORDINATOR}|{any_of('to like among through throughout here back only')}|[a-z]+(?:ly|ing)\b"
)
"""An opening that sets the scene for every clause after it, as "In Texas," does."""
SUBORDINATE = pattern(
    rf"(?:^|[,;:] |{DASH}|{any_of('and but that so is time point moment')} )"
    rf"(?:even |just )?{_SUBORDINATOR}|\b(?:if|unless)\b"
)
"""A clause that waits for a main one."""
UNFINISHED = pattern(
    rf"(?:{_DETERMINER}|{_SUBORDINATOR})$"
    rf"|{any_of('i we he she they is are was were be of and or but to than very said say')}$"
    rf"|{any_of('not_only not_just either neither')}"
)

_CONJUNCTION = any_of("and but so because")
JOINT = pattern(
    rf"(?P<pause>[,;:] |{DASH}| (?={_CONJUNCTION} |the fact that ))(?P<word>{_CONJUNCTION},? |the fact that )?"
)
"""Where one clause may end and the next begin."""
ADDITION = pattern(
    any_of("which who where something so_that just_as in_order_to as_(?:he|she|we|i|they|you)")
    + rf"|(?!{any_of('*cluding *thing during according *pending starting beginning counting barring')})"
    + rf"[a-z]{{3,}}ing (?={_DETERMINER}|{_PREPOSITION}|{any_of('us them it to up out')})"
)
"""After a comma, the start of something that adds to a finished clause and has no subject of its own."""
FURTHER_VERB = pattern(
    rf"(?:{any_of('then also now')} )?(?![a-z]+ed (?!{_DETERMINER}|{_PREPOSITION})(?-i:[a-z]))(?:{_FINITE})"
)
"""After "and", a second verb for the same subject: not the adjective of "and managed care"."""

COMPLEMENT = pattern(rf"{any_of('that how why what where like case')} (?!{_FINITE})")
"""Opens a clause inside another, to which a further clause may be joined."""
POINTER = pattern(rf"{any_of('it this so one word')}|\bthat\b(?! {_PRONOUN}| {_DETERMINER})|^which\b")
"""May stand for the whole of an earlier clause."""
PRONOUN = pattern(any_of("he him his she her it its they them their"))
BACK_REFERENCE = pattern(
    any_of("these those such same former latter too either instead")
    + r"|^(?:that|this)\b|\b(?:that|this|there|so|one|did|does|do|has|have)\W*$|\b(?:of|to|for|on|in|do|did) that\b"
    + r"|\bthat (?:right now|now|today)\b"
)
"""Stands for something that was named earlier."""
RELATIVE = pattern(any_of("who which that whose where when"))


def is_whole(clauses: str) -> bool:
    """Whether the words have a main clause, and do not break off."""
    if len(clauses.split()) < SHORTEST_WORDS or UNFINISHED.search(clauses):
        return False
    parts = PAUSE.split(clauses)
    ending = re.split(r"\b(?:and|but) ", parts[-1])[-1]
    if ending != parts[-1] and FRONTED.match(ending) and not FINITE.search(ending):
        return False  # "We opened a clinic and in a year" sets the scene for a clause that is yet to come.
    waiting = list(SUBORDINATE.finditer(clauses))
    if not waiting and (FRONTED.match(clauses) or re.match(r"just (?:like|as) ", clauses, re.IGNORECASE)):
        return any(map(SUBJECT_AND_VERB.match, parts[1:]))
    if not waiting:
        main = re.split(r"\b(?:who|which|that(?= ))\b", clauses[1:], maxsplit=1)[0]
        return bool(FINITE.search(clauses[0] + main))
    return any(SUBJECT_AND_VERB.match(part) for part in clauses[waiting[-1].end() :].split(", ")[1:])
