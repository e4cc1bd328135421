"""What to call a Mac's processes."""

from pathlib import PurePosixPath

import psutil

from monitor.macos.system.workspace import App
from monitor.programs import command_line, python_target
from monitor.shared.identity import APP_ID, BUNDLE_ID

_RECORDS_FOR = {
    "avconferenced": "FaceTime",
    "callservicesd": "FaceTime",
    "com.apple.WebKit.GPU": "Safari",
}
_SYSTEM_FOLDERS = ("/System/Library/", "/usr/libexec/", "/usr/sbin/")


def app_name(app: App) -> str:
    is_ours = app.bundle_id == BUNDLE_ID or (
        app.name.lower().startswith("python") and _runs_guardian(app.pid)
    )
    return APP_ID if is_ours else app.name


def _runs_guardian(pid: int) -> bool:
    """As `python -P -m guardian` or as `python bin/guardian`."""
    return PurePosixPath(python_target(command_line(pid))).name == "guardian"


def caller_name(pid: int) -> str | None:
    """The app that a recording process works for. None for Siri, dictation and their like."""
    try:
        program = PurePosixPath(psutil.Process(pid).exe())
    except (psutil.Error, OSError):
        return None
    if program.name in _RECORDS_FOR:
        return _RECORDS_FOR[program.name]
    if str(program).startswith(_SYSTEM_FOLDERS):
        return None
    # The outermost bundle, since browsers record in a helper app inside their own.
    bundles = (part.removesuffix(".app") for part in program.parts if part.endswith(".app"))
    return next(bundles, program.name) or None
