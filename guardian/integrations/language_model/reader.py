"""When to ask the model, and what to make of its answer. The person confirms what comes of it."""

import re
from dataclasses import replace
from datetime import tzinfo
from typing import Any

from guardian.engine.wall_clock import wall_of
from guardian.errors import Refusal
from guardian.sentences.anchors import Anchor, Context, Recurring, anchor_from_json
from guardian.sentences.reading import Reading, Role, Span, Unclear
from guardian.sentences.resolver import resolve
from guardian.sentences.title import UNTITLED
from guardian.sentences.understand import understand_title
from guardian.settings.schema import LanguageModel, Settings
from monitor.text import clean_text

_ROLES: dict[type, Role] = {Recurring: "repeat", Context: "context"}


def wants_model(settings: Settings, outcome: Reading | Unclear) -> bool:
    """Given what the built-in reader returned or raised.

    To that reader, a time in words that it does not know looks like no time at all.
    """
    if not settings.language_model.url:
        return False
    if isinstance(outcome, Unclear):
        return True
    return all(span.role == "priority" for span in outcome.spans)  # "sometime" says when, too


def read_with_model(text: str, model: LanguageModel, now: float, zone: tzinfo) -> Reading | None:
    """None if it finds no time. Blocks for the time-out at most; any thread may call it."""
    from guardian.integrations.language_model.endpoint import complete
    from guardian.integrations.language_model.prompt import ANSWER_SCHEMA, messages_for

    whole = understand_title(text)
    answer = complete(model, messages_for(text, wall_of(now, zone)), ANSWER_SCHEMA)
    try:
        if (anchor := _anchor_in(answer)) is None:
            return None
        timed = resolve(anchor, now, zone)
    except Refusal as refusal:
        fault = str(refusal).replace(model.api_key, "…") if model.api_key else str(refusal)
        raise Refusal(
            f"The language model's answer is of no use ({clean_text(fault, 160).rstrip('.')}): "
            "reword the sentence, or try a larger model."
        ) from None
    # The title is cut from the person's own words. The model writes none of it.
    titled, spans = whole, []
    phrase = anchor.original_phrase.strip()
    if phrase and (found := re.search(re.escape(phrase), text, re.IGNORECASE)):
        spans.append(Span(*found.span(), _ROLES.get(type(anchor.when), "time")))
        rest = understand_title(f"{text[: found.start()].rstrip()} {text[found.end() :].lstrip()}")
        titled = whole if rest.title == UNTITLED else replace(whole, title=rest.title)
    draft = replace(titled, next_at=timed.next_at, repeat=timed.repeat, context=timed.context)
    return Reading(draft, anchor, tuple(spans))


def _anchor_in(answer: dict[str, Any] | None) -> Anchor | None:
    if answer is None:
        raise Refusal("it is not JSON")
    anchor = answer.get("anchor", answer)
    return None if anchor is None else anchor_from_json(anchor)
