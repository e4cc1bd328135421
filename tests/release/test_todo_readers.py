"""Real programs and our to-do files: todoman, a Radicale server and LibreOffice Calc."""

import json
import os
import socket
import subprocess
from contextlib import suppress

import pytest
import requests

from guardian.app.api import Api
from guardian.engine.data.reminder import Draft
from guardian.engine.data.repeat import AfterDone
from guardian.settings.zones import zone_named
from guardian.store.reminders import load_reminders
from guardian.system.home import Home
from tests.rig.todos import table
from tests.rig.waiting import wait_until

ZONE = "Europe/Berlin"
SENTENCES = (
    "call the vet tomorrow at 5pm, urgent",
    "take meds every day at 8am and 8:30pm, nag me until done",
    "stand up every other week on monday and thursday at 9:45 New York time",
    "pay the rent every month on the 31st",
    "hide the eggs every easter",
    "stretch every 90 minutes 5 times",
    "check the bleed when I open Inkscape",
    "sort the photos",
)


def home_in(folder):
    api = Api(Home.at(folder))
    api.change_settings({"timezone": ZONE})
    return api


def contents(api):
    """By title, since a server has its own order."""
    listed = {each.title: vars(each) | {"id": 0} for each in api.reminders()}
    with api.reading() as connection:
        for each in load_reminders(connection):
            draft = Draft("", each.next_at, each.repeat)
            listed[each.title]["firings"] = [*map(int, draft.firings(zone_named(ZONE), 40))]
    return listed


@pytest.fixture
def api(tmp_path):
    api = home_in(tmp_path / "first")
    drafts = [api.drafts.read(sentence).options[0].draft for sentence in SENTENCES]
    detailed = Draft(
        'Café; "R&D", 日本語 ' * 6 + "end",
        drafts[0].next_at,
        AfterDone("3 days after it is done", 3, "days"),
        body="C:\\Notes\\new\nsecond, line",
        tags=("home", "a;b"),
        link="https://example.org/map/@52.5,13.4;z",
        warn_before=(86400, 600),
    )
    api.add_all([*drafts, detailed])
    api.move(4, drafts[3].next_at + 7200)
    api.todos.export(tmp_path / "out.ics")
    return api


@pytest.fixture
def radicale(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        host = f"127.0.0.1:{free.getsockname()[1]}"
    options = ("--config", "", "--server-hosts", host, "--auth-type", "none")
    command = ["radicale", *options, "--storage-filesystem-folder", str(tmp_path / "server")]
    with subprocess.Popen(command) as server, requests.Session() as session:
        session.trust_env, session.auth = False, ("me", "")

        def answers():
            with suppress(requests.ConnectionError):
                return session.request("PROPFIND", f"http://{host}/me/").ok

        try:
            wait_until(answers, "Radicale to start")
            yield lambda method, **more: session.request(method, f"http://{host}/me/list/", **more)
        finally:
            server.terminate()


def todoman(tmp_path, *words):
    """It wants a file for each to-do, as Radicale stores them."""
    config = tmp_path / "todoman.py"
    lists, cache = tmp_path / "server/collection-root/me/*", tmp_path / "todoman.db"
    config.write_text(f"path = {str(lists)!r}\ncache_path = {str(cache)!r}\n")
    environment = os.environ | {"TODOMAN_CONFIG": str(config), "TZ": ZONE}
    ran = subprocess.run(["todoman", *words], env=environment, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")
    return ran.stdout


def upload(radicale, tmp_path):
    headers = {"Content-Type": "text/calendar; charset=utf-8"}
    put = radicale("PUT", data=(tmp_path / "out.ics").read_bytes(), headers=headers)
    assert put.status_code == 201


def imported_from(radicale, tmp_path):
    (tmp_path / "back.ics").write_bytes(radicale("GET").content)
    other = home_in(tmp_path / "second")
    return other, other.todos.take_in(tmp_path / "back.ics")


def test_what_radicale_gives_back_imports_the_same(api, radicale, tmp_path):
    upload(radicale, tmp_path)
    other, imported = imported_from(radicale, tmp_path)
    assert (imported.added, imported.details) == (9, [])
    assert contents(other) == contents(api)
    assert api.todos.take_in(tmp_path / "back.ics").known == 9


def test_todoman_shows_the_times_of_the_file_as_we_wrote_it(api, tmp_path):
    head, *todos = (tmp_path / "out.ics").read_bytes().split(b"BEGIN:VTODO")
    (folder := tmp_path / "server/collection-root/me/list").mkdir(parents=True)
    for number, todo in enumerate(todos):
        whole = head + b"BEGIN:VTODO" + todo.removesuffix(b"END:VCALENDAR\r\n") + b"END:VCALENDAR"
        (folder / f"{number}.ics").write_bytes(whole)
    shown = {each["summary"]: each for each in json.loads(todoman(tmp_path, "--porcelain", "list"))}
    ours = {each.title: each.due and each.due.timestamp() for each in api.reminders()}
    ours["pay the rent"] = contents(api)["pay the rent"]["firings"][0]  # it knows no RDATE
    assert {title: each["due"] for title, each in shown.items()} == ours
    assert shown["call the vet"]["priority"] == 1


def test_what_todoman_changes_wins(api, radicale, tmp_path):
    upload(radicale, tmp_path)
    ids = {
        each["summary"]: each["id"] for each in json.loads(todoman(tmp_path, "--porcelain", "list"))
    }
    todoman(tmp_path, "done", str(ids["call the vet"]))
    todoman(tmp_path, "edit", str(ids["check the bleed"]), "--due", "2036-05-01 17:00")
    other, imported = imported_from(radicale, tmp_path)
    bleed = contents(other)["check the bleed"]
    shown = json.loads(todoman(tmp_path, "--porcelain", "show", str(ids["check the bleed"])))
    assert (bleed["due"].timestamp(), bleed["context"]) == (shown["due"], None)
    assert (imported.finished, len(imported.chosen)) == (1, 1)


@pytest.mark.parametrize("language", [1033, 2057, 1031], ids=["US", "British", "German"])
def test_a_todoist_file_that_calc_saved_again_is_the_same(tmp_path, language):
    days = ("3 Mar", "2040-04-25", "2040-05-01 17:00", "15 Mar 2040", "5pm", "every friday at 4pm")
    rows = (f'task,Café {n} @home,"a, ""b""\nc",4,1,{day},en,{ZONE}' for n, day in enumerate(days))
    (path := tmp_path / "tasks.csv").write_text(table("section,Work", *rows), "utf-8-sig")
    subprocess.run(
        [
            *("soffice", "--headless", f"-env:UserInstallation={(tmp_path / 'calc').as_uri()}"),
            f"--infilter=CSV:44,34,76,1,,{language},false,true",  # which turns words into dates
            *("--convert-to", "csv:Text - txt - csv (StarCalc):59,34,1"),
            *("--outdir", tmp_path / "saved", path),
        ],
        check=True,
    )
    saved = tmp_path / "saved/tasks.csv"
    assert b"Caf\xe9" in saved.read_bytes()
    first, second = home_in(tmp_path / "first"), home_in(tmp_path / "second")
    assert first.todos.take_in(path).unread == second.todos.take_in(saved).unread == []
    assert contents(second) == contents(first)
    assert first.todos.take_in(saved).added == 0
