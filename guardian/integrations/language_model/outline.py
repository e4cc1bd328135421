"""A JSON Schema in few words.

Written out, the anchor's schema takes over 4,000 tokens: more than a local server's usual context.
"""

import json

from guardian.sentences.anchor_schema import Schema


def outline(schema: Schema) -> str:
    """Much like a TypeScript type. A long part that comes again is "as" its first field."""
    return _Outliner().of(schema, "")


class _Outliner:
    def __init__(self) -> None:
        self._first_named: dict[str, str] = {}

    def of(self, schema: Schema, name: str) -> str:
        shape = json.dumps({key: each for key, each in schema.items() if key != "description"})
        if len(shape) > 200 and schema["type"] != "array":
            if shape in self._first_named:
                return f"as {self._first_named[shape]}"
            self._first_named[shape] = name
        if schema["type"] == "object":
            return f"{{{', '.join(self._field(schema, each) for each in schema['properties'])}}}"
        if schema["type"] == "array":
            return f"[{self.of(schema['items'], f'an item of {name}')}]"
        return _values(schema)

    def _field(self, parent: Schema, name: str) -> str:
        schema = parent["properties"][name]
        field = f"{name}{'' if name in parent['required'] else '?'}: {self.of(schema, name)}"
        return f"{field} /* {schema['description']} */" if "description" in schema else field


def _values(schema: Schema) -> str:
    match schema:
        case {"type": "string", "enum": words}:
            return "|".join(map(json.dumps, words))
        case {"enum": [least, *_, most]} | {"type": "integer", "minimum": least, "maximum": most}:
            return f"{least}..{most}"
    return str(schema["type"])
