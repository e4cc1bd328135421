"""Finds the JSON object in a completion, wherever a model that thinks aloud has left it."""

import json
import re
from typing import Any

from guardian.errors import Refusal

Json = dict[str, Any]

_OPENS_THOUGHTS = re.compile(r"\s*[<\[](?:think|thinking|thought)[>\]]", re.IGNORECASE)
_CLOSES_THOUGHTS = re.compile(r"[<\[]/(?:think|thinking|thought)[>\]]", re.IGNORECASE)
_LONGEST_CONCLUSION = 4000


def answer_in(message: Json, finish_reason: object) -> Json | None:
    """None if the model said something else."""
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
