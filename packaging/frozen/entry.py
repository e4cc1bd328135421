"""Where the frozen program starts, unless it is the browser's host."""

import multiprocessing
import os
import sys


def restore_environment() -> None:
    """The launcher's changes have done their work, and would break the programs that we start."""
    for name in [name for name in os.environ if name.startswith("_PYI_")]:
        del os.environ[name]
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original


def was_double_clicked() -> bool:
    if sys.platform == "win32":
        return sys.executable.lower().endswith("intentguardian.exe")
    return sys.platform == "darwin" and os.getppid() == 1  # launchd starts every app


def start() -> int:
    restore_environment()
    arguments = sys.argv[1:]
    multiprocessing.freeze_support()
    if arguments == ["--check-bundle"]:
        from bundle_check import check

        return check()
    from guardian.cli.main import main

    if not arguments and was_double_clicked():
        arguments = ["autostart", "launch"]
    if sys.platform == "linux":
        from stepping_aside import ready_for_upgrades

        with ready_for_upgrades(arguments):
            return main(arguments)
    return main(arguments)


if __name__ == "__main__":
    sys.exit(start())
