"""Ordinary words that tell what the time words beside them mean."""

from guardian.sentences.calendar_terms import WEEKDAYS


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


DETERMINERS = word_set("the a an my our your his her their 's that those")
# Words that cannot be the noun that a number or a date describes.
JOINING = word_set(
    "to at on in for about that and or but so then with from by is are was will would please i im "
    "ill we you he she it its they there the a an my our if when because as remind can could set "
    "until starting every after before around together again too also thanks thank ok okay dont "
    "work works do does sharp regarding instead not no while "
    "re via under over without this next me him them how what"
)
REMINDER_NOUNS = word_set(
    "reminder reminders alarm alarms alert alerts notification notifications timer nudge remainder"
)
ANNOUNCING = REMINDER_NOUNS | word_set("me us remind :")
SCHEDULED = REMINDER_NOUNS | word_set("it me set meeting appointment call scheduled up")
BEFORE_AN_HOUR = word_set(
    "back meet be is 's its there leave leaves go start starts arrive arrives begins opens"
)
NUMBERED = word_set(
    "chapter verse page room episode season version number no section psalm john matthew luke "
    "genesis romans size score ratio scale gate level"
)
COUNTED = word_set(
    "floor grade percent degree people dollar euro mph km kg lb x place row century birthday "
    "anniversary attempt try page item shelf line slide half different new more other of "
    "mile k pint litre liter inch"
)
STREETS = word_set("street st avenue ave road rd boulevard blvd lane broadway")
ALSO_PLACES = word_set("eastern central pacific et ct mt pt")
# What follows these describes the subject, and says less about when to remind.
TOPIC_MARKERS = word_set("for about regarding of from that because since as before")
PAYING = word_set("pay owe owes send transfer refund lend give charge cost costs price spend for")
COOKING = word_set("bake roast oven preheat cook")
MORNING_THINGS = word_set("wake awake breakfast morning sunrise")
EVENING_THINGS = word_set(
    "dinner supper evening night afternoon party movie concert bed bedtime drinks sleep sunset"
)
# Left over in a title, these mean that a time was not understood.
TIME_WORDS = frozenset(WEEKDAYS) | word_set(
    "today tomorrow tonight yesterday oclock noon midnight fortnight #date #clock utc gmt onwards "
    "thereafter"
)
HOLIDAY_ADJECTIVES = word_set("black cyber good easter ash palm")
SUN_TIMES = word_set("dawn dusk sunrise sunset sundown daybreak")
OPENING_A_TIME = word_set("at in on every when whenever before after next during once until now")
# In order, and each with its short forms.
MONTHS = (
    "january|jan february|feb march|mar april|apr may june|jun july|jul august|aug "
    "september|sep|sept october|oct november|nov december|dec"
)
MONTH_WORDS = word_set(MONTHS.replace("|", " "))
UNIT_WORDS = word_set(
    "second seconds sec secs minute minutes min mins hour hours hr hrs day days week weeks month "
    "months year years"
)
NOT_ZONES = word_set(
    "on in at the a my this that some any what each every next last first same one more no of for "
    "is its 's to and lunch dinner tea nap bed bath play story screen free break family quiet "
    "game show quality spend spare track log make take book find prime full part"
)
# Of the name in "when I open Inkscape"
ENDS_A_NAME = word_set("to that about again next i")
# No window shows that the person is in one of these.
REAL_PLACES = word_set(
    "car office kitchen town city store shop supermarket work home school bed bus train plane way "
    "road garage garden gym house door fridge holiday vacation break area mall bank"
)
KINDS_OF_WINDOW = word_set("sheet spreadsheet doc document app tab deck")
# After "on my return" or "when back", these show that nobody is coming back.
AFTER_RETURN = word_set("flight trip journey leg ticket train label form address pain")
VERBS_BEFORE_A_LINK = word_set("talk speak reply respond write listen go ask think remember try")
# Stretches of the calendar, also those that no rule can give a date
DAY_NOUNS = word_set(
    "day days week weeks month months year years weekday weekdays weekend weekends workday "
    "workdays holiday holidays vacation vacations payday paydays birthday anniversary spring "
    "summer summers autumn winter winters term semester season moon solstice equinox lent advent "
    "ramadan eid diwali passover hanukkah sabbath shabbat eve sleeps moons"
)
HOUR_NOUNS = SUN_TIMES | word_set(
    "time hour hours light tide dark nightfall twilight sunup cockcrow elevenses halftime "
    "jiffy tick ticks shakes sec mo mornings afternoons evenings nights"
)
# These choose among days: "the last", "every other".
CHOOSING = word_set(
    "first second third fourth fifth last final next following previous other alternate "
    "alternating odd even every same #nth"
)
PREPOSITIONS = word_set("at in on by of from during over between through until before after")
ASKING = word_set("ask asking know out check see decide confirm tell wonder plan discuss agree")
