"""The steps of a random day that move, skip, pause and resume."""

from datetime import datetime
from math import inf

from guardian.durations import DAY, HOUR, MINUTE
from guardian.errors import Refusal
from tests.rig.expectations import Expectations

SPANS = (1, MINUTE, 7 * MINUTE, HOUR, 5 * HOUR, 13 * HOUR, 30 * HOUR)


def due_of(reminder):
    return datetime.fromisoformat(reminder["due"]).timestamp()


class RandomRescheduling(Expectations):
    def move(self):
        pc, listed = self.pc, self.unpaused()
        if id := self.pick([id for id, each in listed.items() if not each["task"]]):
            told, to = self.open[id], round(pc.clock) + 1 + self.pick(SPANS)
            if self.kept("move", id, to=to):
                if told.every:
                    self.one_time_is_over(id, listed[id])
                    self.may_end.pop(id, None)
                    told.moved |= {} if pc.offset else {to: pc.now}
                else:
                    self.set_for(told, to)

    def skip(self):
        listed = self.unpaused()
        id = self.pick([id for id, each in listed.items() if each["repeats"]])
        if id and (after := self.kept("answer", id, action="skip")):
            self.answered(id, "skip", listed[id], after)

    def pause_repeat(self):
        pc, listed = self.pc, self.unpaused()
        if not (id := self.pick([id for id, each in listed.items() if each["repeats"]])):
            return
        told, length = self.open[id], self.pick([None, HOUR, 3 * DAY])
        try:
            if not self.kept("pause_repeat", id, until=length and pc.clock + length):
                return
        except Refusal:
            assert told.last < inf, "only a repeat that ends may refuse"
            return
        told.paused_until, told.put_off = pc.now + (length or inf), None
        if length and self.offsets != {0}:  # like a snooze, it may begin again
            told.paused_until += max(pc.offset, 0) + length
        told.moved = {due: at for due, at in told.moved.items() if due > told.paused_until}

    def resume_repeat(self):
        paused = [each["id"] for each in self.pc.ask("reminders") if each["paused"]]
        if (id := self.pick(paused)) and self.kept("resume_repeat", id):
            told = self.open[id]
            told.paused_until = self.pc.now
            if told.after_done:
                self.set_for(told, due_of(self.pc.ask("reminder", id=id)))
            elif told.last <= self.pc.clock:
                self.may_end[id], told.ran_out = "rule", True

    def kept(self, operation, id, **arguments):
        """Its result. Now and then it is undone at once, and must leave all as it was."""
        pc = self.pc
        before, shown = pc.ask("reminder", id=id), len(pc.shown)
        result = pc.ask(operation, id=id, **arguments)
        self.count[arguments.get("action", operation)] += 1
        if self.dice.random() < 0.8 or len(pc.shown) > shown:
            return result
        pc.ask("undo", id=id)
        assert pc.ask("reminder", id=id) == before or len(pc.shown) > shown
        return None

    def unpaused(self):
        return {each["id"]: each for each in self.pc.ask("reminders") if not each["paused"]}

    def one_time_is_over(self, id, before):
        told, pc, due = self.open[id], self.pc, due_of(before) + 1
        told.put_off, told.excused_until = None, max(due, pc.now, told.excused_until)
        told.moved = {at: set_at for at, set_at in told.moved.items() if at > max(due, pc.clock)}
        told.ran_out |= max(due, pc.clock) >= told.last
        if told.ran_out:
            self.may_end[id] = "rule"

    def set_for(self, told, moment):
        """It is now as a single reminder that was just added."""
        self.read_the_screen()
        told.first, told.made, told.set_ahead = moment, self.pc.now, self.pc.offset > 0
        told.put_off, told.excused_until = None, -inf
        told.shown = told.shown if told.shown >= self.pc.now else -inf
