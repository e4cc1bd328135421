"""The Reminders page, the Move window and a pasted list, by the keyboard alone."""

from guardian.app.api import Api
from guardian.system.home import Home
from tests.rig.clipboard import copy
from tests.rig.product import COMMAND
from tests.rig.screen_reader import ScreenReader
from tests.rig.waiting import wait_until


def test_a_list_is_pasted_and_its_reminders_are_ticked_moved_and_undone(desktop, product):
    reader, api = ScreenReader(desktop, product), Api(Home.at(product.home))
    product.start()
    copy(desktop, "- [ ] call the vet at 5pm\n\n2. take pills every day at 8pm\n")
    reader.open("reminders")
    reader.find("No reminders yet")

    desktop.press("ctrl+v")
    reader.find("20:00, every day")
    assert api.reminders() == []
    desktop.press("Return")
    assert not reader.find("call the vet, today 17:00").checked

    desktop.press("space")
    assert reader.find("call the vet, done today").checked
    desktop.press("m")
    reader.find("Only this time moves")
    reader.enter("9pm")
    reader.find("take pills, today 21:00")
    desktop.press("ctrl+z")
    reader.find("take pills, today 20:00")
    desktop.press("End", "space")
    reader.find("call the vet, today 17:00")

    move = desktop.processes.start(*COMMAND, "move", "1", env=product.env)
    wait_until(lambda: desktop.title().startswith("Move"), "the Move window", timeout=30)
    reader.enter("tomorrow 9")
    assert move.wait(15) == 0
    reader.find("call the vet, tomorrow 09:00")
