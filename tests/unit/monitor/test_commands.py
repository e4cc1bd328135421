"""Jobs of a real bash on real terminals, with the waits cut short. This process is their host."""

import os
import pty
import shutil
import signal
import socket
import subprocess
from contextlib import closing, suppress
from dataclasses import replace

import pytest

from monitor.commands import run, spinner, watcher
from monitor.commands.jobs import job_in
from monitor.events import Command
from monitor.linux import pidfd, terminals
from monitor.linux.proc_terminals import ProcTerminals
from monitor.privacy import PrivacyRules
from monitor.reporter import Reporter
from monitor.shared.wakeup import Wakeup
from monitor.source import Window
from tests.rig.waiting import wait_until

BASH = ("bash", "--norc")
MAKE = [("running", "make"), ("ended", "make")]


def soon(condition):
    return wait_until(condition, interval=0.002)


class Tty:
    def __init__(self, folder, *command, pass_fds=()):
        self._master, slave = pty.openpty()
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *command],
            stdin=slave, stdout=slave, stderr=slave, cwd=folder, pass_fds=pass_fds,
            env={"PATH": f"{folder}:{os.environ['PATH']}"},
        )  # fmt: skip
        os.close(slave)
        self.system = ProcTerminals()
        (self.terminal,) = soon(
            lambda: [t for t in self.system.terminals() if t.leader.pid == self.process.pid]
        )

    def type(self, text):
        os.write(self._master, text.encode())

    def wait_for(self, program, kind="works"):
        def job():
            found = job_in(self.terminal, self.system)
            return found if found and (found.program, found.kind) == (program, kind) else None

        return soon(job)

    def finish(self, program):
        os.kill(self.wait_for(program).process.pid, signal.SIGKILL)

    def close(self):
        with suppress(OSError):
            os.close(self._master)
        self._master = -1
        self.process.wait()


class Desk:
    """Steps the source on the test's own thread."""

    def __init__(self):
        self.events = []
        self.rules = PrivacyRules(exclude_titles=("diary",), name_only_apps=("quiet",))
        self.sink = Reporter(self.rules, self.events.append, print)
        self.source, self._wakeup = terminals.commands(), Wakeup()
        self._wakeup.set()
        self.source.look(self.sink)

    def show(self, window, title="bash", app="term"):
        pid = None if window == "chat" else os.getpid()
        self.sink.front(Window(window, "chat" if window == "chat" else app, title, pid=pid))
        self.step()

    def step(self):
        self.source.step(self.sink, self._wakeup)

    def wait(self, seconds):
        end = ProcTerminals().now() + seconds
        soon(lambda: self.step() or ProcTerminals().now() > end)

    def told(self, window="term"):
        commands = (event for event in self.events if isinstance(event, Command))
        own = (each for each in commands if each.window == window and each.state != "idle")
        return [(each.state, each.program) for each in own]

    def expect(self, *told, window="term"):
        soon(lambda: self.step() or len(self.told(window)) >= len(told))
        assert self.told(window) == list(told)

    def close(self):
        self.source.close()
        self._wakeup.close()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("programs")
    for name in ("make", "cargo", "ssh"):
        shutil.copy(shutil.which("sleep"), folder / name)
    (folder / "build.sh").write_text("#!/usr/bin/env bash\nmake 60; true\n")
    (folder / "build.sh").chmod(0o755)
    return folder


@pytest.fixture
def open_tty(folder):
    opened = []

    def open_tty(*command, **options):
        opened.append(Tty(folder, *command or BASH, **options))
        return opened[-1]

    yield open_tty
    for tty in opened:
        tty.close()


@pytest.fixture
def desk(monkeypatch):
    short = {"SHORTEST": 0, "SETTLE": 0.01, "CLOSING": 0.01, "POLL": 0.01, "SERVER_AFTER": 0.02}
    for name, seconds in short.items():
        monkeypatch.setattr(run, name, seconds)
    monkeypatch.setattr(watcher, "AFTER_ENTER", 0)
    with closing(Desk()) as desk:
        desk.show("term")
        yield desk


@pytest.fixture
def making(desk, open_tty):
    """A terminal that has been left while make runs."""
    tty = open_tty()
    tty.type("make 60\n")
    tty.wait_for("make")
    desk.show("chat")
    desk.expect(("running", "make"))
    return tty


@pytest.mark.parametrize(
    ("line", "program", "keys", "is_idle"),
    [("true", "", 0, True), ("true", "", 9, False), ("cat", "cat", 0, False)],
)
def test_a_terminal_is_idle_at_an_empty_prompt(desk, open_tty, line, program, keys, is_idle):
    tty = open_tty()
    tty.type(f"{line}\n")
    tty.wait_for(program, "interactive")
    desk.sink.count(keys=keys)
    desk.show("chat")
    desk.wait(0.01)
    states = [event.state for event in desk.events if isinstance(event, Command)]
    assert states == ["idle"] * is_idle


@pytest.mark.parametrize(
    ("line", "program", "kind"),
    [
        ("nice env A=1 timeout 60 cargo 60", "cargo", "works"),
        ("script -qc 'cargo 60' /dev/null", "cargo", "works"),
        ("./build.sh secret", "build.sh", "works"),
        ("cat /dev/zero | make 60 | tail", "make", "works"),
        ("stty -echo; head -1", "head", "works"),  # as at a prompt for a password
        ("head -1", "head", "interactive"),
        ("stty -icanon; make 60", "make", "interactive"),
        ("ssh 60", "ssh", "interactive"),
    ],
)
def test_what_a_terminal_is_doing(open_tty, line, program, kind):
    tty = open_tty()
    tty.type(f"{line}\n")
    tty.wait_for(program, kind)


