"""What must work in every frozen program: the parts that are loaded late, by name or in a child."""

import json
import subprocess
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

CALENDAR = """\
BEGIN:VCALENDAR
VERSION:2.0
X-WR-CALNAME:Team
BEGIN:VEVENT
UID:1
SUMMARY:Stand-up
DTSTART;TZID=Europe/Berlin:{day:%Y%m%d}T090000
DURATION:PT15M
RRULE:FREQ=DAILY;COUNT=3
END:VEVENT
END:VCALENDAR
"""


class _FeedAndInbox(BaseHTTPRequestHandler):
    def do_GET(self):
        self._answer(CALENDAR.format(day=datetime.now(UTC) + timedelta(days=2)).encode())

    def do_POST(self):
        self.server.posted.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self._answer(b"{}")

    def _answer(self, body):
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


class EveryInstaller:
    """Needs the fixture `product`, with `command_line` and `path_in_data`."""

    @pytest.fixture
    def server(self):
        with ThreadingHTTPServer(("127.0.0.1", 0), _FeedAndInbox) as server:
            server.posted, server.address = [], f"127.0.0.1:{server.server_port}"
            threading.Thread(target=server.serve_forever, daemon=True).start()
            yield server
            server.shutdown()

    def test_every_module_loads(self, product):
        done = product.command("--check-bundle", check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        assert int(done.stdout.split()[0]) > 200

    def test_it_reads_a_calendar_feed(self, product, server):
        report = product.json("calendar", "add", f"http://{server.address}/team.ics")
        assert (report["name"], report["meetings"], report["faults"]) == ("Team", 3, [])

    def test_it_knows_its_own_export_of_to_dos(self, product):
        product.command("remind", "row every friday at 7am Tokyo time except in August")
        file = product.path_in_data("out.ics")
        product.command("export", file)
        report = product.json("import", file)
        assert (report["known"], report["added"], report["unread"]) == (1, 0, [])

    def test_it_pushes(self, product, server):
        product.command("push", "add", f"json://{server.address}/")
        product.command("push", "test")
        (message,) = server.posted
        assert "Intent Guardian" in message["title"] + message["message"]

    def test_it_serves_an_assistant(self, product):
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = product.command_line("mcp")
        with subprocess.Popen(command, env=product.env, text=True, **streams) as server:

            def send(**message):
                print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)

            def ask(method, **params):
                send(id=method, method=method, params=params)
                line = server.stdout.readline()
                assert line, server.stderr.read()
                return json.loads(line)["result"]

            client = {"name": "test", "version": "1"}
            ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
            send(method="notifications/initialized")
            added = ask("tools/call", name="add_reminder", arguments={"title": "buy rye"})
            assert not added.get("isError"), added
            _, complaints = server.communicate(timeout=60)
        assert (server.returncode, "Traceback" in complaints) == (0, False), complaints
        assert "buy rye" in [each["title"] for each in product.json("list")]

    def test_it_searches_by_words_without_the_embedding_model(self, product):
        product.command("remind", "renew the passport tomorrow")
        product.command("remind", "water the ferns tomorrow")
        found = product.command("search", "passport").stdout
        assert "renew the passport" in found
        assert "ferns" not in found
