"""Units, weekdays and holidays, as every step names them. Weekday 0 is Sunday."""

from datetime import date, timedelta
from typing import Literal, NamedTuple

from guardian.durations import HOUR, MINUTE

Unit = Literal["second", "minute", "hour", "day", "workday", "week", "month", "year"]
Frequency = Literal["minutely", "hourly", "daily", "weekly", "monthly", "yearly"]
DayPart = Literal["morning", "afternoon", "evening", "night"]
Special = Literal["today", "tomorrow", "weekend"]

SECONDS_IN = {"second": 1, "minute": MINUTE, "hour": HOUR}  # the units that ignore the calendar
SECONDS_APART = {"minutely": MINUTE, "hourly": HOUR}  # the frequencies that do
UNIT_OF = {
    "minutely": "minute",
    "hourly": "hour",
    "daily": "day",
    "weekly": "week",
    "monthly": "month",
    "yearly": "year",
}

LAST = -1
WEEKDAYS = ("sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday")
WORKDAYS, WEEKEND = (1, 2, 3, 4, 5), (6, 0)
_SUNDAY, _MONDAY, _THURSDAY = 0, 1, 4


class Holiday(NamedTuple):
    month: int | None = None  # None counts from Easter Sunday
    day: int = 1
    weekday: int | None = None  # the first such day from that date on
    days_later: int = 0

    def in_year(self, year: int) -> date:
        from dateutil.easter import easter

        day = date(year, self.month, self.day) if self.month else easter(year)
        wait = 0 if self.weekday is None else (self.weekday - day.isoweekday()) % 7
        return day + timedelta(days=wait + self.days_later)


# Those that follow a rule. Where countries differ, the date is that of the United States.
HOLIDAYS = {
    "new_years_day": Holiday(1, 1),
    "martin_luther_king_day": Holiday(1, 15, _MONDAY),
    "groundhog_day": Holiday(2, 2),
    "valentines_day": Holiday(2, 14),
    "presidents_day": Holiday(2, 15, _MONDAY),
    "womens_day": Holiday(3, 8),
    "st_patricks_day": Holiday(3, 17),
    "april_fools_day": Holiday(4, 1),
    "shrove_tuesday": Holiday(days_later=-47),
    "ash_wednesday": Holiday(days_later=-46),
    "mothering_sunday": Holiday(days_later=-21),
    "palm_sunday": Holiday(days_later=-7),
    "maundy_thursday": Holiday(days_later=-3),
    "good_friday": Holiday(days_later=-2),
    "easter": Holiday(),
    "easter_monday": Holiday(days_later=1),
    "pentecost": Holiday(days_later=49),
    "earth_day": Holiday(4, 22),
    "may_day": Holiday(5, 1),
    "cinco_de_mayo": Holiday(5, 5),
    "mothers_day": Holiday(5, 8, _SUNDAY),
    "memorial_day": Holiday(5, 25, _MONDAY),
    "fathers_day": Holiday(6, 15, _SUNDAY),
    "juneteenth": Holiday(6, 19),
    "canada_day": Holiday(7, 1),
    "independence_day": Holiday(7, 4),
    "bastille_day": Holiday(7, 14),
    "labor_day": Holiday(9, 1, _MONDAY),
    "columbus_day": Holiday(10, 8, _MONDAY),
    "halloween": Holiday(10, 31),
    "all_saints_day": Holiday(11, 1),
    "bonfire_night": Holiday(11, 5),
    "veterans_day": Holiday(11, 11),
    "thanksgiving": Holiday(11, 22, _THURSDAY),
    "black_friday": Holiday(11, 22, _THURSDAY, 1),
    "cyber_monday": Holiday(11, 22, _THURSDAY, 4),
    "christmas_eve": Holiday(12, 24),
    "christmas": Holiday(12, 25),
    "boxing_day": Holiday(12, 26),
    "new_years_eve": Holiday(12, 31),
}
