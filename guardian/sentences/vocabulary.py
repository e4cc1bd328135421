"""Ordinary words that tell what the time words beside them mean."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


DETERMINERS = _set("the a an my our your his her their 's that those")
# Words that cannot be the noun that a number or a date describes.
JOINING = _set(
    "to at on in for about that and or but so then with from by is are was will would please i im "
    "ill we you he she it its they there the a an my our if when because as remind can could set "
    "until starting every after before around together again too also thanks thank ok okay dont "
    "work works do does sharp regarding instead not no while "
    "re via under over without this next me him them how what"
)
REMINDER_NOUNS = _set(
    "reminder reminders alarm alarms alert alerts notification notifications timer nudge remainder"
)
ANNOUNCING = REMINDER_NOUNS | _set("me us remind :")
SCHEDULED = REMINDER_NOUNS | _set("it me set meeting appointment call scheduled up")
BEFORE_AN_HOUR = _set(
    "back meet be is 's its there leave leaves go start starts arrive arrives begins opens"
)
NUMBERED = _set(
    "chapter verse page room episode season version number no section psalm john matthew luke "
    "genesis romans size score ratio scale gate level"
)
COUNTED = _set(
    "floor grade percent degree people dollar euro mph km kg lb x place row century birthday "
    "anniversary attempt try page item shelf line slide half different new more other of "
    "mile k pint litre liter inch"
)
STREETS = _set("street st avenue ave road rd boulevard blvd lane broadway")
ALSO_PLACES = _set("eastern central pacific et ct mt pt")
# What follows these describes the subject, and says less about when to remind.
TOPIC_MARKERS = _set("for about regarding of from that because since as before")
PAYING = _set("pay owe owes send transfer refund lend give charge cost costs price spend for")
COOKING = _set("bake roast oven preheat cook")
MORNING_THINGS = _set("wake awake breakfast morning sunrise")
EVENING_THINGS = _set(
    "dinner supper evening night afternoon party movie concert bed bedtime drinks sleep sunset"
)
# Left over in a title, these mean that a time was not understood.
TIME_WORDS = _set(
    "today tomorrow tonight yesterday monday tuesday wednesday thursday friday saturday sunday "
    "oclock noon midnight fortnight #date #clock utc gmt"
)
SUN_TIMES = _set("dawn dusk sunrise sunset sundown daybreak")
OPENING_A_TIME = _set("at in on every when whenever before after next during once until now")
MONTH_WORDS = _set(
    "january february march april may june july august september october november december "
    "jan feb mar apr jun jul aug sep sept oct nov dec"
)
UNIT_WORDS = _set(
    "second seconds sec secs minute minutes min mins hour hours hr hrs day days week weeks month "
    "months year years"
)
NOT_ZONES = _set(
    "on in at the a my this that some any what each every next last first same one more no of for "
    "is its 's to and lunch dinner tea nap bed bath play story screen free break family quiet "
    "game show quality spend spare track log make take book find prime full part"
)
