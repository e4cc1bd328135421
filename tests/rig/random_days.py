"""Random days against the real driver, engine and store, checked after every step."""

from collections import Counter
from dataclasses import replace
from datetime import datetime
from math import inf
from random import Random

from guardian.durations import DAY, HOUR, MINUTE
from guardian.engine.data.reminder import Draft
from guardian.engine.data.repeat import AfterDone, Calendar, Interval
from monitor.events import Dnd
from tests.rig.computer import CHAT
from tests.rig.expectations import SMALL_OFFSET, YEAR, Told
from tests.rig.random_rescheduling import SPANS, RandomRescheduling, due_of

OFFSETS = (-YEAR, -7 * HOUR, -HOUR, HOUR, 7 * HOUR, 3 * DAY, YEAR)
ZONES = ("Europe/Lisbon", "America/Los_Angeles", "Asia/Tokyo", "Pacific/Kiritimati")
STARTS = ("09:00", "21:50", "03-27 20:00", "10-30 20:00")  # two are before a change of the clocks
DOCUMENTS = (
    ("gedit", "*walrus.txt - gedit", "1"),
    ("gedit", "*heron.txt - gedit", "2"),
    ("firefox", "Tender - Google Docs — Mozilla Firefox", "3"),
    ("firefox", "Eulogy - Google Docs — Mozilla Firefox", "3"),
    ("inkscape", "*map.svg - Inkscape", "4"),
)


