"""What the engine's notifications become on the phone."""

from guardian.engine.data.reminder import Draft, WayBack
from guardian.engine.tasks.views import Appointment
from guardian.integrations.push.sending import PhoneMessage, phone_message
from guardian.settings.schema import Calendars, Day, Delivery
from monitor.events import Away, Call
from tests.rig.desk import Desk, at, clock

WITH_PHONE = Delivery(channels=("banner", "push"))


def pushed(desk):
    return [(clock(each.t), phone_message(each)) for each in desk.shown if "push" in each.channels]


def test_the_ladder_sends_an_urgent_reminders_title_and_not_its_notes():
    desk = Desk(delivery=WITH_PHONE)
    desk.add("stove", "10:00", priority="urgent", body="the door code is 1234")
    desk.add("mop", "10:00", priority="normal")
    desk.until("12:00")
    message = PhoneMessage("Urgent reminder", "stove")
    assert pushed(desk) == [("10:05", message), ("10:15", message)]


def test_an_answer_in_time_keeps_the_phone_silent():
    desk = Desk(delivery=WITH_PHONE)
    desk.add("stove", "10:00", priority="urgent")
    desk.until("10:04")
    desk.press("done")
    desk.until("12:00")
    assert (len(desk.shown), pushed(desk)) == (1, [])


def test_it_rings_at_once_when_nobody_is_there():
    desk = Desk(delivery=WITH_PHONE)
    desk.add("stove", "10:00", priority="urgent")
    desk.see(Away, "lock")
    desk.until("10:01")
    assert pushed(desk) == [("10:00", PhoneMessage("Urgent reminder", "stove"))]


def test_a_reminder_that_is_named_after_a_window_goes_without_its_name():
    desk = Desk(delivery=WITH_PHONE)
    draft = Draft("Back to salaries.ods", at("10:00"), priority="urgent")
    way_back = WayBack("t1", "salaries.ods", "Calc", "salaries.ods - Calc", None)
    desk.engine.actions.add(draft, desk.now, way_back)
    desk.settle()
    desk.until("10:06")
    assert "salaries" in desk.shown[-1].title
    assert pushed(desk) == [
        ("10:05", PhoneMessage("Urgent reminder", "Back to a task that you put off"))
    ]


def test_text_that_is_hidden_on_the_screen_is_hidden_on_the_phone():
    desk = Desk("09:50", delivery=WITH_PHONE)
    desk.add("pills", "10:00", priority="urgent")
    desk.see(Call, on=True, app="zoom")
    desk.until("10:06")
    ((_, message),) = pushed(desk)
    assert "hidden" in message.body
    assert "pills" not in str(message)


def test_the_agenda_never_goes_and_a_meeting_goes_without_its_name():
    desk = Desk("05:00", day=Day(), calendar=Calendars(alert=300))
    desk.engine.set_appointments([Appointment("Job interview", at("10:00"), at("11:00"))])
    desk.settle()
    desk.until("10:00")
    assert {each.kind: phone_message(each) for each in desk.shown} == {
        "agenda": None,
        "meeting": PhoneMessage("Intent Guardian", "[!] Meeting in 5 minutes"),
    }
