"""The menu as a panel sees it, through real messages but without a bus."""

from dataclasses import dataclass
from xml.etree import ElementTree

import pytest
from jeepney import DBusAddress, HeaderFields, Introspectable, Parser, new_method_call

from monitor.shared.dbus import Received
from notifier.linux import dbusmenu
from notifier.linux.dbusmenu import PATH, DBusMenu
from notifier.linux.pystray_parts import build_menu
from notifier.menu import SEPARATOR, Entry

ADDRESS = DBusAddress(PATH, ":1.1", "com.canonical.dbusmenu")
BACK, QUIT = Entry("notes.txt", ("back", "1")), Entry("Quit", ("quit",))


class Host:
    def __init__(self):
        self.chosen, self._offered = [], None
        self.menu = DBusMenu(lambda line: line(None))

    def offer(self, *entries):
        self._offered = build_menu(entries, ("today",), self.chosen.append, self._offered)
        self.signals = [*map(Received, self.menu.replace(self._offered))]
        return [signal.member for signal in self.signals]

    def ask(self, call):
        call.header.serial = 1
        sent = self.menu.exported.answer(Received(call)).serialise(serial=2)
        (reply,) = Parser().feed(sent)
        assert reply.serialise() == sent  # the bus is stricter about padding than the parser
        return reply

    def call(self, method, signature, *arguments):
        return self.ask(new_method_call(ADDRESS, method, signature, arguments))

    def lines(self, parent=0, depth=-1):
        _, (_, _, children) = self.call("GetLayout", "iias", parent, depth, []).body
        return [child for _, child in children]

    def click(self, number):
        self.call("Event", "isvu", number, "clicked", ("i", 0), 0)


@pytest.fixture
def host():
    return Host()


@pytest.mark.parametrize(
    ("label", "sent"),
    [
        ("__init__.py", "____init____.py"),
        ("R&D <b>x", "R&D <b>x"),
        ("two\nlines\0and \ud800", "two lines and \ufffd"),
        ("x" * 100_000, "x" * 79 + "…"),
    ],
    ids=["underscores", "markup", "unprintable", "huge"],
)
def test_labels_stay_text(host, label, sent):
    host.offer(Entry(label, ("go",)))
    assert host.lines()[0][1]["label"] == ("s", sent)


def test_a_click_on_a_line_that_has_gone_does_not_hit_its_successor(host):
    host.offer(BACK, QUIT)
    stale, quit_line = (number for number, _, _ in host.lines())
    assert host.offer(QUIT) == ["LayoutUpdated"]
    host.click(stale)
    assert host.chosen == []
    host.click(quit_line)
    assert host.chosen == [("quit",)]


def test_a_reworded_line_still_takes_the_click(host):
    host.offer(BACK)
    ((number, _, _),) = host.lines()
    assert host.offer(Entry("notes.txt, a minute ago", BACK.command)) == ["ItemsPropertiesUpdated"]
    host.click(number)
    assert host.chosen == [BACK.command]


@dataclass(frozen=True)
class Snooze:
    minutes: int


@pytest.mark.parametrize("command", [Snooze(5), ("snooze", "5m"), 0])
def test_any_command_comes_back_as_it_was_given(host, command):
    host.offer(Entry("Later", command))
    host.click(host.lines()[0][0])
    (chosen,) = host.chosen
    assert chosen is command


def test_a_greyed_line_does_not_inherit_the_number_of_a_separator(host):
    host.offer(BACK, SEPARATOR, QUIT)
    separator = host.lines()[1][0]
    host.offer(BACK, Entry("Watching"), QUIT)
    assert host.lines()[1][0] != separator


def test_an_equal_menu_wakes_no_panel(host):
    host.offer(BACK, SEPARATOR, QUIT)
    assert host.offer(BACK, SEPARATOR, QUIT) == []


