"""The jobs of the calendar's and the phone's children, done in the test's process to save time."""

import json

from guardian.integrations.calendars import refresh
from guardian.integrations.calendars.reader import read_source
from guardian.integrations.push import sending, services


def work_in_process(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("truststore.inject_into_ssl", lambda: None)  # it would outlast the test
    monkeypatch.setattr(refresh, "ask_worker", _ask)
    monkeypatch.setattr(sending, "ask_worker", _ask)


def _ask(group, job, limit):
    push = services.notify_all if "body" in job else services.name_of
    work = read_source if group == "calendar" else push
    return json.loads(json.dumps(work(**json.loads(json.dumps(job)))))
