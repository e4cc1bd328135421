from unittest.mock import Mock, call

import pytest

from monitor import supervisor
from monitor.events import Away, Back
from monitor.hotkeys import Hotkey
from monitor.linux import candidates as linux
from monitor.privacy import PrivacyRules
from monitor.reporter import Reporter
from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup
from monitor.source import IdleCounter, Source
from monitor.watch import Monitor, WatchOptions, survey
from tests.rig.waiting import wait_until


class Steady(Source):
    detail = "steady"

    def step(self, sink, wakeup):
        wakeup.wait()


class Failing(Source):
    detail = "failing"

    def step(self, sink, wakeup):
        sink.away("idle", "idle", True)
        raise RuntimeError("broken")


class AlwaysZero(IdleCounter):
    detail = "always zero"

    def seconds_idle(self):
        return 0.0


def refuse():
    raise Unavailable("No such thing.", "Install it.")


@pytest.fixture
def pauses(monkeypatch):
    """Time passes at once: a wait with a limit is noted and not made."""
    noted, wait = [], Wakeup.wait

    def hurry(wakeup, timeout=None):
        if timeout is None or len(noted) >= 200:
            return wait(wakeup)
        return noted.append(timeout)

    monkeypatch.setattr(Wakeup, "wait", hurry)
    return noted


@pytest.fixture
def supervise():
    running = []

    def start(*candidates):
        posted, lost = [], []
        reporter = Reporter(PrivacyRules(), posted.append, lambda: None)
        running.append(supervisor.Supervisor("idle", candidates, reporter, lost.append))
        running[-1].start()
        running[-1].wait_for_first_look(5)
        return running[-1], posted, lost

    yield start
    for each in running:
        each.stop()
        each.join(5)


def test_the_first_source_that_works_wins(supervise):
    watched, _, lost = supervise(refuse, Steady, Failing)
    assert (watched.finding().ok, watched.finding().detail, lost) == (True, "steady", [])


def test_a_missing_source_gives_its_reason_cost_and_remedy(supervise):
    finding = supervise(refuse)[0].finding()
    assert finding.detail.startswith("No such thing. Time away")
    assert (finding.ok, finding.remedy) == (False, "Install it.")


def test_a_source_that_keeps_raising_is_backed_off_and_reported_once(pauses, supervise, caplog):
    _, posted, lost = supervise(Failing)
    wait_until(lambda: len(pauses) == 200)
    assert pauses == [0.5, 1, 2, 4, 8, 16, 32] + [60] * 193
    assert len(lost) == len(caplog.records) == 1
    assert [type(event) for event in posted[:2]] == [Away, Back]


@pytest.mark.parametrize(
    ("error", "is_our_fault"),
    [(ConnectionResetError(), False), (BrokenPipeError(), False), (KeyError(), True)],
)
def test_only_a_fault_of_ours_is_logged_with_a_traceback(supervise, caplog, error, is_our_fault):
    _, _, lost = supervise(type("Cut", (Steady,), {"step": Mock(side_effect=error)}))
    wait_until(lambda: lost)
    assert bool(caplog.records[0].exc_info) == is_our_fault


def test_an_idle_counter_stuck_at_zero_gives_way_to_the_next_source(pauses, supervise):
    watched, _, lost = supervise(AlwaysZero, Steady)
    wait_until(lambda: watched.finding().detail == "steady")
    assert ["always zero" in finding.detail for finding in lost] == [True]


def test_a_source_closes_what_it_owns_in_reverse_order():
    source, resources = Steady(), Mock()
    source.own(resources.first)
    source.own(resources.second)
    source.close()
    Steady().close()
    assert resources.mock_calls == [call.second.close(), call.first.close()]


@pytest.mark.parametrize("session", ["x11", "wayland"])
def test_a_new_hotkey_changes_no_other_row_of_the_table(monkeypatch, tmp_path, session):
    monkeypatch.setattr("monitor.linux.session.is_wayland", lambda: session == "wayland")
    old, new = (
        linux.candidates(WatchOptions(PrivacyRules(), tmp_path, hotkeys=(Hotkey("add", keys, ""),)))
        for keys in ("ctrl+alt+r", "ctrl+alt+t")
    )
    changed = [topic for topic in old if old[topic] != new[topic]]
    assert changed == ["hotkey"]


def test_with_no_desktop_start_refuses_and_the_survey_explains(monkeypatch, tmp_path):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "PULSE_SERVER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path}/none")
    options = WatchOptions(PrivacyRules(), tmp_path, hotkeys=(Hotkey("add", "ctrl+alt+r", ""),))
    with pytest.raises(Unavailable, match="DISPLAY is not set"):
        Monitor(options, print, print, print).start()
    findings = survey(options)
    assert [finding.topic for finding in findings if finding.fatal] == ["display"]
    of_desktop = [each for each in findings if each.topic not in ("commands", "files", "browser")]
    assert all(finding.remedy and not finding.ok for finding in of_desktop)


def test_what_is_missing_is_not_probed_for_while_the_person_is_away(pauses):
    reporter, probes = Reporter(PrivacyRules(), lambda _: None, print), []
    reporter.away("screensaver", "lock", True)

    def once_back():
        probes.append(reporter.locked)
        return refuse() if reporter.locked else Steady()

    watched = supervisor.Supervisor("calls", [once_back], reporter, print)
    watched.start()
    wait_until(lambda: reporter._awaiting_return)
    reporter.away("screensaver", "lock", False)
    wait_until(lambda: watched.source)
    watched.stop()
    assert pauses == [0.5, 1, 2, 4, 8, 16, 32, 60]
    assert probes == [True] * 8 + [False]
