"""The running program. The tray has the main thread, and the engine the loop's."""

import logging
import signal
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from guardian.app.api import Api
from guardian.app.handlers import execute
from guardian.app.links import open_link
from guardian.app.operations import Controls, Json, WindowName, names_in, perform
from guardian.app.results import Check, copied
from guardian.app.session import Session
from guardian.app.toast_answers import answer_route
from guardian.daemon.alarms import Alarms
from guardian.daemon.calendar_updater import CalendarUpdater
from guardian.daemon.change_alerts import ChangeAlerts
from guardian.daemon.checkup import Checkup
from guardian.daemon.driver import Driver
from guardian.daemon.housekeeping import Housekeeping
from guardian.daemon.loop import Loop
from guardian.daemon.problems import Problems
from guardian.daemon.sample_nudge import SampleNudge
from guardian.daemon.sender import Sender
from guardian.daemon.similar_titles import SimilarTitles
from guardian.daemon.tray_commands import Command
from guardian.daemon.tray_view import tray_view
from guardian.daemon.way_back import WayBackWorker, bring_own_forward
from guardian.daemon.window_opener import PROMPTS, WindowOpener
from guardian.durations import HOUR, MINUTE
from guardian.engine.effects import Effect, GoBack, OpenLink, OpenWindow, Show, Withdraw
from guardian.errors import Refusal
from guardian.settings.live import LiveSettings, watch_options
from guardian.settings.zones import effective_zone
from guardian.system.control.hosts import reach_hosts
from guardian.system.home import Home
from monitor.browser.known import KnownBrowsers
from monitor.prompts import Prompts
from monitor.shared.probe import Finding
from monitor.strokes import NextKey
from monitor.watch import Monitor
from notifier.banners import Banners
from notifier.message import Answer
from notifier.tray import Tray

log = logging.getLogger(__name__)

NETWORK_BACK_AFTER = 5.0  # seconds from waking
LONGEST_WITHOUT_HOTKEYS = MINUTE  # the window that asked for it may have died
NO_TRAY = (
    "There is no tray to show the icon in. Nudges and reminders work all the same: "
    "`guardian status` shows what you were doing, and `guardian doctor` how to get a tray."
)


