"""One chat completion. No message made here holds the key, or more of the address than its host."""

import json
import ssl
from urllib.parse import urlsplit

from guardian.durations import spell_duration
from guardian.errors import Refusal
from guardian.integrations import web
from guardian.integrations.language_model.answer import Json, answer_in
from guardian.settings.schema import LanguageModel
from guardian.system.children import in_background
from monitor.text import clean_text

LARGEST_ANSWER = 2**20
_PATH = "/chat/completions"


def complete(model: LanguageModel, messages: list[dict[str, str]], schema: Json) -> Json | None:
    """The object that the model gives, within the time-out however slowly the server drips it."""
    answer = in_background(lambda: _converse(model, messages, schema))
    try:
        return answer.result(model.timeout)
    except TimeoutError:
        raise Refusal(
            f"The language model did not answer within {spell_duration(model.timeout)}: "
            "try again, or raise the setting language_model.timeout."
        ) from None


def _converse(model: LanguageModel, messages: list[dict[str, str]], schema: Json) -> Json | None:
    url, host = _address(model.url)
    if not model.model:
        raise Refusal(
            "No language model is named: guardian config set language_model.model NAME.",
            "model_unnamed",
        )
    shape = {"type": "json_schema", "json_schema": {"name": "reminder_time", "schema": schema}}
    # The one we miss least comes first. Unless told not to, Ollama thinks past the time-out.
    wishes = {"reasoning_effort": "none", "temperature": 0, "response_format": shape}
    needs = {"model": model.model, "messages": messages}
    try:
        response = _negotiate(url, model, needs, wishes)
    except web.NoResponse as failure:
        if isinstance(failure.cause, ssl.SSLCertVerificationError):
            raise Refusal(
                f"The certificate of {host} is not trusted: check the setting language_model.url, "
                "or add its authority to the system's."
            ) from None
        why = failure.cause.strerror if failure.cause else "it gave no proper answer"
        raise Refusal(
            f"The language model at {host} cannot be reached ({why}): "
            "start its server, or check the setting language_model.url."
        ) from None
    if response.status >= 300:
        raise Refusal(_rejection(response, host, model.api_key.strip()))
    return _answer(response.body, host)


def _negotiate(url: str, model: LanguageModel, needs: Json, wishes: Json) -> web.Response:
    """Each rejection costs one wish: the one that the server names, or else the first."""
    while True:
        response = _post(url, model, needs | wishes)
        complaint = response.body.decode(errors="replace").lower().replace(" ", "_")
        suspects = [name for name in wishes if name in complaint]
        if response.status in (400, 422):
            suspects += wishes
        if not suspects or response.status not in (400, 422, 500):  # gateways send 500
            return response
        wishes = {name: wish for name, wish in wishes.items() if name != suspects[0]}


def _address(base: str) -> tuple[str, str]:
    """Where to post, and its host. Both `…/v1` and the whole path are accepted."""
    try:
        parts = urlsplit(base.strip())
        usable = parts.scheme in ("http", "https") and parts.port != 0 and "@" not in parts.netloc
        if usable and parts.hostname:
            path = parts.path.rstrip("/").removesuffix(_PATH) + _PATH
            return parts._replace(path=path).geturl(), parts.hostname
    except ValueError:
        pass
    raise Refusal(
        "The setting language_model.url is no usable address: write it as "
        "http://localhost:11434/v1, and put a key in language_model.api_key.",
        "model_address",
    )


def _post(url: str, model: LanguageModel, payload: Json) -> web.Response:
    headers = {"Content-Type": "application/json"}
    if key := model.api_key.strip():
        if not (key.isascii() and key.isprintable()):
            raise Refusal("The setting language_model.api_key holds odd characters: set it again.")
        headers["Authorization"] = f"Bearer {key}"
    body, patience = json.dumps(payload).encode(), model.timeout + 1  # `complete` gives up first
    return web.request(url, headers, limit=LARGEST_ANSWER, timeout=patience, post=body)


def _rejection(error: web.Response, host: str, key: str) -> str:
    said = f"The language model at {host} answered {error.status}"
    if error.status < 400:
        return f"{said}, a redirect, which is not followed: set language_model.url to its target."
    if error.status in (401, 403):  # its own words may quote a part of the key
        return f"{said}: check the setting language_model.api_key."
    try:
        fault = json.loads(error.body)["error"]
        reason = str(fault["message"] if isinstance(fault, dict) else fault)
        said += f" ({clean_text(reason.replace(key, '…') if key else reason, 160)})"
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    if error.status == 429 or error.status >= 500:
        return f"{said}: try again later."
    return f"{said}: check the settings language_model.url and language_model.model."


def _answer(body: bytes, host: str) -> Json | None:
    try:
        match json.loads(body):
            case {"choices": [{"message": dict(message)} as choice, *_]}:
                return answer_in(message, choice.get("finish_reason"))
    except (ValueError, RecursionError):
        pass
    raise Refusal(
        f"What {host} sent is no chat completion: "
        "check the setting language_model.url, which mostly ends in /v1."
    )
