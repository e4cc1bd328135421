import json

from tests.rig.recordings import REPORT, days, tockler_export


def trace(*lines):
    return "\n".join(json.dumps({"t": f"2025-04-14T{t}:00Z", **line}) for t, line in lines)


def remind(text):
    return {"type": "remind", "text": text}


def test_replay_shows_the_nudge_sums_up_and_leaves_the_home_alone(guardian, home):
    *said, read, total = guardian("replay", tockler_export(*days(0))).out.splitlines()
    assert len(said) == 1
    assert "nudge" in said[0]
    assert "Tender.odt" in said[0]
    assert read.startswith("Read a Tockler export: 5 events, Monday 14 April 2025, 09:00 to")
    assert total == "It would have shown 1 nudge. Nothing was saved."
    assert list(home.data.iterdir()) == [home.config]


def test_with_json_there_is_one_line_for_each_notification_and_no_other(guardian):
    printed = guardian("replay", tockler_export(*days(0, 1)), "--json")
    tasks = [json.loads(line)["task"] for line in printed.out.splitlines()]
    assert tasks == [{"app": REPORT[0], "title": REPORT[1]}] * 2
    assert printed.err == ""


def test_evidence_is_replayed(guardian):
    def focus(app, title, **more):
        return {"type": "focus", "app": app, "title": title, "window": app, **more}

    text = trace(
        ("09:00", focus("kate", "plan.md - Kate")),
        ("09:00", {"type": "file", "window": "kate", "path": "/a/plan.md"}),
        ("09:12", {"type": "written", "path": "/a/plan.md", "asked": True}),
        ("09:12", focus("xterm", "me@desk: ~/kiln")),
        ("09:13", focus("Slack", "(1) general - Slack")),
        ("09:13", {"type": "command", "window": "xterm", "state": "running", "program": "make"}),
        ("09:40", {"type": "command", "window": "xterm", "state": "ended", "seconds": 1620}),
        ("10:00", focus("firefox", "Permit", tab=1, address="https://town.example/a")),
        ("10:00", {"type": "unsent", "tab": 1, "on": True}),
        ("10:01", focus("firefox", "Reply", tab=2, address="https://talk.example/")),
        ("10:01", {"type": "unsent", "tab": 2, "on": True}),
        ("10:02", focus("Spotify", "Spotify")),
        ("10:03", {"type": "tab_closed", "tab": 2}),
        ("11:00", {"type": "end"}),
    )
    said = map(json.loads, guardian("replay", text, "--json").out.splitlines())
    assert [each["body"] for each in said] == [
        "make finished 5 minutes ago.",
        "You left unsent text on town.example 5 minutes ago for talk.example.",
    ]


def test_a_title_that_the_settings_hide_is_never_shown(guardian, home):
    home.config.write_text('[privacy]\nexclude_titles = ["tender"]\n')
    assert "would have shown nothing" in guardian("replay", tockler_export(*days(0))).out


def test_a_refused_sentence_is_a_warning_and_the_replay_goes_on(guardian):
    text = trace(
        ("09:00", remind("")),
        ("09:01", remind("water the fern at 10:00")),
        ("11:00", {"type": "end"}),
    )
    printed = guardian("replay", text, "--json")
    assert printed.err.startswith("2025-04-14T09:00:00+00:00: ")
    assert json.loads(printed.out)["t"] == "2025-04-14T10:00:00+00:00"


def test_a_clock_set_back_is_taken_and_fires_nothing_twice(guardian):
    text = trace(
        ("09:00", remind("water the fern at 10:00")),
        ("10:30", {"type": "back"}),
        ("09:30", {"type": "back"}),
        ("11:00", {"type": "end"}),
    )
    assert len(guardian("replay", text, "--json").out.splitlines()) == 1


def test_a_trace_saved_as_one_array_reads_the_same(guardian):
    text = trace(("09:00", remind("water the fern at 10:00")), ("11:00", {"type": "end"}))
    array = json.dumps([json.loads(line) for line in text.splitlines()], indent=1)
    assert guardian("replay", array).out == guardian("replay", text).out
