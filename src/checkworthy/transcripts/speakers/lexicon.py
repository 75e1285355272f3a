"""The English words that tell a name from a heading, and a finished line from a broken one. All in lower case."""


def words(text: str) -> frozenset[str]:
    """The set of the words in a list that is written with spaces between."""
    return frozenset(text.split())


HONORIFICS = words("mr mrs ms miss mx dr doctor prof professor hon rt honorable honourable sir dame madam")
# Each office under one spelling, so that `SEN.` and `SENATOR` agree.
OFFICES = {
    spelling: group.partition("/")[0]
    for group in words("""
        sen/senator rep/representative/congressman/congresswoman gov/governor pres/president sec/secretary gen/general
        lt/lieutenant col/colonel sgt/sergeant capt/captain adm/admiral maj det/detective amb/ambassador rev/reverend
        cllr/councillor/councilor/councilman/councilwoman/councilmember/alderman/alderwoman atty/attorney fr/father
        supt/superintendent chair/chairman/chairwoman mayor judge justice minister prime vice deputy former chief
        commissioner sheriff officer chancellor premier lord lady baroness rabbi imam pastor bishop
        earl viscount archbishop
    """)
    for spelling in group.split("/")
}
TITLES = HONORIFICS | frozenset(OFFICES)
# The main word of an office that a record names in place of its holder.
OFFICE_HEADS = words("""
    minister secretary speaker chair chairman chancellor leader president general treasurer whip advocate officer
    convener comptroller clerk mayor governor premier taoiseach commissioner
""")
SHORT_TITLES = words("""
    mr mrs ms mx dr prof hon rt sen sens rep reps gov pres gen lt col sgt capt adm maj det amb rev cllr atty fr supt
""")
NAME_ENDINGS = words("jr sr ii iii iv")
NAME_JOINERS = words(
    "of the and & in for from de del della di da do dos du la le van von der den ten ter bin ibn al el y"
)

# Labels that name a part, not a person.
ROLES = words("""
    speaker spk moderator host cohost co-host anchor interviewer interviewee reporter journalist correspondent narrator
    announcer caller guest panelist panellist participant audience crowd voice voices man woman male female unknown
    unidentified translator interpreter operator witness protester protesters member voter student clerk candidate
    members senators actor actress aide juror defendant plaintiff prosecutor counsel commentator presenter questioner
    heckler spectator supporter resident attendee respondent spokesman spokeswoman spokesperson
""")
# Many voices at once, which never hold the floor for long.
CROWDS = words("audience crowd members senators voices protesters reporters all both")
# In a role, these mark someone who may well share a surname with the main speaker.
BYSTANDERS = words("""
    voter resident citizen audience caller student wife husband son daughter brother sister mother father widow cousin
    nephew niece uncle aunt grandson granddaughter lady supporter
""")
# What a meeting calls someone who gave no name.
DEVICES = words("iphone ipad android galaxy pixel phone laptop macbook pc room user zoom teams")

# A label that starts or ends with one of these is never a speaker.
HEADINGS = words("""
    note notes update updated breaking source sources date time times title subject topic topics location venue place
    aired recorded published duration length runtime transcript transcription program programme episode event debate
    participants moderators speakers guests hosts candidates panelists attendees present sponsor sponsors byline
    headline dateline section copyright disclaimer summary keywords agenda warning alert correction fact facts myth
    claim verdict rating example examples tip step part chapter item point points number line reason reasons result
    results poll polls survey total totals truth thing things problem solution plan goal issue lesson message rule
    rules option phase round question-time figure table photo video file link url http https re ps fyi am pm
    news release report statement statements remarks exclusive related live watch reminder caption language kind
    undecided approve disapprove oppose favor favour unsure other others neither margin format network context
""")

# A label made only of these is a speaker only if it is in capitals and comes back.
TOPICS = words("""
    first second third fourth fifth one two three four five six seven eight nine ten next last lastly finally firstly
    secondly thirdly frankly honestly seriously importantly actually basically clearly simply unfortunately meanwhile
    remember listen look imagine consider think again also plus translation quote spoiler answer question conclusion
    background overview introduction analysis opinion reality priority promise proof evidence takeaway folks friends
    today tonight tomorrow yesterday monday tuesday wednesday thursday friday saturday sunday january february
    september october november december housing rent rents crime jobs economy inflation unemployment education
    schools health healthcare care tax taxes immigration climate change energy transport transit budget debt deficit
    wages spending cost costs growth safety public social security national foreign policy defense defence trade
    medicare medicaid obamacare covid nato gdp fbi cia irs usa eu un nhs democrats republicans independents labour
    conservatives men women voters seniors pros cons good bad big simple short long story real key main new
""")

# No name holds one of these.
SPEECH = words("""
    i we you they it she me my our your their its this that these those here there what why how when where which
    is are was were be been has have had does did not can could would should said says say told asked let ok okay
    yes no well but because if then now just very all about at on to with as by or like please thanks thank dear
    i'm i'll i've we're we'll we've you're they're it's that's here's there's what's let's don't can't
""")

# Everyday words above that are surnames too.
SURNAMES = words("long short good key main story place round link kind march")

PREPOSITIONS = words("about at on to with as by of for from in like")

# After one of these, a name and a colon introduce a question or a quotation: `I ask Ana Moreno: Why?`
INTRODUCERS = PREPOSITIONS | words("""
    ask asks asked asking tell tells told telling quote quoting quoted say says said thank remind warn warned called
    named wrote writes paraphrase
""")

# A sentence cannot stop on one of these.
DANGLING = words("""
    a an the of to in on at by for from with and or but than that as because if about into over under between since
    my our your their its is are was were has have had will would not nearly almost
""")

# With a capital letter, one of these begins a sentence.
OPENERS = words("""
    we they he she it you that this these those there here the a an and but so now then yes no well our my their his
    her what why how when where who if in let thank we're we've we'll they're it's that's there's let's he's she's
""")
