"""Asks what the person is doing and for how long, and shows the focus that is on."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from guardian.app.operations import FocusAnswer
from guardian.app.results import FocusInfo, Said, WorkInfo
from guardian.durations import parse_duration, spell_duration
from guardian.gui.backend import Backend
from guardian.gui.focus_panel import FocusPanel
from guardian.gui.look.controls import Toggle
from guardian.gui.look.layout import card, order_tabs, row
from guardian.gui.look.text import Label
from guardian.gui.prompts.prompt import Prompt
from guardian.gui.prompts.sentence import Sentence

if TYPE_CHECKING:
    from guardian.app.drafts import FocusDraft

_QUESTION = "What are you doing?"
_PURPOSE = "If you drift to something else, you get a nudge."
_LENGTHS = {None: "No end", "25m": "25 min", "50m": "50 min", "90m": "90 min"}
_TICK_MS = 20_000


class FocusPrompt(Prompt):
    def __init__(self, backend: Backend) -> None:
        super().__init__(backend, "Focus", Sentence(_QUESTION, _QUESTION))
        self._work: WorkInfo | None = None
        self._length: str | None = None  # as chosen; one that is typed goes first
        self._entered = False  # the line has words, and has not changed since Enter
        self._chips = {
            length: Toggle(words, partial(self._choose, length), "chip", f"Length: {words}")
            for length, words in _LENGTHS.items()
        }
        self._panel = FocusPanel(self)
        self._present = card(self._panel)
        self._tick = QTimer(self, singleShot=True, interval=_TICK_MS)
        self._tick.timeout.connect(self._look)
        self._lay_out(
            Label(_PURPOSE, "muted"), choices=row(*self._chips.values(), gap=6), last=self._present
        )
        self._show_focus(None)
        self._chips[None].setChecked(True)
        self._sentence.textChanged.connect(self._read)

    def answer_focus(self, action: FocusAnswer, duration: str | None = None) -> None:
        self._ask(partial(self._backend.api.answer_focus, action, duration))

    def back(self, id: str) -> None:
        self._ask(partial(self._backend.api.back, id))

    def _ask(self, work: Callable[[], Said]) -> None:
        """A next focus that is half typed keeps the window open."""

        def done(result: Said) -> None:
            if self._sentence.toPlainText().strip():
                self._sentence.setFocus()
                self._look()
            else:
                self._finish(result)

        self._backend.run(work, done, self._fail)

    def _look(self) -> None:
        def show(found: tuple[WorkInfo | None, FocusInfo | None]) -> None:
            self._work = found[0]
            self._show_focus(found[1])
            if not self._entered:  # or it would wipe out why Enter failed
                self._read()

        api = self._backend.api
        if self.isVisible() and not self._saving:
            self._backend.run(lambda: (api.work_in_front(), api.status().focus), show, self._fail)

    def _show_focus(self, focus: FocusInfo | None) -> None:
        self._present.setVisible(focus is not None)
        if focus:
            self._panel.show_focus(focus)
            self._tick.start()
            order_tabs(self)
        if focus and not focus.over:
            self._name_action("Replace")
        else:
            self._name_action("Start")

    def _choose(self, length: str | None) -> None:
        self._length = length
        self._sentence.setFocus()
        self._read()

    def _read(self) -> None:
        text, self._entered = self._sentence.toPlainText(), False

        def done(draft: "FocusDraft") -> None:
            if text == self._sentence.toPlainText() and not self._saving:
                self._show(draft)

        failed = partial(self._reading.say, role="danger")
        self._backend.run(lambda: self._backend.api.drafts.read_focus(text), done, failed)

    def _show(self, draft: "FocusDraft") -> None:
        words, about = draft.words, self._work.name if self._work else ""
        if self._length and not draft.duration:
            words = f"Focus for {spell_duration(parse_duration(self._length))}"
        for length, chip in self._chips.items():
            chip.setEnabled(not draft.duration)
            chip.setChecked(length == self._length and not draft.duration)
        self._title.setText(draft.text or about or "Describe it in a few words")
        self._reading.say(words, "accent")
        self._sentence.setAccessibleDescription(f"{self._title.text()}. {self._reading.text()}")

    def _enter(self) -> None:
        """Reads afresh: "until 3pm" counts from now, and the preview may lag the typing."""
        api, text, length = self._backend.api, self._sentence.toPlainText(), self._length

        def start() -> Said:
            draft = api.drafts.read_focus(text)
            return api.focus(draft.text, draft.duration or length)

        if not self._saving:
            self._entered = bool(text.strip())
            self._set_saving(True)
            self._backend.run(start, self._finish, self._fail)
