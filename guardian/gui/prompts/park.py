"""Park a thought: one line on the work in hand, typed without leaving it."""

from functools import partial

from guardian.app.results import WorkInfo
from guardian.gui.backend import Backend
from guardian.gui.look.layout import row
from guardian.gui.prompts.prompt import Prompt
from guardian.gui.prompts.sentence import Sentence

_QUESTION = "Where are you, and what is next?"
_NO_WORK = "Switch to the work that this note is for, then come back here."


class ParkPrompt(Prompt):
    def __init__(self, backend: Backend) -> None:
        super().__init__(backend, "Park a thought", Sentence(_QUESTION, _QUESTION))
        self._work: WorkInfo | None = None
        self._lead = ""  # the note that there was, as it was put into the line
        self._name_action("Save")
        self._lay_out(choices=row())

    def _look(self) -> None:
        def show(work: WorkInfo | None) -> None:
            if work is None or work != self._work:  # or it would wipe out why Enter failed
                self._show(work)

        if not self._saving:
            self._backend.run(self._backend.api.work_in_front, show, self._fail)

    def _show(self, work: WorkInfo | None) -> None:
        """The note goes before whatever has been typed meanwhile."""
        self._title.setText(work.name if work else "You haven’t worked on anything yet")
        self._sentence.setAccessibleDescription(self._title.text())
        if work is None:
            self._reading.say(_NO_WORK, "muted")
        elif work.note:
            self._reading.say("This is its note so far. Add to it, or change it.", "muted")
        else:
            self._reading.say("You will see this when you come back to it.", "muted")
        if work != self._work:
            lead = f"{work.note} " if work and work.note else ""
            self._sentence.replace_start(self._lead, lead)
            self._work, self._lead = work, lead

    def _enter(self) -> None:
        """Looks afresh, since Enter may outrun the first look, and no note is lost unseen."""
        if not self._saving:
            self._set_saving(True)
            self._backend.run(self._backend.api.work_in_front, self._park, self._fail)

    def _park(self, work: WorkInfo | None) -> None:
        shown = self._work
        self._show(work)
        if shown and work != shown:
            self._fail(
                "You have switched to other work. Press Enter to save the note on this task."
            )
        elif (text := self._sentence.toPlainText().strip()) or self._lead:
            self._backend.run(partial(self._backend.api.park, text), self._finish, self._fail)
        else:
            self._saving = False
            self.close()
