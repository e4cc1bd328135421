"""GNOME's settings, through its own program: GLib would cost more memory than all the rest."""

import subprocess

from monitor.shared.probe import Unavailable


def read(schema: str, key: str) -> str:
    return _run("get", schema, key)


def write(schema: str, key: str, value: str) -> None:
    _run("set", schema, key, value)


def _run(*words: str) -> str:
    try:
        done = subprocess.run(["gsettings", *words], capture_output=True, timeout=5, check=True)
    except (OSError, subprocess.SubprocessError) as problem:
        raise Unavailable(
            f"gsettings could not {words[0]} GNOME's setting {words[2]}.",
            "Install gsettings (libglib2.0-bin on Debian and Ubuntu).",
        ) from problem
    return done.stdout.decode(errors="replace").strip()
