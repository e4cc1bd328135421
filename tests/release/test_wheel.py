"""The product installs without a compiler, and runs where there is no checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
pytestmark = pytest.mark.timeout(900)


def output_of(*command, cwd, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment |= {name: str(value) for name, value in variables.items()}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def uv():
    program = (
        os.environ.get("UV") or shutil.which("uv") or shutil.which("uv", path=ROOT / ".uv/bin")
    )
    assert program, "uv is missing: run python3 packaging/from_source.py --release"
    return program


@pytest.fixture(params=["wheel", "git"])
def source(request, uv, tmp_path):
    if request.param == "git":
        return f"git+{ROOT.as_uri()}"
    output_of(uv, "build", "--out-dir", tmp_path / "dist", cwd=ROOT)  # by way of the sdist
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    return wheel


def test_it_installs_without_a_compiler_and_runs_outside_the_checkout(uv, source, tmp_path):
    output_of(
        *(uv, "tool", "install", "--python", sys.executable, source),
        *("--overrides", ROOT / "packaging/overrides.txt"),
        cwd=tmp_path,
        CC="false",
        UV_TOOL_DIR=tmp_path / "tools",
        UV_TOOL_BIN_DIR=tmp_path / "bin",
    )
    installed = tmp_path / "tools/intent-guardian"
    assert not list(installed.glob("lib/*/site-packages/evdev*"))

    def guardian(*arguments):
        program = tmp_path / "bin/guardian"
        folders = {"GUARDIAN_HOME": tmp_path / "home", "XDG_CONFIG_HOME": tmp_path / "config"}
        return output_of(program, *arguments, cwd=tmp_path, **folders)

    guardian("config", "set", "timezone", "Asia/Tokyo")
    assert guardian("config", "get", "timezone") == "Asia/Tokyo\n"
    assert json.loads(guardian("status", "--json"))["running"] is False

    assert json.loads(guardian("autostart", "on", "--json"))["on"]
    entry = (tmp_path / "config/autostart/intent-guardian.desktop").read_text()
    *program, _, _ = entry.partition("\nExec=")[2].splitlines()[0].split()
    assert Path(program[0]).is_relative_to(installed)
    assert output_of(*program, "--version", cwd=tmp_path) == guardian("--version")

    script = "from guardian.system.home import RESOURCES; print(RESOURCES)"
    resources = Path(output_of(installed / "bin/python", "-c", script, cwd=tmp_path).strip())
    assert resources.is_relative_to(installed)
    tracked = output_of("git", "ls-files", cwd=ROOT / "resources").splitlines()
    assert tracked
    assert [name for name in tracked if not (resources / name).exists()] == []
