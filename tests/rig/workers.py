"""The jobs of children, done in the test's process to save time."""

import json

from guardian.system import children


def work_in_process(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(children, "_ask_worker", _ask)


def _ask(order, limit):
    return json.loads(json.dumps(children.carry_out(json.loads(json.dumps(order)))))
