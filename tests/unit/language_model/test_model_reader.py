"""What is sent to a language model, and what is made of each kind of answer."""

import json
import socket
from dataclasses import replace

import pytest
from jsonschema import Draft202012Validator

from guardian.errors import Refusal
from guardian.integrations import web
from guardian.integrations.language_model.reader import read_with_model
from guardian.settings.schema import LanguageModel
from tests.rig.desk import ZONE, at, clock
from tests.rig.waiting import wait_until

KEY = "sk-very-secret"
IN_TWO_HOURS = '{"type": "relative", "relative": {"unit": "hour", "amount": 2}}'
ANSWER = f'{{"anchor": {IN_TWO_HOURS}}}'
DRAFT = f"Perhaps {ANSWER.replace('2', '5')}, but no."


def read(server, text="Zahnarzt morgen um 17 Uhr", **changes):
    model = replace(LanguageModel(server.url, "small", KEY), **changes)
    return read_with_model(text, model, at("09:00"), ZONE)


def refusal(server, **changes):
    with pytest.raises(Refusal) as caught:
        read(server, **changes)
    assert KEY not in str(caught.value)
    return str(caught.value)


def test_the_model_names_the_time_and_our_code_finds_the_moment_and_the_title(server):
    server.will_read("morgen um 17 Uhr", "absolute", special="tomorrow", hour=17)
    draft = read(server).draft
    assert (draft.title, clock(draft.next_at)) == ("Zahnarzt", "05-05 17:00")
    assert server.keys == [f"Bearer {KEY}"]
    assert server.requests[0]["messages"][-1]["content"] == "Zahnarzt morgen um 17 Uhr"


def test_a_repeat_is_read_in_a_script_without_spaces(server):
    server.will_read("毎週月曜9時に", "recurring", frequency="weekly", daysOfWeek=[1], hour=9)
    draft = read(server, "毎週月曜9時にゴミ出し").draft
    assert (draft.title, clock(draft.next_at)) == ("ゴミ出し", "05-10 09:00")
    assert clock(draft.repeat.after(draft.next_at, ZONE)) == "05-17 09:00"


def test_a_phrase_that_was_never_said_cuts_nothing(server):
    server.will_read("tomorrow", "absolute", special="tomorrow")
    assert read(server, "Müll morgen").draft.title == "Müll morgen"


def test_the_examples_in_the_prompt_fit_the_schema_that_is_sent(server):
    server.will_say('{"anchor": null}')
    assert read(server, api_key="", url=f"{server.url}/chat/completions/") is None
    (request,) = server.requests
    schema = Draft202012Validator(request["response_format"]["json_schema"]["schema"])
    answers = [each["content"] for each in request["messages"] if each["role"] == "assistant"]
    assert [schema.is_valid(json.loads(answer)) for answer in answers] == [True] * 5
    assert not schema.is_valid({"anchor": {"originalPhrase": "soon", "type": "relative"}})
    assert "maxLength" not in json.dumps(schema.schema)  # llama.cpp would enforce none of it
    assert server.keys == [None]


def chunk(text):
    return {"type": "text", "text": text}


def thinking(text):
    return {"type": "thinking", "thinking": [chunk(text)]}


REPLIES = {
    "in a fence": {"content": f"```json\n{ANSWER}\n```"},
    "bare, in prose": {"content": f"Here: {IN_TWO_HOURS}. Anything else?"},
    "after thoughts": {"content": f"<think>{DRAFT}</think>{ANSWER}"},
    "after thoughts that the template opened": {"content": f"{DRAFT}</think>{ANSWER}"},
    "after thoughts in brackets": {"content": f"[THINK]{DRAFT}[/THINK]{ANSWER}"},
    "in thoughts that are never closed": {"content": f"<think>{DRAFT} {ANSWER}"},
    "beside thoughts": {"content": ANSWER, "reasoning": DRAFT},
    "as reasoning_content": {"content": "", "reasoning_content": ANSWER},
    "at the end of reasoning": {"content": None, "reasoning": f"{DRAFT}\n```json\n{ANSWER}\n```"},
    "in chunks": {"content": [thinking(DRAFT), chunk(ANSWER[:9]), thinking(""), chunk(ANSWER[9:])]},
    "in a chunk of thoughts": {"content": [thinking(ANSWER)]},
    "whole before the token limit": {"content": ANSWER + "\n" * 99, "finish": "length"},
}


@pytest.mark.parametrize("where", REPLIES)
def test_the_answer_is_found_and_no_draft_is_taken_for_it(server, where):
    server.will_say(**REPLIES[where])
    assert clock(read(server).draft.next_at) == "11:00"


@pytest.mark.parametrize(
    "reply",
    [
        {"content": "", "reasoning_content": DRAFT},
        {"content": f"<think>{DRAFT}"},
        {"content": "I do not know.", "reasoning": ANSWER},
    ],
)
def test_thoughts_that_end_in_no_answer_are_of_no_use(server, reply):
    server.will_say(**reply)
    assert "of no use" in refusal(server)


