"""Signs that a sentence is not English.

The English reader finds the 17:00 in "Zahnarzt morgen 17:00", and would make it today's.
"""

import re
import unicodedata

# Days, "at" and "every", in the larger languages that are written in Latin letters. Words that are
# also English are left out. A false alarm costs one question to the model.
_TIME_WORDS = frozenset(
    """
    heute morgen übermorgen uhr um jeden jede täglich nächste nächsten woche montag dienstag
    mittwoch donnerstag freitag samstag sonntag
    vandaag overmorgen om uur elke volgende maandag dinsdag woensdag donderdag vrijdag zaterdag
    zondag
    à aujourd demain chaque tous prochain semaine lundi mardi mercredi jeudi vendredi samedi
    dimanche
    hoy mañana manana las cada próximo semana lunes martes miércoles jueves viernes sábado domingo
    às hoje amanhã amanha todos feira segunda terça quarta quinta sexta
    alle oggi domani dopodomani ogni lunedì martedì mercoledì giovedì venerdì sabato domenica
    kl klockan idag imorgon morgon varje hver måndag mandag tisdag tirsdag onsdag torsdag fredag
    lördag lørdag söndag søndag
    dziś dzisiaj jutro pojutrze codziennie poniedziałek wtorek środę czwartek piątek sobotę
    niedzielę dnes zítra klo tänään huomenna holnap mâine saat bugün yarın jam besok lúc ngày
    """.split()  # noqa: SIM905
)


def looks_foreign(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", text).lower())
    other_script = any("LATIN" not in unicodedata.name(word[0], "") for word in words)
    return other_script or not _TIME_WORDS.isdisjoint(words)
