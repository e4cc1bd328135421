"""The Insights page."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from functools import partial

from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy, QWidget

from guardian.analysis.statistics.wording import rolled_up_note
from guardian.app.figures import Period
from guardian.app.results import copied
from guardian.gui.backend import Backend
from guardian.gui.insights.bars import Bars
from guardian.gui.insights.charts import Bar, Columns, Ranking, Shares
from guardian.gui.look.controls import Button, Toggle, one_at_a_time
from guardian.gui.look.layout import Page, card, clear, column, order_tabs, row
from guardian.gui.look.text import Label, OneLine
from guardian.gui.look.toast import Toast
from guardian.system.children import start_child

_LENGTHS = {"Day": 1, "Week": 7}
_GAP = 12
_RISKS = "Riskiest switches: how often you forgot"
_TO_COME = (
    "Work as you always do, with Intent Guardian running.",
    "Within the hour: your focus time and your longest stretches.",
    "In a few days: who interrupts you, which switches make you forget, and your best hours.",
)


class InsightsPage(Page):
    def __init__(self, backend: Backend, toast: Toast) -> None:
        period, charts = Label(" ", "muted"), column(gap=_GAP)
        earlier = Button("‹", partial(self._step, 1), name="Earlier")
        later = Button("›", partial(self._step, -1), name="Later")
        lengths = [Toggle(name, partial(self._choose, days)) for name, days in _LENGTHS.items()]
        heading = column(Label("Insights", "title"), period, gap=2)
        top = row(heading, row(*lengths, gap=4), row(earlier, later, gap=4), gap=16, grow=0)
        super().__init__("Insights", top, charts)
        self._backend, self._toast = backend, toast
        self._period, self._charts, self._later = period, charts, later
        self._length, self._back = _LENGTHS["Week"], 0
        self._shown: Period | None = None
        one_at_a_time(lengths, first=1)

    def refresh(self) -> None:
        self._later.setEnabled(self._back > 0)
        api, length, back = self._backend.api, self._length, self._back
        self._backend.run(
            lambda: api.figures.period(length, back), self._show, self._toast.complain
        )

    def _choose(self, length: int) -> None:
        self._length = length
        self.refresh()

    def _step(self, direction: int) -> None:
        self._back = max(self._back + direction * self._length, 0)
        self.refresh()

    def _show(self, period: Period) -> None:
        if period == self._shown:
            return
        self._shown, figures = period, copied(Bars, period)
        self._period.setText(
            " to ".join(map(_spelled, sorted({figures.days[0], figures.days[-1]})))
        )
        clear(self._charts)
        if note := rolled_up_note(figures.summary):
            self._charts.addWidget(Label(note, "muted"))
        if not (figures.summary.focus_seconds or self._back or self._backend.demo):
            self._charts.addWidget(_what_is_to_come())
        elif figures.is_empty:
            self._charts.addWidget(card(Label("Nothing was recorded then.", "muted")))
        for line in () if figures.is_empty else _lines(figures):
            self._charts.addLayout(line)
        order_tabs(self.window())


def _what_is_to_come() -> QFrame:
    demo = Button("See a made-up week", partial(start_child, "demo"))
    words = (Label(each, "muted") for each in _TO_COME)
    return card(Label("Your charts are on their way", "heading"), *words, row(demo, None))


def _lines(figures: Bars) -> list[QBoxLayout]:
    no_task, undisturbed = "No work on a task was seen.", "Nothing pulled you away from a task."
    apps = _chart("Where the time went", Ranking, figures.apps(), "No app was seen.")
    is_week = len(figures.days) > 1
    by_day = [_chart("Focus by day", Columns, figures.focus_by_day(), no_task)] if is_week else []
    tiles = [
        card(OneLine(name, "caption"), OneLine(value, "figure"), gap=2)
        for name, value in figures.headlines().items()
    ]
    if figures.summary.only_totals:
        return [_side_by_side(*tiles), _side_by_side(*by_day, apps)]
    by_hour = _chart("Peak hours", Columns, figures.focus_by_hour(), no_task)
    risks = partial(Ranking, full=1)
    return [
        _side_by_side(*tiles),
        _side_by_side(*by_day, by_hour) if is_week else _side_by_side(by_hour, apps),
        _side_by_side(
            _chart("Who interrupts", Ranking, figures.sources(), undisturbed),
            _chart(_RISKS, risks, figures.transitions(), "No task was forgotten."),
        ),
        _side_by_side(
            _chart("Longest stretches", Ranking, figures.stretches(), no_task),
            _chart("Time to get back", Ranking, figures.ways_back(), "No return was seen."),
        ),
        _side_by_side(
            _chart("Answers to nudges", Shares, figures.nudge_answers(), "There was no nudge."),
            _chart(
                "Answers to reminders", Shares, figures.reminder_answers(), "None was answered."
            ),
        ),
        *([_side_by_side(apps)] if is_week else []),
    ]


def _chart(
    name: str, kind: Callable[[str, Sequence[Bar]], QWidget], bars: list[Bar], if_none: str
) -> QFrame:
    content = kind(name, bars) if any(bar.value for bar in bars) else Label(if_none, "muted")
    return card(Label(name, "strong"), content, None)


def _side_by_side(*cards: QFrame) -> QBoxLayout:
    for each in cards:
        each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return row(*cards, gap=_GAP)


def _spelled(day: date) -> str:
    year = "" if day.year == datetime.now().astimezone().year else f" {day.year}"
    return f"{day:%A} {day.day} {day:%B}{year}"