@pytest.mark.parametrize(
    "reply",
    [
        {"content": ANSWER[:-1]},
        {"content": DRAFT},
        {"content": f"<think>Perhaps {ANSWER}"},
        {"content": "", "reasoning": f"Perhaps {ANSWER}"},
        {"content": None},
    ],
)
def test_an_answer_that_was_cut_off_says_so(server, reply):
    server.will_say(**reply, finish="length")
    assert "cut off at its token limit" in refusal(server)


@pytest.mark.parametrize(
    ("status", "complaints", "kept"),
    [
        (400, [], {"reasoning_effort", "temperature", "response_format"}),
        (400, ["'temperature' does not support 0"], {"reasoning_effort", "response_format"}),
        (400, ["response_format is not supported"], {"reasoning_effort", "temperature"}),
        (400, ["Unknown: reasoning_effort", "Bad temperature"], {"response_format"}),
        (400, ["invalid think value"], {"temperature", "response_format"}),
        (500, ["Invalid reasoning effort: none"], {"temperature", "response_format"}),
        (422, ["No"] * 2, {"response_format"}),
        (422, ["No"] * 3, set()),
    ],
)
def test_a_rejected_parameter_is_left_out_and_the_schema_goes_last(
    server, status, complaints, kept
):
    for complaint in complaints:
        server.will_fail(status, complaint)
    server.will_say(ANSWER)
    assert clock(read(server).draft.next_at) == "11:00"
    assert server.requests[0]["reasoning_effort"] == "none"
    assert server.requests[-1].keys() == {"model", "messages", *kept}


def test_a_server_that_rejects_even_the_plain_request_is_quoted(server):
    for _ in range(4):
        server.will_fail(400, "No such model")
    assert "400 (No such model)" in refusal(server)


@pytest.mark.parametrize(
    ("kind", "when", "fault"),
    [
        ("absolute", {"hour": 25}, "hour must be from 0 to 23"),
        ("absolute", {"timestamp": 1900000000}, "no field 'timestamp'"),
        ("absolute", {"year": 2020, "month": 1, "day": 1}, "has passed"),
        ("absolute", {"month": 2, "day": 31}, "no such day"),
        ("relative", {"unit": "year", "amount": 1e9}, "too far"),
        ("relative", {"unit": "hour", "amount": float("nan")}, "amount must be"),
        ("recurring", {KEY: 1}, "no field"),
    ],
)
def test_a_wrong_anchor_is_refused_with_its_fault(server, kind, when, fault):
    server.will_read("morgen", kind, **when)
    assert fault in refusal(server)


@pytest.mark.parametrize("nonsense", ["", "At five!", '{"anchor": "5pm"}', '{"a":' * 5000])
def test_nonsense_is_refused(server, nonsense):
    server.will_say(nonsense)
    assert "of no use" in refusal(server)


def test_a_model_that_declines_is_not_taken_for_a_wrong_address(server):
    server.will_say(None, refusal="I cannot help with that.")
    assert "declined to answer" in refusal(server)


def test_a_web_page_is_no_completion(server):
    server.will_send(200, "<html>Welcome</html>")
    assert "language_model.url" in refusal(server)


@pytest.mark.parametrize(
    ("status", "remedy"),
    [
        (401, "language_model.api_key"),
        (404, "language_model.model"),
        (429, "try again later"),
        (500, "try again later"),
    ],
)
def test_a_rejection_gets_its_remedy_and_never_quotes_the_key(server, status, remedy):
    server.will_fail(status, f"No luck with {KEY}")
    assert remedy in refusal(server)


def test_a_rejection_that_is_cut_off_still_gets_its_remedy(server):
    server.will_send(401, "{", **{"Content-Length": "500"})
    assert "language_model.api_key" in refusal(server)


def test_only_the_proxy_of_its_own_scheme_is_heeded(server, monkeypatch, tmp_path):
    (netrc := tmp_path / "netrc").write_text("default login me password other")
    for name in ("no_proxy", "NO_PROXY", "http_proxy", "HTTP_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("NETRC", str(netrc))
    monkeypatch.setenv("ALL_PROXY", server.url.replace("http", "socks5"))
    monkeypatch.setattr(web, "_THIS_COMPUTER", ())
    server.will_say(ANSWER)
    assert (clock(read(server).draft.next_at), server.keys) == ("11:00", [f"Bearer {KEY}"])


def test_the_key_follows_no_redirect(server):
    server.will_send(302, "", Location=f"{server.url}/elsewhere")
    assert "not followed" in refusal(server)


def test_an_answer_that_never_ends_is_given_up(server):
    server.will_drip()
    assert "language_model.timeout" in refusal(server, timeout=0.2)
    wait_until(lambda: server.requests, "the request to arrive")


def test_no_server(server):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/v1"
        assert "start its server" in refusal(server, url=url)


def test_unusable_settings_are_named_and_nothing_is_sent(server):
    assert "no usable address" in refusal(server, url=server.url.removeprefix("http://"))
    assert "no usable address" in refusal(server, url=server.url.replace("//", f"//me:{KEY}@"))
    assert "language_model.model" in refusal(server, model="")
    assert "odd characters" in refusal(server, api_key=f"{KEY}\u200b")
    assert server.requests == []
