"""A chat-completions server on loopback that holds each request to the API's documented schema."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from jsonschema import Draft202012Validator


def _only(required, **properties):
    return {
        "type": "object",
        "required": required,
        "properties": properties,
        "additionalProperties": False,
    }


# The part of OpenAI's CreateChatCompletionRequest that a reader of sentences has any use for.
_REQUEST = Draft202012Validator(
    _only(
        ["model", "messages"],
        model={"type": "string", "minLength": 1},
        messages={
            "type": "array",
            "minItems": 1,
            "items": _only(
                ["role", "content"],
                role={"enum": ["developer", "system", "user", "assistant"]},
                content={"type": "string"},
            ),
        },
        reasoning_effort={"enum": ["none", "minimal", "low", "medium", "high"]},
        temperature={"type": "number", "minimum": 0, "maximum": 2},
        response_format=_only(
            ["type", "json_schema"],
            type={"const": "json_schema"},
            json_schema=_only(
                ["name"],
                name={"type": "string", "pattern": "^[a-zA-Z0-9_-]{1,64}$"},
                schema={"type": "object", "required": ["type"]},
            ),
        ),
    )
)


class ModelServer(ThreadingHTTPServer):
    """Gives its replies in turn. `faults` has what was wrong with any request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.replies, self.requests, self.keys, self.faults = [], [], [], []
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.002], daemon=True).start()

    def will_read(self, phrase, kind, **when):
        self.will_say(json.dumps({"anchor": {"type": kind, kind: when, "originalPhrase": phrase}}))

    def will_say(self, content, finish="stop", **more):
        message = {"role": "assistant", "content": content, "refusal": None, **more}
        choice = {"index": 0, "message": message, "finish_reason": finish, "logprobs": None}
        about = {"id": "chatcmpl-1", "object": "chat.completion", "created": 1, "model": "small"}
        self.will_send(200, json.dumps({**about, "choices": [choice]}))

    def will_fail(self, status, message):
        self.will_send(status, json.dumps({"error": {"message": message, "type": "error"}}))

    def will_send(self, status, body, **headers):
        self.replies.append((status, body.encode(), headers))

    def will_drip(self):
        """Never silent for long enough to trip a socket's time-out, and never done."""
        self.replies.append((200, None, {}))

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.keys.append(self.headers["Authorization"])
        self.server.faults += (error.message for error in _REQUEST.iter_errors(request))
        addressed = (self.path, self.headers["Content-Type"])
        if addressed != ("/v1/chat/completions", "application/json"):
            self.server.faults.append(addressed)
        status, body, headers = self.server.replies.pop(0)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        while body is None and not self.server.closing.wait(0.05):
            self.wfile.write(b" ")
        self.wfile.write(body or b"")

    def do_GET(self):
        self.server.faults.append(f"GET {self.path}")
        self.send_error(405)

    def log_message(self, *_):
        pass
