"""What the extension must do in each real browser. One start of it serves all these tests."""

import json
import re
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.rig.browsers import Sites
from tests.rig.draft_pages import AREA, CASES, ENDS, FRAME, NEVER, PAGES, PLANTED, STAYS
from tests.rig.recording_host import RecordingHost
from tests.rig.waiting import wait_until
from tests.rig.x11 import Desktop

SITE = "http://chat.example"
ON_ENTER = """<input id=f onkeydown="if (event.key == 'Enter') {}">"""
# What sends the typed word to an address, and the address that may then be told.
SEARCHES = {
    "get_form": (
        "<form action=/untitled><input id=f name=a><input type=hidden name=id value=7></form>",
        "/untitled?id=7",
    ),
    "pushed": (ON_ENTER.format("history.pushState(0, '', `/list?b=${value}&n=2`)"), "/list?n=2"),
    "fragment": (ON_ENTER.format("location.hash = `/find/${value}`"), "/fragment#/find/"),
    "assigned": (ON_ENTER.format("location = `/plain?c=${value}&n=3`"), "/plain?n=3"),
}
OTHER_PAGES = {
    "chat.example/plain": "<title>Plain</title>",
    "chat.example/untitled": "No title",
    "chat.example/moves": "<title>Moves</title><body onkeydown=\"location = '/plain?moved'\">",
    "chat.example/outer": "<title>Outer</title><iframe src=//other.example/ width=100% height=600>",
    "other.example/": "<textarea style='width: 100%; height: 580px'></textarea>",
    "private.example/": FRAME.format(name="okapi", html=AREA),
    **{f"chat.example/{n}": FRAME.format(name=n, html=html) for n, (html, _) in SEARCHES.items()},
}


