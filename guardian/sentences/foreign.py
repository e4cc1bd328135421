"""Tells a sentence that is not English from an English one with a foreign name in it.

The grammar finds the 17:00 in "Zahnarzt morgen 17:00", and would make it today's.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from guardian.sentences import vocabulary
from guardian.sentences.calendar_terms import WEEKDAYS
from guardian.sentences.tokens import Token
from guardian.sentences.vocabulary import word_set


def _plain(text: str) -> str:
    """People leave accents out."""
    letters = unicodedata.normalize("NFD", text.lower().replace("ł", "l").replace("\u0131", "i"))
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))


# Days and repeats in the larger languages. Words that are also English are left out.
_TIME_WORDS = word_set(
    _plain("""
    heute morgen übermorgen uebermorgen uhr jeden täglich wöchentlich monatlich nächste nächsten
    woche wochenende montag dienstag mittwoch donnerstag freitag samstag sonntag montags dienstags
    mittwochs donnerstags freitags samstags sonntags abends morgens außer abend nachmittag
    vandaag vanavond overmorgen uur volgende maandag dinsdag woensdag donderdag vrijdag zaterdag
    zondag
    aujourd demain chaque prochain prochaine semaine heures sauf lundi mardi mercredi jeudi vendredi
    samedi dimanche soir matin
    hoy mañana cada próximo próxima semana lunes martes miércoles jueves viernes sábado domingo demà
    tarde noche
    hoje amanhã feira segunda terça quarta quinta sexta noite manhã
    oggi domani dopodomani stasera ogni settimana lunedì martedì mercoledì giovedì venerdì sabato
    domenica stamattina
    klockan klokken idag imorgon imorgen morgon varje hver måndag tisdag tirsdag onsdag torsdag
    fredag lördag lørdag söndag søndag
    dziś dzisiaj jutro pojutrze codziennie poniedziałek wtorek środa środę czwartek piątek sobota
    sobotę niedziela niedzielę dnes zítra zajtra pondělí úterý středu čtvrtek pátek sobotu neděli
    jutri rytoj klo tänään huomenna ylihuomenna maanantaina tiistaina keskiviikkona torstaina
    perjantaina lauantaina sunnuntaina holnap hétfőn kedden szerdán csütörtökön pénteken szombaton
    vasárnap mâine poimâine luni marți miercuri vineri sâmbătă duminică bugün yarın pazartesi
    çarşamba perşembe cuma cumartesi besok esok lusa setiap senin selasa rabu kamis jumat sabtu
    sutra prekosutra ponedjeljak utorak srijedu četvrtak petak subotu nedjelju parso subah
    biyernes huwebes miyerkules linggo minggu ngày kesho bukas yfory amárach
    сегодня завтра послезавтра каждый каждую понедельник вторник среду четверг пятницу субботу
    воскресенье среда пятница суббота сьогодні щодня понеділок вівторок середу четвер суботу неділю
    утре αύριο σήμερα μεθαύριο δευτέρα τρίτη τετάρτη πέμπτη παρασκευή σάββατο κυριακή
    מחר מחרתיים ביום غدا غدًا فردا الاثنين الثلاثاء الأربعاء الخميس الجمعة السبت الأحد
    कल परसों सोमवार मंगलवार बुधवार गुरुवार शुक्रवार शनिवार रविवार
    """)
)
# In scripts that put no space between words
_TIME_SIGNS = re.compile(
    "明[日天後早晚]|[后後]天|今[日天晚夜]|[来來下][週周月]|曜|星期|[周週][一二三四五六日末]|[毎每]"
    "|あした|내일|모레|오늘|요일|매일|พรุ่งนี้"
)
_SMALL_WORDS = word_set(
    """
    der das dem ein eine einen und zum zur mit beim um vom für nach nicht bis uur om het een naar
    voor elke el la las los al del una con para por y le les du des au aux une et avec chez pour
    dans tous à às ao em uma na il di alle della och att på kl og til w z u sa ko kal ve saat ke lúc
    """
)
_ALSO_ENGLISH = word_set("w z u la al con del aux pour um om para kal y")  # or short for it
_ENGLISH = (
    (vocabulary.JOINING | vocabulary.TIME_WORDS | vocabulary.UNIT_WORDS | vocabulary.MONTH_WORDS)
    | vocabulary.REMINDER_NOUNS
    | word_set(
        "of up out pm daily weekly monthly weekdays morning evening night call ring phone email "
        "text ask tell meet meeting see visit buy get order pick send pay book check read write "
        "watch make cook take learn try fix lunch dinner study practice translate"
    )
) - word_set("a i an in so me do to no we on are was will over under re her set also min")
_ENGLISH_DAYS = word_set("today tomorrow tonight") | set(WEEKDAYS)
_ALSO_NAMES = word_set(
    "domingo domenica hoy quinta segunda sabato sutra morgen cada jutro luni marti lusa"
)
_SHORT_DAYS = word_set("mo di mi do fr sa lun mer jeu ven mie jue vie sab gio dom wo vr za zo")
_BORROWED = word_set(
    "cafe cafes resume fiance fiancee saute puree souffle creme brulee crepe crepes pate entree "
    "jalapeno jalapenos pinata naive facade decor cliche matinee soiree acai rose"
)


def looks_foreign(tokens: Sequence[Token]) -> bool:
    """Quoted words, addresses, paths and tags do not count."""
    words = _words(tokens)
    english = sum(token.key in _ENGLISH for token in tokens if token.key.isalpha())
    has_a_day = any(token.key in _ENGLISH_DAYS for token in tokens)
    signs = 0
    for index, word in enumerate(words):
        plain, named = _plain(word), english > 0 and _is_a_name(words, index)
        if (plain in _TIME_WORDS and not named) or _is_a_time_in_signs(word, has_a_day):
            return True
        if "LATIN" not in unicodedata.name(word[0], ""):
            signs += 2 * (len(word) > 1)
        elif word.islower() and not named:
            accented = plain != word.lower() and plain not in _BORROWED
            small = word in _SMALL_WORDS
            signs += 2 if accented else small + (small and word not in _ALSO_ENGLISH)
    timed = (day for day, time in pairwise(tokens) if time.key == "#clock" and day.text != "do")
    signs += 2 * any(_plain(day.text) in _SHORT_DAYS for day in timed)
    return signs >= 2 + 4 * english


def _is_a_time_in_signs(word: str, has_a_day: bool) -> bool:
    """Beside an English day, a longer run of signs is more likely a title."""
    return bool(_TIME_SIGNS.search(word)) and not (has_a_day and len(word) > 4)


def _words(tokens: Sequence[Token]) -> list[str]:
    """With their combining marks, at which tokens end."""
    words: list[str] = []
    end = -1
    for token in tokens:
        if token.key[0] != "#" and unicodedata.category(token.text[0])[0] in "LM":
            words.append((words.pop() if token.start == end else "") + token.text)
            end = token.end
    return words


def _is_a_name(words: Sequence[str], index: int) -> bool:
    """As in "call Domingo", "Mardi Gras" and "Café de la Paix"."""
    word, after = words[index], words[index + 1 : index + 3]
    if word in _SMALL_WORDS:
        return any(each.istitle() for each in words[1:index][-2:]) and any(map(str.istitle, after))
    also_a_name = _plain(word) in _ALSO_NAMES
    return (also_a_name and word.istitle() and index > 0) or "".join(after[:1]).lower() == "gras"