def test_a_row_of_jobs_ends_once_when_the_prompt_is_back(desk, open_tty):
    tty = open_tty()
    tty.type("sleep 60; make 60; cargo 60\n")
    tty.wait_for("sleep")
    desk.sink.command_key(is_enter=True)
    desk.expect(("running", "sleep"))
    for program, following in (("sleep", "make"), ("make", "cargo")):
        tty.finish(program)
        tty.wait_for(following)
        desk.step()
        desk.wait(0.01)
        desk.step()
    assert len(desk.told()) == 1
    tty.finish("cargo")
    desk.expect(("running", "sleep"), ("ended", "make"))


@pytest.mark.parametrize("command", [("make", "60"), ("sh", "-c", "make 60; read line")])
def test_a_terminal_that_was_opened_for_one_command(desk, open_tty, command):
    tty = open_tty(*command)
    tty.wait_for("make")
    desk.show("chat")
    tty.finish("make")
    desk.expect(*MAKE)


def test_where_proc_says_nothing_spinners_are_left_and_doctor_says_why(monkeypatch):
    monkeypatch.setattr("monitor.linux.proc_terminals.ProcTerminals.works", lambda _: False)
    with closing(terminals.commands()) as source:
        assert source.detail == "Spinners in titles"
        assert "/proc does not describe processes" in str(source.shortfall)


def test_without_pidfd_the_end_is_polled_for(desk, open_tty, monkeypatch):
    monkeypatch.delattr(pidfd.os, "pidfd_open")
    with closing(terminals.commands()) as source:
        assert "polled" in source.detail
    tty = open_tty("make", "60")
    tty.wait_for("make")
    desk.show("chat")
    tty.finish("make")
    desk.expect(*MAKE)


def test_a_suspended_job_is_dropped_and_may_be_taken_up_again(desk, making):
    desk.show("term")
    making.type("\x1a")
    making.wait_for("", "interactive")
    desk.show("chat")
    desk.show("term")
    making.type("fg\n")
    making.wait_for("make")
    desk.show("chat")
    desk.expect(("running", "make"), ("dropped", "make"), ("running", "make"))


@pytest.mark.parametrize(
    "happen",
    [
        lambda desk, tty: tty.close(),
        lambda desk, tty: desk.sink.closed("term"),
        lambda desk, tty: desk.sink.set_paused(True),
        lambda desk, tty: desk.show("term", "diary"),
    ],
    ids=["tab closed", "window closed", "pause", "private"],
)
def test_what_drops_a_command(desk, making, happen):
    happen(desk, making)
    desk.expect(("running", "make"), ("dropped", "make"))


def test_a_command_is_followed_on_behind_a_private_window(desk, making):
    desk.show("other", "diary")
    making.finish("make")
    desk.expect(*MAKE)


@pytest.mark.parametrize("hidden", [{"title": "diary"}, {"app": "quiet"}])
def test_a_hidden_window_is_not_looked_into(desk, open_tty, hidden):
    open_tty("make", "60").wait_for("make")
    desk.show("term", **hidden)
    desk.sink.command_key(is_enter=True)
    desk.step()
    desk.show("chat")
    assert desk.told() == []


def test_of_two_windows_of_one_process_the_one_in_front_owns_the_job(desk, open_tty):
    desk.show("second")
    desk.wait(0.02)  # a process's start is known to a hundredth of a second
    tty, _ = open_tty(), open_tty()
    tty.type("make 60\n")
    tty.wait_for("make")
    for window in ("term", "chat"):
        desk.show(window)
    desk.expect(("running", "make"), window="second")
    assert desk.told("term") == []


def test_a_job_that_becomes_a_server_is_dropped_and_never_ends(desk, open_tty, monkeypatch):
    monkeypatch.setattr(run, "LATER_LOOKS", [step / 50 for step in range(500)])
    with socket.socket() as shared:
        tty = open_tty("make", "60", pass_fds=[shared.fileno()])
        tty.wait_for("make")
        desk.show("chat")
        desk.expect(("running", "make"))
        shared.bind(("127.0.0.1", 0))
        shared.listen()
    desk.expect(("running", "make"), ("dropped", "make"))
    monkeypatch.setattr(run, "SERVER_AFTER", 60)
    tty.finish("make")
    desk.wait(0.03)
    assert len(desk.told()) == 2


@pytest.mark.parametrize("first", ["job", "spinner"])
def test_a_job_with_a_spinner_ends_once(desk, open_tty, monkeypatch, first):
    monkeypatch.setattr(spinner, "STILL_AFTER", 0.05)
    tty = open_tty()
    tty.type("make 60\n")
    tty.wait_for("make")
    desk.show("term", "⠋ make")
    desk.show("chat")
    for frame in "⠙⠹⠸⠼":
        desk.sink.retitled(Window("term", "term", f"{frame} make"))
    desk.step()
    if first == "spinner":
        desk.expect(*MAKE)
        desk.show("term")
        desk.show("chat")
    tty.finish("make")
    desk.wait(0.07)
    desk.expect(*MAKE)


def test_another_process_with_the_same_number_is_not_waited_on(open_tty):
    tty = open_tty()
    earlier = replace(tty.terminal.leader, started=1.0)
    assert not tty.system.lives(earlier)
    assert tty.system.exit_of(earlier) is None
