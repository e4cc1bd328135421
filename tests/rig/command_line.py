"""The `guardian` command, run in the test's own process against a home of its own."""

import json
from dataclasses import dataclass
from functools import cache

from guardian.cli.main import build_parser, main
from guardian.system.home import Home

_build_parser_once = cache(build_parser)  # it takes longer than most commands


@dataclass
class Ran:
    status: int
    out: str
    err: str


class CommandLine:
    def __init__(self, folder, monkeypatch, capsys):
        self.home, self._capsys = Home.at(folder), capsys
        monkeypatch.setenv("GUARDIAN_HOME", str(folder))
        monkeypatch.setattr("guardian.cli.main.build_parser", _build_parser_once)
        self.home.prepare()
        self.home.config.write_text('timezone = "Asia/Tokyo"\n')

    def __call__(self, *words):
        try:
            status = main(words)
        except SystemExit as end:
            status = end.code
        return Ran(status, *self._capsys.readouterr())

    def json(self, *words):
        ran = self(words[0], "--json", *words[1:])
        assert ran.status == 0, ran.err
        return json.loads(ran.out)

    def refusal(self, *words):
        ran = self(*words)
        assert ran.status in (1, 2), ran
        assert (ran.out, ran.err.count("\n")) == ("", 1)
        return ran.err