def test_each_menu_whose_lines_changed_is_named(host):
    host.offer(Entry("Tasks", children=(BACK,)), Entry("More", children=(QUIT,)))
    tasks, _ = (number for number, _, _ in host.lines())
    host.offer(Entry("Tasks", children=(QUIT, BACK)), Entry("More", children=(QUIT,)))
    assert [signal.body[1] for signal in host.signals] == [tasks]
    host.offer(Entry("Tasks", children=(BACK, QUIT)))
    assert [signal.body[1] for signal in host.signals] == [dbusmenu.ROOT, tasks]
    assert [each[1]["label"][1] for each in host.lines(tasks)] == [BACK.label, QUIT.label]


def test_a_change_serialises_no_line_of_the_other_submenus(host, monkeypatch):
    many = Entry("Coming up", children=tuple(Entry(f"errand {n}", ("do", n)) for n in range(50)))
    host.offer(Entry("Tasks", children=(BACK,)), many)
    before, packed, pack = host.lines()[1], [], dbusmenu.pack
    monkeypatch.setattr(dbusmenu, "pack", lambda *what: packed.append(what) or pack(*what))
    host.offer(Entry("Tasks", children=(QUIT,)), many)
    assert host.lines()[1] == before
    assert len(host.call("GetGroupProperties", "aias", [], []).body[0]) == 54
    assert "Quit" in str(packed) and "errand" not in str(packed)


def test_only_the_lines_and_properties_asked_for_are_sent(host):
    host.offer(BACK, QUIT)
    number = host.lines()[1][0]
    (found,) = host.call("GetGroupProperties", "aias", [number, 99], ["label", "icon-name"]).body
    assert found == [(number, {"label": ("s", "Quit")})]
    assert host.call("GetGroupProperties", "aias", [99], []).body == ([],)


def test_equal_lines_get_numbers_of_their_own(host):
    host.offer(BACK, SEPARATOR, BACK, SEPARATOR, Entry("More", children=(BACK,)))
    lines = host.lines()
    assert len({line[0] for line in lines + host.lines(lines[-1][0])}) == 6


def test_stray_separators_are_left_out(host):
    host.offer(SEPARATOR, BACK, SEPARATOR, SEPARATOR, QUIT, SEPARATOR)
    assert ["type" in properties for _, properties, _ in host.lines()] == [False, True, False]


def test_greyed_lines_submenus_and_hovering_choose_nothing(host):
    host.offer(Entry("Watching"), Entry("More", children=(QUIT,)), BACK)
    greyed, submenu, back = host.lines()
    host.click(greyed[0])
    host.click(submenu[0])
    host.call("Event", "isvu", back[0], "hovered", ("i", 0), 0)
    assert greyed[1]["enabled"] == ("b", False)
    assert host.chosen == []


def test_a_group_of_events_is_handled_and_names_the_unknown_lines(host):
    host.offer(QUIT)
    events = [(number, "clicked", ("i", 0), 0) for number in (host.lines()[0][0], 99)]
    assert host.call("EventGroup", "a(isvu)", events).body == ([99],)
    assert host.chosen == [("quit",)]


def test_the_layout_goes_as_deep_as_asked(host):
    host.offer(Entry("More", children=(QUIT,)))
    assert [len(host.lines(depth=depth)[0][2]) for depth in (1, 2, -1)] == [0, 1, 1]


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (("Explode", None), "UnknownMethod"),
        (("GetLayout", "s", "all"), "InvalidArgs"),
        (("GetLayout", "iias", 99, -1, []), "InvalidArgs"),
    ],
)
def test_a_wrong_call_gets_an_error(host, call, error):
    assert host.call(*call).header.fields[HeaderFields.error_name].endswith(error)


def test_it_describes_itself(host):
    (description,) = host.ask(Introspectable(PATH, ":1.1").Introspect()).body
    arguments = ElementTree.fromstring(description).findall(".//method[@name='GetLayout']/arg")
    assert [each.get("type") for each in arguments] == ["i", "i", "as", "u", "(ia{sv}av)"]
