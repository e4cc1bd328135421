"""One chat completion. No message made here holds the key, or more of the address than its host."""

import json
import re
import ssl
from typing import Any
from urllib.parse import urlsplit

from guardian.durations import spell_duration
from guardian.errors import Refusal
from guardian.integrations import web
from guardian.settings.schema import LanguageModel
from guardian.system.children import in_background
from monitor.text import clean_text

Json = dict[str, Any]

LARGEST_ANSWER = 2**20
_PATH = "/chat/completions"
_OPENS_THOUGHTS = re.compile(r"\s*[<\[](?:think|thinking|thought)[>\]]", re.IGNORECASE)
_CLOSES_THOUGHTS = re.compile(r"[<\[]/(?:think|thinking|thought)[>\]]", re.IGNORECASE)
_LONGEST_CONCLUSION = 4000


def complete(model: LanguageModel, messages: list[dict[str, str]], schema: Json) -> Json | None:
    """The object that the model gives, within the time-out however slowly the server drips it."""
    answer = in_background(lambda: _request(model, messages, schema))
    try:
        return answer.result(model.timeout)
    except TimeoutError:
        raise Refusal(
            f"The language model did not answer within {spell_duration(model.timeout)}: "
            "try again, or raise the setting language_model.timeout."
        ) from None


def _request(model: LanguageModel, messages: list[dict[str, str]], schema: Json) -> Json | None:
    url, host = _address(model.url)
    if not model.model:
        raise Refusal(
            "No language model is named: guardian config set language_model.model NAME.",
            "model_unnamed",
        )
    shape = {"type": "json_schema", "json_schema": {"name": "reminder_time", "schema": schema}}
    # The one we miss least comes first. Unless told not to, Ollama thinks past the time-out.
    options = {"reasoning_effort": "none", "temperature": 0, "response_format": shape}
    required = {"model": model.model, "messages": messages}
    try:
        response = _post_with_options(url, model, required, options)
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


def _post_with_options(
    url: str, model: LanguageModel, required: Json, options: Json
) -> web.Response:
    """Each rejection drops one option: the one that the server names, or else the first."""
    while True:
        response = _post(url, model, required | options)
        complaint = response.body.decode(errors="replace").lower().replace(" ", "_")
        suspects = [name for name in options if name in complaint]
        if response.status in (400, 422):
            suspects += options
        if not suspects or response.status not in (400, 422, 500):  # gateways send 500
            return response
        options = {name: value for name, value in options.items() if name != suspects[0]}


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
    body, timeout = json.dumps(payload).encode(), model.timeout + 1  # `complete` gives up first
    return web.request(url, headers, limit=LARGEST_ANSWER, timeout=timeout, post=body)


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
                return _answer_in(message, choice.get("finish_reason"))
    except (ValueError, RecursionError):
        pass
    raise Refusal(
        f"What {host} sent is no chat completion: "
        "check the setting language_model.url, which mostly ends in /v1."
    )


def _answer_in(message: Json, finish_reason: object) -> Json | None:
    """The JSON object, wherever a model that thinks aloud has left it. None if there is none."""
    said, thoughts = _said_and_thought(message)
    answer, _ = _object_at(said, said.find("{"))
    cut_off = finish_reason in ("length", "model_length")
    # Prose that was cut off may be thoughts whose closing tag never came.
    if answer is not None and (not cut_off or said.startswith(("{", "```"))):
        return answer
    if cut_off:
        raise Refusal(
            "The language model's answer was cut off at its token limit: raise the limit or the "
            "context size in its server, or use a model that thinks less."
        )
    if message.get("refusal") or not (said or thoughts or message.get("content") == ""):
        raise Refusal(
            "The language model declined to answer: reword the sentence, or try another model."
        )
    return None if said else _conclusion(thoughts)


def _said_and_thought(message: Json) -> tuple[str, str]:
    content = message.get("content")
    *thoughts, said = _CLOSES_THOUGHTS.split(_text(content))
    if _OPENS_THOUGHTS.match(said):
        thoughts, said = [*thoughts, said], ""
    apart = [message.get("reasoning_content"), message.get("reasoning")]
    if isinstance(content, list):
        apart += (chunk.get("thinking") for chunk in content if isinstance(chunk, dict))
    return said.strip(), "".join([*map(_text, apart), *thoughts]).strip()


def _text(content: object) -> str:
    """Of a string, or of the text chunks in a list."""
    match content:
        case str(text) | {"type": "text", "text": str(text)}:
            return text
        case list(chunks):
            return "".join(map(_text, chunks))
    return ""


def _conclusion(thoughts: str) -> Json | None:
    """Some servers file the answer under the thoughts. An object that more follows is a draft."""
    end = thoughts[-_LONGEST_CONCLUSION:].rstrip("`\n ")
    found = (_object_at(end, brace.start()) for brace in re.finditer("{", end))
    return next((answer for answer, stop in found if stop == len(end)), None)


def _object_at(text: str, start: int) -> tuple[Json | None, int]:
    """With where it stops: models that are not held to the schema wrap it in prose."""
    try:
        return json.JSONDecoder().raw_decode(text, start) if start >= 0 else (None, start)
    except (ValueError, RecursionError):
        return None, start
