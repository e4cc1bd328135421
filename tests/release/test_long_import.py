"""Importing long exports: the memory that it takes, its progress, and Ctrl+C."""

import os
import pty
import signal
import subprocess
import tracemalloc
from datetime import UTC

import pytest

from guardian.analysis.history import recording
from guardian.system import exported_files, spool
from tests.rig.long_exports import WRITERS, measured_import, write_activitywatch
from tests.rig.product import COMMAND


@pytest.mark.timeout(600)
def test_memory_does_not_grow_with_the_file(tmp_path):
    def peak(megabytes):
        write_activitywatch(tmp_path / "export", megabytes * 2**20)
        return measured_import(tmp_path / "export", {}).megabytes

    assert peak(12) - peak(4) < 4  # a file that is read at once takes eight times its size


@pytest.mark.parametrize("kind", WRITERS)
def test_nor_does_it_while_any_format_is_read(kind, tmp_path, monkeypatch):
    monkeypatch.setattr(spool, "BLOCK", 10)
    monkeypatch.setattr(spool, "IN_MEMORY", 1)
    monkeypatch.setattr(exported_files, "PIECE", 2**14)

    def peak(size):
        WRITERS[kind](tmp_path / "export", size)
        tracemalloc.start()
        try:
            steps = recording.open_recording(tmp_path / "export", UTC, None).steps
            assert sum(1 for _ in steps) > size / 300
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    low = peak(2**18)
    assert peak(2**20) - low < (2**20 - 2**18) / 4


def test_a_terminal_shows_progress_and_ctrl_c_leaves_nothing(tmp_path):
    export, home, scratch = (tmp_path / name for name in ("export", "home", "scratch"))
    write_activitywatch(export, 10 * 2**20)
    scratch.mkdir()
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        ("env", "--default-signal=INT", *COMMAND, "import", export, "--json"),  # as in a terminal
        env=os.environ | {"GUARDIAN_HOME": str(home), "TMPDIR": str(scratch)},
        stdout=subprocess.PIPE,
        stderr=terminal,
    ) as process:
        os.close(terminal)
        shown = b""
        while b"Learning" not in shown:
            shown += os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        while not shown.endswith(b"\n"):
            shown += os.read(screen, 1000)
        assert (process.stdout.read(), process.wait()) == (b"", 130)
    os.close(screen)
    assert shown.endswith(b" \rThe import was stopped, and nothing was changed.\r\n")
    assert not [*scratch.iterdir(), *home.glob("import.db*")]
