import os
import subprocess
import sys

import pytest

from guardian.gui.opening import explain_load_failure

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have one")


@pytest.mark.parametrize("command", ["add", "today", "insights", "settings", "welcome", "demo"])
def test_without_a_display_a_window_is_refused(cli, monkeypatch, command):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert "no display" in cli.refusal(command)


def test_a_display_that_does_not_answer_is_one_line_and_no_abort(tmp_path):
    env = {
        "PATH": os.environ["PATH"],
        "GUARDIAN_HOME": str(tmp_path),
        "XDG_RUNTIME_DIR": str(tmp_path),
        "WAYLAND_DISPLAY": "gone",
    }
    command = (sys.executable, "-m", "guardian", "add")
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.splitlines() == [
        "guardian: The display gone cannot be opened: run this inside your desktop session."
    ]


@pytest.mark.parametrize(
    ("library", "package"),
    [
        ("libxcb-cursor.so.0", "libxcb-cursor0"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
        ("libEGL.so.1", "libegl1"),
    ],
)
def test_a_missing_library_names_its_package(library, package):
    error = f"{library}: cannot open shared object file: No such file or directory"
    assert explain_load_failure(error).endswith(f"sudo apt install {package}).")
