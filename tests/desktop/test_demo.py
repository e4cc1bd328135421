"""`guardian demo`, and Insights on its weeks."""

from tests.rig.screen_reader import ScreenReader
from tests.rig.waiting import wait_until


def test_the_demo_shows_a_week_and_leaves_nothing_behind(desktop, product):
    reader = ScreenReader(desktop, product)
    scratch = desktop.folder / "scratch"
    scratch.mkdir()
    process = reader.open("demo", TMPDIR=str(scratch))
    reader.find("Take me back: Finish the grant report")
    reader.find("Take me back: Budget forecast.ods")
    assert [part for part in reader.parts() if part.focusable and not part.name] == []
    assert list(scratch.glob("*/guardian.db"))

    desktop.press("ctrl+2")
    reader.find("Send the invoice, overdue")
    assert [part for part in reader.parts() if part.focusable and not part.name] == []

    desktop.press("ctrl+3")
    assert "the week before" in reader.description("Time on tasks by day")
    reader.find("Latest focus sessions")
    reader.tab_to("Remind me to focus at 09:00: Slack interrupted you")
    desktop.press("space")
    reader.find("You will be reminded to start a focus every weekday at 09:00.")
    desktop.press("space")
    reader.find("Remind me to focus at 09:00")
    reader.activate("Show details")
    assert "Slack: " in reader.description("What interrupts you")
    assert [part for part in reader.parts() if part.focusable and not part.name] == []
    reader.activate("Day")
    wait_until(lambda: "Time on tasks by day" not in reader.names(), "one day's charts")
    reader.activate("Copy as text")
    reader.find("Copied your work of")

    desktop.press("ctrl+4")
    reader.find("Not available in the demo")
    for topic in ("Notifications", "Privacy", "Connections"):
        assert [part for part in reader.parts() if part.focusable and not part.name] == []
        reader.click(f"{topic} settings")
    reader.find("Calendar address")
    assert [part for part in reader.parts() if part.focusable and not part.name] == []

    process.terminate()
    assert process.wait(15) == 0
    assert list(scratch.iterdir()) == []
    assert {path.name for path in product.home.iterdir()} == {"config.toml", "windows.log"}


def test_a_fresh_install_has_no_charts_and_offers_the_demo(desktop, product):
    product.configure(nudges={"min_work": "2m"})  # or a slow start would make the notes a task
    reader = ScreenReader(desktop, product)
    product.start()
    desktop.open_window("Mousepad", "notes")
    product.wait_until_it_sees("notes")
    reader.open("insights")
    reader.find("Your charts are on their way")
    assert "Time on tasks" not in reader.names()
    reader.click("See an example")
    reader.find("This is sample data")