class EveryBrowser:
    BROWSER = None
    TRIED = tuple(CASES)

    @pytest.fixture(scope="class")
    @classmethod
    def rig(cls):
        with closing(Desktop()) as desktop, Sites(PAGES | OTHER_PAGES) as sites:
            desktop.start()
            browser = cls.BROWSER(desktop, sites)
            with closing(RecordingHost(browser)) as host:
                browser.start(f"{SITE}/plain")
                host.front("Plain", unsent=False)
                yield SimpleNamespace(desktop=desktop, browser=browser, host=host)

    @pytest.fixture(scope="class")
    @classmethod
    def verdicts(cls, rig):
        """For each page: whether it ever held a draft, and whether it does at the end."""
        desktop, host, tabs = rig.desktop, rig.host, {}
        for name in cls.TRIED:
            case = CASES[name]
            tabs[name] = visit(rig, name, f"ready {name}.")
            desktop.type(case.text, delay_ms=8)
            if name not in NEVER:
                host.front(f"typed {name}.", unsent=True)
            if case.then == "click":
                desktop.click_in(rig.browser.window, 0.5, 0.8)
            elif case.then:
                desktop.press(*case.then.split())
            if name in NEVER:
                host.front(f"typed {name}.")
        # A draft that a timer ends, after every other page has had its time.
        last = visit(rig, "cleared_in_background?last", "ready cleared")
        type_a_letter(rig)
        host.front(unsent=True)
        host.show(f"{SITE}/plain")
        wait_until(lambda: last not in host.state["unsent"], "the last draft to end")
        ever = {tab for state in host.of_type("state") for tab in state["unsent"]}
        return {name: (tab in ever, tab in host.state["unsent"]) for name, tab in tabs.items()}

    def test_it_says_hello_and_answers_when_asked(self, rig):
        assert rig.host.messages[0] == {"type": "hello", "version": 1, "browser": rig.browser.NAME}
        told = len(rig.host.messages)
        rig.host.send(type="nonsense")
        rig.host.send(type="ask")
        wait_until(lambda: rig.host.messages[told:], "the answer")

    def test_text_that_is_still_there_is_a_draft(self, verdicts):
        expect(verdicts, STAYS, ever=True, still=True)

    def test_a_draft_ends_when_it_is_sent_or_gone(self, verdicts):
        expect(verdicts, ENDS, ever=True, still=False)

    def test_searches_secrets_and_untouched_text_never_count(self, verdicts):
        expect(verdicts, NEVER, ever=False, still=False)

    def test_typing_sends_one_message_and_pasting_counts_in_another_sites_frame(self, rig):
        desktop, host = rig.desktop, rig.host
        visit(rig, "textarea?copy", "ready textarea")
        type_a_letter(rig)
        host.front("typed", unsent=True)
        told = len(host.messages)
        desktop.type(PLANTED * 3, delay_ms=15)
        desktop.press("ctrl+a", "ctrl+x")
        host.front(unsent=False)
        assert len(host.messages) == told + 1
        tab = visit(rig, "outer", "Outer")

        def paste():
            desktop.click_in(rig.browser.window, 0.5, 0.5)
            desktop.press("ctrl+v")
            return tab in host.state["unsent"]

        wait_until(paste, "the pasted draft")
        desktop.press("ctrl+w")
        wait_until(lambda: {"type": "closed", "tab": tab} in host.messages, "the closing")
        wait_until(lambda: tab not in host.state["unsent"], "its draft to end")

    @pytest.mark.parametrize("name", SEARCHES)
    def test_typed_text_is_left_out_of_the_address(self, rig, name):
        visit(rig, name, f"ready {name}")
        rig.desktop.type(f"zebr{name[:3]}", delay_ms=8)
        rig.desktop.press("Return")
        rig.host.front(address=SITE + SEARCHES[name][1], unsent=False)

    def test_an_address_keeps_what_opens_it_again(self, rig):
        for opened, told in (
            (f"{SITE}/plain?v=abc&q=zebra#/inbox/123", f"{SITE}/plain?v=abc#/inbox/123"),
            ("http://zebra:finch@chat.example/plain?u#access_token=zebra", f"{SITE}/plain?u"),
        ):
            assert rig.host.show(opened) == "opened"
            rig.host.front("Plain", address=told)

    def test_it_selects_a_tab_and_reopens_a_page_without_moving_another(self, rig):
        host, address = rig.host, f"{SITE}/moves"
        tab = visit(rig, "moves", "Moves")
        for wish in ({"tab": tab, "address": address}, {"title": "Moves - Browser"}):
            host.show(f"{SITE}/plain")
            host.front("Plain")
            rig.desktop.open_window("Notes", "notes")
            assert host.show(**wish, reopen=False) == "selected"
            host.front("Moves", tab=tab)
            wait_until(lambda: rig.desktop.front() == rig.browser.window, "the browser's window")
        rig.desktop.press("x")
        host.front("Plain", tab=tab)
        assert host.show(address, tab, "Moves", reopen=False) == "missing"
        assert host.show("file:///nowhere.html") == "missing"
        assert host.show(address, tab, "Moves") == "opened"
        assert host.front("Moves")["tab"] != tab

    def test_a_draft_ends_on_leaving_its_page_and_is_back_with_the_page(self, rig):
        visit(rig, "left?cached", "ready left")
        type_a_letter(rig)
        rig.host.front(unsent=True)
        rig.desktop.click_in(rig.browser.window, 0.5, 0.8)
        rig.host.front("Plain", unsent=False)
        rig.desktop.press("alt+Left")
        rig.host.front("left", unsent=True)

    def test_the_browsers_own_page_cannot_tell(self, rig):
        rig.desktop.press("ctrl+t")
        rig.host.front(address=None, unsent=None)

    def test_it_connects_again_when_the_host_has_died(self, rig):
        host = rig.host
        tab = visit(rig, "textarea?kept", "ready textarea")
        type_a_letter(rig)
        host.front(unsent=True)
        host.die()
        wait_until(
            lambda: host.of_type("hello")[1:] and host.messages[-1]["type"] == "state",
            "a second hello",
        )
        assert tab in host.state["unsent"]

    def test_nothing_is_told_of_a_private_window_and_nothing_opens_there(self, rig):
        rig.browser.open_private("http://private.example/")
        rig.browser.wait_for_title("ready okapi")
        wait_until(lambda: not any(w["focused"] for w in rig.host.state["windows"]), "the blur")
        assert rig.host.show(f"{SITE}/plain?again") == "opened"
        rig.host.front(address=f"{SITE}/plain?again")
        assert len(rig.host.state["windows"]) == 1

    def test_no_message_holds_what_was_typed(self, rig, verdicts):
        said = map(json.dumps, rig.host.messages)
        leaks = [each for each in said if re.search("zebr|finch|okapi|private.example", each)]
        assert not leaks, leaks


def visit(rig, path, title):
    """Opens a tab, and gives its id."""
    assert rig.host.show(f"{SITE}/{path}") == "opened"
    return rig.host.front(title, address=f"{SITE}/{path}", unsent=False)["tab"]


def type_a_letter(rig):
    """On a busy machine, Firefox can drop the first key even after the page has the keyboard."""
    desktop = rig.desktop
    wait_until(lambda: desktop.type("z") or "typed" in desktop.title(), "a key", interval=0.2)


def expect(verdicts, names, ever, still):
    wrong = {name: got for name, got in verdicts.items() if name in names and got != (ever, still)}
    assert not wrong, wrong
