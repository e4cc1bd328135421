"""The running program stays small and level. Run with -s to see the figures."""

import pytest

from tests.rig.hands import beats
from tests.rig.meter import cost_of
from tests.rig.stage import stage
from tests.rig.waiting import wait_until

MOST_MEGABYTES = 52
MOST_GROWTH = 1.0  # once the caches of titles are full
DAYS, MINUTES, SWITCHES_A_SECOND = 30, 20, 10


def assert_small_and_level(what, megabytes):
    print(f"\nMB after each {what}:", *(f"{each:.1f}" for each in megabytes))
    assert max(megabytes) <= MOST_MEGABYTES
    assert megabytes[-1] - megabytes[len(megabytes) // 2] <= MOST_GROWTH


@pytest.mark.timeout(1800)
def test_a_month_in_virtual_time():
    def sizes():
        assert "Traceback" not in product.output(), product.output()
        lines = product.output().splitlines()
        found = [float(line.split()[1]) for line in lines if line.startswith("megabytes")]
        return len(found) == DAYS and found

    with stage() as (desktop, product, _):
        product.settings["timezone"] = "UTC"
        product.configure(day={"agenda": True})
        product.start(module="tests.rig.hurried", DAYS=str(DAYS))
        assert_small_and_level("day", wait_until(sizes, "the month to pass", 1700, interval=1))
        assert product.query("SELECT count(*) FROM stays")[0][0] > DAYS * 1000
        assert len(desktop.notifications) > DAYS * 5


@pytest.mark.timeout((MINUTES + 5) * 60)
def test_twenty_minutes_at_ten_switches_a_second():
    with stage() as (_, product, hands):
        product.start()
        costs, a_minute = [], SWITCHES_A_SECOND * 60
        for number in beats(SWITCHES_A_SECOND, MINUTES * 60):
            hands.switch(number, new_title=True)
            hands.press_a_key()
            if number % a_minute == a_minute - 1:
                costs.append(cost_of(product.process.pid))
        product.status()
        assert_small_and_level("minute", [cost.megabytes for cost in costs])
        assert costs[-1].descriptors <= costs[0].descriptors + 2  # a save may be under way
        assert costs[-1].threads <= costs[0].threads + 1
        assert product.query("SELECT count(*) FROM stays")[0][0] > 0.9 * MINUTES * a_minute
