"""Places and institutions, which a speaker may announce before a colon: `New York: Murders rose.`"""

_FIRST = """
    new north south east west northern southern eastern western central upper lower greater san santa los las fort
    port lake mount saint st cape united downtown old great
"""
_LAST = """
    city county state states province district region borough village town township valley bay beach harbor harbour
    island islands coast heights springs falls rapids street avenue road square river bridge kingdom republic union
    council authority department agency office committee commission board bank university college school hospital
    company corporation inc ltd times post journal herald party act bill program project plan fund service center
    centre court america africa europe asia
"""
# Names that are also common for people, such as Georgia, Jordan and Washington, are left out.
_WHOLE = """
    alabama alaska arizona arkansas california colorado connecticut delaware florida hawaii idaho illinois indiana iowa
    kansas kentucky louisiana maine maryland massachusetts michigan minnesota mississippi missouri montana nebraska
    nevada ohio oklahoma oregon pennsylvania tennessee texas utah vermont wisconsin wyoming puerto_rico ontario quebec
    alberta manitoba saskatchewan british_columbia nova_scotia queensland tasmania england scotland wales britain
    chicago detroit baltimore philadelphia boston seattle miami atlanta milwaukee minneapolis pittsburgh portland
    baton_rouge des_moines el_paso ann_arbor little_rock palo_alto toronto vancouver montreal melbourne brisbane
    london manchester birmingham liverpool glasgow berlin moscow beijing tokyo hong_kong tel_aviv buenos_aires
    canada mexico brazil venezuela cuba germany italy spain greece poland sweden norway denmark russia ukraine turkey
    china japan india pakistan iran iraq syria afghanistan gaza egypt libya nigeria australia taiwan vietnam
    saudi_arabia sri_lanka costa_rica el_salvador middle_east white_house
"""
_FIRST_WORDS, _LAST_WORDS, _NAMES = (frozenset(words.split()) for words in (_FIRST, _LAST, _WHOLE))


def is_place(name: tuple[str, ...]) -> bool:
    """Whether the words, in lower case, name a place or an institution."""
    return "_".join(name) in _NAMES or (len(name) > 1 and (name[0] in _FIRST_WORDS or name[-1] in _LAST_WORDS))