class Resident(Controls):
    def __init__(self, home: Home, settings: LiveSettings, session: Session) -> None:
        self._home, self._settings, self._engine = home, settings, session.engine
        self._loop = loop = Loop(self._settle, self._clock_jumped)
        self._alarms = Alarms()
        self._alerts = ChangeAlerts((home.config, home.database), loop.check_now, loop.wake)
        self._driver = driver = Driver(session, self._alarms, on_alarm=loop.wake)
        self._meeting = threading.Lock()
        self._monitor = Monitor(
            watch_options(settings.current),
            post=partial(loop.post, driver.observe),
            on_hotkey=self._hotkey,
            on_trouble=partial(loop.post, self._trouble),
            known=KnownBrowsers(home.browsers),
            prompts=Prompts(PROMPTS, lambda *news: self._windows.hear_of_keys(*news)),
        )
        self._banners = Banners(
            on_answer=partial(loop.post, self._or_tell, self._answer),
            on_ready=partial(loop.post, self._server_ready),
            portable=settings.current.desktop.portable,
            route=answer_route(home),
        )
        self._sender = Sender(
            home, lambda: settings.current, self._banners, partial(loop.post, driver.receipt)
        )
        self._windows = WindowOpener(self._monitor, self._sender)
        self._way_back = WayBackWorker(self._monitor, self._sender)
        self._sample = SampleNudge(home, self._monitor, self._sender)
        self._calendars = CalendarUpdater(home, settings, driver, loop.post)
        self._housekeeping = Housekeeping(home, session)
        self._similar_titles = SimilarTitles(self._engine, loop.post)
        self._tray = Tray(
            tray_view(self._engine, driver.now()),
            on_choice=partial(loop.post, self._or_tell, self._choose),
            on_presence=partial(loop.post, self._tray_presence),
        )
        self._problems = Problems(settings, driver, self._sender)
        session.with_problems = self._problems.add_to
        self._watching = True
        self._no_hotkeys_until: float | None = None
        self._drawn_revision = -1
        self.fatal: Finding | None = None

    def start(self) -> None:
        self._follow_pause()
        self._sender.adopt(self._engine.adopt_banners(self._driver.now()))
        self.meet_browsers()
        if sys.platform == "linux":
            signal.signal(signal.SIGTSTP, lambda *_: self._loop.post(self._stand_still))
        self._monitor.start()
        self._loop.post(self._driver.wake_up)
        self._loop.post(self._calendars.check)
        self._loop.post(self._keep_house)
        self._loop.post(self._welcome)
        self._alerts.start()
        self._alarms.every("house", HOUR, partial(self._loop.post, self._keep_house))
        checkup = Checkup(self._settings, self._driver, self._sender, self._alerts, self.reload)
        self._loop.start(checkup)

    def run(self) -> None:
        """On the main thread, until `quit`."""
        self._tray.run()

    def quit(self) -> None:
        """From any thread, or a signal handler."""
        self._tray.stop()

    def close(self) -> None:
        self._monitor.stop()
        self._sample.withdraw()
        self._loop.post(self._withdraw_passing)
        self._loop.stop()
        self._alerts.close()
        self._driver.finish()
        self._alarms.close()
        self._sender.close()

    def tell_of(self, refusal: Refusal) -> None:
        log.warning("%s", refusal)
        self._sender.tell("start", "Commands cannot reach Intent Guardian", str(refusal))

    def reload(self) -> None:
        if self._settings.refresh() and not self._settings.problem:
            settings = self._settings.current
            self._engine.configure(settings, effective_zone(settings))
            self._engine.advance(self._driver.now())
            self._configure_monitor()
        if self._no_hotkeys_until and self._no_hotkeys_until < time.monotonic():
            self.suspend_hotkeys(False)
        self._calendars.check()
        self._driver.check_store()

    def take_appointments(self) -> None:
        self._calendars.take()

    def open(self, window: WindowName) -> None:
        self._windows.open(window)

    def bring_forward(self, own_title: str) -> str:
        return bring_own_forward(self._monitor, own_title)

    def ask_where_to_move(self, id: int) -> None:
        self._windows.open("move", str(id))

    def next_early_key(self, prompt: str, window: int, active: bool) -> NextKey:
        holder = self._monitor.key_holder()
        return holder.next_key(prompt, window, active) if holder else NextKey(more=False)

    def prompt_closed(self, prompt: str) -> None:
        if holder := self._monitor.key_holder():
            holder.prompt_closed(prompt)

    def confirm_reminder(self, id: int) -> None:
        """For one that was typed and saved before the person could see how it was read."""
        added = Api(self._home, self._execute).reminder(id)
        self._sender.tell("added", f"Added: {added.title}", added.when[:1].upper() + added.when[1:])

    def sample_nudge(self, shown: bool = True) -> None:
        (self._sample.show if shown else self._sample.withdraw)()

    def suspend_hotkeys(self, on: bool) -> None:
        self._no_hotkeys_until = time.monotonic() + LONGEST_WITHOUT_HOTKEYS if on else None
        self._configure_monitor()

    def follow_address(self, address: str) -> None:
        self._sender.follow(address)

    def findings(self) -> list[Check]:
        groups = self._monitor.findings(), self._banners.findings(), self._tray.findings()
        return [copied(Check, finding) for group in groups for finding in group]

    def meet_browsers(self) -> None:
        with self._meeting:
            for host in reach_hosts(self._home, but=self._monitor.browsers.links):
                self._monitor.browsers.attach(*host)

    def connected_browsers(self) -> list[str]:
        return self._monitor.browsers.connected()

    def handle(self, name: str, arguments: Json) -> Any:
        """A request from another process, on the control server's thread."""
        # These need nothing of the engine, and either take a while or must not wait for it.
        slow = self.findings, self.meet_browsers, self.bring_forward
        if name in (each.__name__ for each in (*slow, self.next_early_key, self.prompt_closed)):
            return perform(self, name, arguments)
        return self._loop.call(partial(self._execute, name, arguments))

    def _execute(self, name: str, arguments: Json) -> Any:
        self.reload()
        if name in names_in(Controls):
            return perform(self, name, arguments)
        return execute(self._driver.session, name, arguments, self._driver.now())

    def _configure_monitor(self) -> None:
        options = watch_options(self._settings.current)
        self._monitor.configure(replace(options, hotkeys=()) if self._no_hotkeys_until else options)

    def _answer(self, answer: Answer) -> None:
        if not self._sample.take(answer):
            self._driver.answer(answer)

    def _choose(self, command: Command) -> None:
        command.method(Api(self._home, self._execute), *command.arguments)

    def _hotkey(self, name: str) -> None:
        """On the hotkeys' thread."""
        if name in PROMPTS:
            self._windows.open_for_hotkey(name)
        elif self._sample.is_shown:
            self._sample.go_back()
        else:
            back = partial(Api(self._home, self._execute).back, last=True)
            self._loop.post(self._or_tell, back)

    def _stand_still(self) -> None:
        """Ctrl+Z. On X11, a stopped program's hotkey would freeze the keyboard."""
        self.suspend_hotkeys(True)
        if sys.platform == "linux":
            signal.raise_signal(signal.SIGSTOP)
        self.suspend_hotkeys(False)

    def _or_tell(self, work: Callable[..., None], *arguments: object) -> None:
        """A click has no terminal to be refused in."""
        try:
            work(*arguments)
        except Refusal as refusal:
            self._sender.tell("refusal", "That did not work", str(refusal))

    def _settle(self) -> None:
        self._driver.settle(self._carry_out)
        self._follow_pause()
        self._problems.announce()
        if self._drawn_revision != self._engine.revision:
            self._drawn_revision = self._engine.revision
            self._similar_titles.follow()
            self._tray.update(tray_view(self._engine, self._driver.now()))

    def _carry_out(self, effect: Effect) -> None:
        match effect:
            case Show(notification):
                self._sender.deliver(notification)
            case Withdraw(key):
                self._sender.withdraw(key)
            case GoBack():
                self._way_back.go(effect)
            case OpenWindow(name):
                self.open(name)
            case OpenLink(link):
                threading.Thread(target=self._or_tell, args=(open_link, link), daemon=True).start()

    def _withdraw_passing(self) -> None:
        """Nudges and meeting alerts go stale once we are gone. A reminder's text still counts."""
        self._engine.outbox.withdraw_settled(
            lambda shown: (
                not shown.offer and shown.kind not in ("meeting", "warning", "drift", "thought")
            )
        )

    def _follow_pause(self) -> None:
        wanted = self._settings.privacy_known and self._engine.is_watching(self._driver.now())
        if wanted != self._watching:
            self._watching = wanted
            (self._monitor.resume if wanted else self._monitor.pause)()

    def _clock_jumped(self, before: float, after: float) -> None:
        self._driver.clock_jumped(before, after)
        self._calendars.outdate(NETWORK_BACK_AFTER)

    def _welcome(self) -> None:
        """Whoever has written settings already needs no introduction."""
        memory = self._engine.context.memory
        if not memory.welcomed and not self._home.config.exists():
            self.open("welcome")
        memory.welcomed = True

    def _keep_house(self) -> None:
        self._housekeeping.run(self._driver.now())

    def _server_ready(self) -> None:
        self._driver.retry_deliveries()
        self._sender.retry()

    def _tray_presence(self, present: bool) -> None:
        self._sender.tray_present = present
        self._driver.retry_deliveries()
        if present:
            return
        log.warning(NO_TRAY)
        print(NO_TRAY, flush=True)
        memory = self._engine.context.memory
        if self._settings.lenient and not memory.no_tray_noted:  # nobody reads the terminal
            memory.no_tray_noted = True
            body = "There is no tray for its icon. To open it, start it again from your apps."
            self._sender.tell("tray", "Intent Guardian is running", body)

    def _trouble(self, finding: Finding) -> None:
        if finding.fatal:
            self.fatal = finding
            self.quit()
        else:
            self._sender.tell(finding.topic, finding.detail, finding.remedy)
