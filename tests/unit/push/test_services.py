"""`guardian push`, through Apprise to a server on loopback."""

import json

import pytest

from guardian.integrations.push import sending
from guardian.integrations.push.sending import PhoneMessage
from guardian.settings.file import load_settings
from tests.rig.web_service import SECRET, WebService
from tests.rig.workers import work_in_process


@pytest.fixture
def ntfy(monkeypatch):
    work_in_process(monkeypatch)
    with WebService() as service:
        yield service


def channel_is_on(cli):
    return "push" in load_settings(cli.home.config).delivery.channels


def test_a_service_is_added_tried_and_removed(cli, ntfy):
    assert "guardian push add" in cli.refusal("push", "test")
    assert cli("push", "add", ntfy.push_url).out.startswith("Service 1 is ntfy.")
    assert channel_is_on(cli)
    assert ntfy.requests == []

    (report,) = cli.json("push", "test")
    assert (report["service"], report["problem"]) == ("ntfy", None)
    (request,) = ntfy.requests
    assert json.loads(request.body)["topic"] == SECRET
    assert "X-Icon" not in request.headers  # which the phone would fetch from a third party

    assert "channel is off" in cli("push", "remove", "1").out
    assert not channel_is_on(cli)
    assert cli.json("push", "list") == []


@pytest.mark.parametrize("url", [f"pigeon://{SECRET}", SECRET, f"tgram://{SECRET}"])
def test_a_url_that_apprise_does_not_know_is_refused_and_not_repeated(cli, ntfy, url):
    refusal = cli.refusal("push", "add", url)
    assert "does not know this URL" in refusal
    assert SECRET not in refusal
    assert not channel_is_on(cli)


@pytest.mark.parametrize(
    ("status", "cause"),
    [(403, "status 403: check its URL"), (500, "status 500: try again"), (None, "not reached")],
)
def test_a_service_that_fails_says_why_and_spoils_no_other(cli, ntfy, status, cause):
    with WebService() as failing:
        cli("push", "add", failing.push_url)
        cli("push", "add", ntfy.push_url)
        failing.status, failing.body = status, json.dumps({"error": f"no topic {SECRET}"})
        if status is None:
            failing.close()
        ran = cli("push", "test")
    assert ran.status == 1
    assert cause in ran.out
    assert "2  ntfy: sent" in ran.out
    assert SECRET not in ran.out + ran.err + (cli.home.data / "push.json").read_text()


def test_a_service_that_never_answers_is_given_up(cli, ntfy, monkeypatch):
    monkeypatch.setattr(sending, "TIME_LIMIT", 0.05)
    ntfy.answering.clear()
    cli("push", "add", ntfy.push_url)
    assert "did not answer" in cli("push", "test").out


def test_text_stays_text(cli, ntfy):
    message = PhoneMessage("Reminder", "Café <b>R&D</b> :tada: C:\\new")
    as_html = f"json://{ntfy.address}/html?format=html"
    assert sending.send(cli.home, [ntfy.push_url, as_html], message) == [None, None]
    sent = {each.path: json.loads(each.body)["message"] for each in ntfy.requests}
    assert sent["/"] == message.body
    assert "&lt;b&gt;R&amp;D" in sent["/html"]
