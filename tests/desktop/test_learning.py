"""Import, fitting and statistics beside the running program."""

import json
from contextlib import closing
from datetime import UTC, datetime, timedelta

from guardian.store.activity import add_records
from guardian.store.database import open_database
from guardian.store.faults import transaction
from guardian.system.home import Home
from tests.rig import people
from tests.rig.recordings import days, tockler_export
from tests.rig.waiting import wait_until

DRAFT = "*draft.txt - Mousepad"


def profile_of(product):
    file = product.home / "focus_profile.json"
    return json.loads(file.read_text()) if file.exists() else {}


def test_an_import_joins_what_the_running_program_learns_and_skips_what_it_saw(
    desktop, product, tmp_path
):
    product.start()
    chat = desktop.open_window("Slack", "general - Slack")
    desktop.open_window("Mousepad", DRAFT)
    product.wait_until_it_sees(DRAFT)
    offset = timedelta(hours=int(product.settings["timezone"]))
    began = datetime.now(UTC).replace(tzinfo=None) + offset
    desktop.type(text="a few words to begin with", delay_ms=400)

    export = tmp_path / "export.csv"
    seen_live = tockler_export(began, windows=[(("Mousepad", DRAFT), 2 / 60)])
    export.write_text(f"{tockler_export(*days(0, 1))}\n{seen_live}", encoding="utf-8")
    report = product.json("import", str(export))
    assert (report["added_seconds"], report["skipped_seconds"]) == (2 * 70 * 60, 2)

    desktop.focus(chat)
    product.wait_until_it_sees("general - Slack")
    assert product.json("import", str(export))["added_seconds"] == 0
    assert 0 < product.json("stats")["focus_seconds"] < 120
    product.command("quit")
    product.process.wait(30)
    profile = profile_of(product)
    assert profile["interruption_sources"]["Slack"] >= 2
    assert 80 * 60 < sum(profile["focus_by_hour"]) < 82 * 60


def test_the_running_program_has_a_child_fit_the_model_and_takes_it(desktop, product):
    with closing(open_database(Home.at(product.home))[0]) as connection, transaction(connection):
        add_records(connection, people.history(people.lost_in_chats, range(20)))
    product.configure(privacy={"retention": "3650d"})
    product.start()
    wait_until(lambda: profile_of(product).get("model"), "the model to be saved", 60)
    assert product.json("stats")["model"]["in_use"]