class RandomDays(RandomRescheduling):
    STEPS = (
        *("add", "add", "add", "wait", "wait", "wait", "sleep", "answer", "answer", "delete"),
        *("undo", "press_done", "clear_all", "restart", "command_with_a_wrong_clock"),
        *("set_clock", "put_clock_right", "put_clock_right", "travel", "lose_server"),
        *("do_not_disturb", "put_off_task", "write_note", "finish_task", "close_window"),
        *("work", "glance", "take_me_back", "be_away_for_weeks", "restart_server"),
        *("move", "move", "skip", "pause_repeat", "resume_repeat", "add_list"),
    )

    def __init__(self, make_computer, seed):
        self.dice = dice = Random(seed)
        super().__init__(make_computer(dice.choice(STARTS)))
        # Each run leaves some steps out, so that the others meet more often.
        self.steps = [step for step in self.STEPS if step in ("add", "wait") or dice.random() < 0.7]
        self.story, self.asked_for = [f"Seed {seed}"], set()

    def run(self, length):
        try:
            for _ in range(length):
                self.take(self.dice.choice(self.steps))
            self.dnd, self.pc.server_up = True, False
            for step in ("lose_server", "put_clock_right", "do_not_disturb"):
                self.take(step)
            for _ in range(4):  # whatever is still owed comes due
                self.take("wait", 13 * HOUR)
        except Exception as error:
            error.add_note("\n".join(self.story))
            raise
        finally:
            if self.pc.session:
                self.pc.kill()
        return self.count

    def take(self, step, *arguments):
        self.story.append(f"{datetime.fromtimestamp(self.pc.now, self.zone):%F %T} {step}")
        getattr(self, step)(*arguments)
        self.note_a_lasting_lie()
        self.check()

    def pick(self, choices):
        choice = self.dice.choice(list(choices)) if choices else None
        self.story[-1] += f" {choice}"
        return choice

    # Reminders

    def add(self):
        draft, told = self.make_up(f"job{len(self.story)}")
        self.open[self.pc.ask("add", draft=draft)["id"]] = told

    def add_list(self):
        """As an import does, and then once more."""
        made = [self.make_up(f"job{len(self.story)}{letter}") for letter in "ab"]
        drafts = [replace(draft, uid=draft.title) for draft, _ in made]
        ids = self.pc.ask("add_all", drafts=drafts)["ids"]
        self.open.update(zip(ids, (told for _, told in made), strict=True))
        assert self.pc.ask("add_all", drafts=drafts)["ids"] == []

    def make_up(self, title):
        pc, first = self.pc, self.pc.clock + self.pick(SPANS)
        every, priority = (
            self.pick([None, None, 5 * HOUR, DAY]),
            self.pick(["urgent", "normal", "low"]),
        )
        told = Told(title, pc.now, first, every, urgent=priority == "urgent")
        repeat, told.exempt, told.set_ahead = None, self.dice.random() < 0.3, pc.offset > 0
        if every == DAY:
            told.hour, today = (
                self.dice.randrange(4, 24),
                datetime.fromtimestamp(pc.clock, self.zone),
            )
            repeat = Calendar("daily", str(today.date()), ("FREQ=DAILY",), (f"{told.hour:02}:00",))
            told.first = repeat.after(pc.clock, self.zone)
        elif every:
            told.last = first + self.pick([inf, 2 * every])
            repeat = Interval("again", first, every, None if told.last == inf else told.last)
        elif self.dice.random() < 0.3:
            told.after_done, repeat = 20 * HOUR, AfterDone("after done", 20, "hours")
        draft = Draft(told.title, told.first, repeat, None, priority, quiet_exempt=told.exempt)
        if self.dice.random() < 0.2:
            told.nag_every = 4 * HOUR
            draft = replace(draft, nag=True, nag_every=told.nag_every)
        return replace(draft, warn_before=self.pick([(), (), (2 * HOUR, 5 * MINUTE)])), told

    def answer(self):
        listed = self.unpaused()
        if id := self.pick(listed):
            action = self.pick(["done", "dismiss", "snooze"])
            result = self.pc.ask("answer", id=id, action=action)
            self.answered(id, action, listed[id], result)

    def answered(self, id, action, before, after):
        told, pc = self.open[id], self.pc
        if after["status"] == "snoozed":
            until = datetime.fromisoformat(after["next"]).timestamp() + 1
            told.put_off = pc.now, until - min(pc.offset, 0)
            told.excused_until = max(until, told.excused_until if told.every else until)
            told.moved = {due: at for due, at in told.moved.items() if due > until}
            self.firsts = Counter({key: n for key, n in self.firsts.items() if key[0] != id})
        elif told.every:
            self.one_time_is_over(id, before)
        elif told.after_done:
            next_at = due_of(pc.ask("reminder", id=id))
            assert pc.clock < next_at <= max(pc.clock, due_of(before)) + told.after_done + 1
            self.set_for(told, next_at)
        else:
            assert action != "snooze"
            self.ends(id, "answer")
            if action == "done" and told.document:
                self.finish(told.document)

    def press_done(self):
        banners = self.pc.screen
        single = [key for key, each in banners.items() if "done" in each.buttons]
        if key := self.pick([key for key in single if len(banners[key].reminders) == 1]):
            id = banners[key].reminders[0].id
            before = self.pc.ask("reminder", id=id)
            self.pc.press(key, "done")
            self.answered(id, "done", before, {"status": "done"})

    def clear_all(self):
        self.take_banners_away("dismissed", back_within=5 * MINUTE)

    def restart_server(self):
        self.take_banners_away("lost", back_within=10)

    def take_banners_away(self, how, back_within):
        statuses = {each["id"]: each["status"] for each in self.pc.ask("reminders")}
        for key, banner in list(self.pc.screen.items()):
            if key in self.pc.screen:
                self.pc.press(key, how)
            for id in (each.id for each in banner.reminders if each.occurrence):
                told = self.open[id] if statuses.get(id) == "delivered" else None
                # A repeat's time by a wrong clock is void once that is put right.
                if told and told.urgent and not (told.every and self.pc.offset > SMALL_OFFSET):
                    told.put_off = self.pc.now, self.pc.now + back_within + 1

    def delete(self):
        if id := self.pick([id for id, told in self.open.items() if not told.is_note]):
            self.pc.ask("delete", id=id)
            self.ends(id, "answer")

    def undo(self):
        pc = self.pc
        recent = [id for id, (_, at) in self.ended.items() if pc.now - at < 60 * DAY]
        recent = [id for id in recent if id not in self.open and self.ended[id][0].document is None]
        if not self.believed_a_lie and -YEAR not in self.offsets and (id := self.pick(recent)):
            pc.ask("undo", id=id)
            self.open[id], ended_at = self.ended.pop(id)
            if ended_at <= self.offset_since or pc.offset or self.open[id].every:
                self.open[id].put_off, self.open[id].excused_until = None, pc.now + 2 * DAY
            self.open[id].moved = {}
            self.count["undone"] += 1

    # Time, the program and the desktop

    def wait(self, seconds=None):
        # Without a server it tries every ten seconds, and hours of that show nothing new.
        self.pc.wait(seconds or self.pick(SPANS if self.pc.server_up else SPANS[:3]))
        self.pc.keep_house()

    def sleep(self):
        self.pc.sleep(self.pick(SPANS))

    def be_away_for_weeks(self):
        self.pc.sleep(self.pick([9 * DAY, 40 * DAY]))

    def restart(self):
        self.pick([self.pc.kill, self.pc.quit])()
        self.pc.now += self.pick(SPANS)
        if "set_clock" in self.steps and self.dice.random() < 0.3:
            self.pc.start()
            self.pc.quit()
            self.set_clock()
        self.pc.start()
        self.dnd = False

    def command_with_a_wrong_clock(self):
        self.pc.quit()
        ahead = self.pick(OFFSETS)
        if self.pick(["list", "remind"]) == "list":
            self.pc.ask("reminders", clock_ahead=ahead)
        else:
            told = Told(f"job{len(self.story)}", self.pc.now)
            added = self.pc.ask("add", clock_ahead=ahead, draft=Draft(told.title))
            self.open[added["id"]] = told
            self.believed_a_lie |= self.pc.offset == YEAR and ahead > 0  # a second reading
        self.pc.start()
        self.dnd = False

    def set_clock(self, offset=None):
        offset = self.pick(OFFSETS) if offset is None else offset
        if offset != self.pc.offset:
            self.note_a_lasting_lie()
            self.read_the_screen()
            self.offsets.add(offset)
            self.right_since, self.offset_since = max(self.right_since, self.pc.now), self.pc.now
            if self.pc.offset > offset == SMALL_OFFSET:  # repeats start anew from what it shows
                self.right_since += offset
            for told in self.open.values():  # a snooze may begin again, for its whole length
                if told.put_off:
                    since, until = told.put_off
                    told.put_off = since, max(until, self.pc.now + until - since) + 2 * SMALL_OFFSET
            self.pc.set_clock(offset)

    def note_a_lasting_lie(self):
        if self.pc.offset == YEAR and self.pc.now - self.offset_since >= DAY:
            self.believed_a_lie = True

    def put_clock_right(self):
        self.set_clock(0)

    def travel(self):
        self.read_the_screen()
        self.right_since = self.pc.now + 2 * DAY  # each date has one, and a date may last that long
        self.pc.set_zone(self.pick(ZONES))
        for told in self.open.values():
            told.excused_until += DAY if told.every == DAY else 0

    def lose_server(self):
        self.pc.server_up = not self.pc.server_up
        self.last_word = self.pc.now

    def do_not_disturb(self):
        self.dnd = not self.dnd
        self.pc.see(Dnd, self.dnd)

    # Tasks

    def work(self):
        document = self.pick(DOCUMENTS)
        for id in self.about(document, notes=False):
            self.ends(id, "return")
        return self.pc.leave(document), document

    def glance(self):
        document = self.pick(DOCUMENTS)
        if document in self.asked_for:
            self.may_end |= dict.fromkeys(self.about(document, notes=False), "return")
        self.pc.stay_in(document, self.pick([2, 20]))
        self.pc.stay_in(CHAT, 5)

    def put_off_task(self):
        task, document = self.work()
        self.pc.ask("answer", id=task, action="later", duration=f"{self.pick(SPANS[2:])}s")
        later = max(self.pc.ask("reminders"), key=lambda each: each["id"])
        due = datetime.fromisoformat(later["next"]).timestamp() + 1
        told = Told(later["title"], self.pc.now, due, document=document)
        self.open[later["id"]], told.set_ahead = told, self.pc.offset > 0

    def write_note(self):
        task, document = self.work()
        text = f"note{len(self.story)}"
        self.pc.ask("note", id=task, text=text)
        self.open[task] = Told(text, self.pc.now, document=document, is_note=True)

    def finish_task(self):
        titles = {task["id"]: task["title"] for task in self.pc.tasks()}
        if id := self.pick(titles):
            self.pc.ask("answer", id=id, action="done")
            self.finish(next(each for each in DOCUMENTS if each[1] == titles[id]))

    def finish(self, document):
        for id in self.about(document, notes=True):
            self.ends(id, "answer")

    def close_window(self):
        self.pc.close_window(self.pick(DOCUMENTS))

    def take_me_back(self):
        """And never gets there."""
        if id := self.pick([id for id, told in self.open.items() if told.document]):
            self.pc.ask("answer", id=id, action="resume")
            self.asked_for.add(self.open[id].document)

    def about(self, document, notes):
        found = [(id, told) for id, told in self.open.items() if told.document == document]
        return [id for id, told in found if notes or not told.is_note]
