"""The name of an app, from the file of its program."""

import sys
from collections.abc import Callable, Sequence
from pathlib import PureWindowsPath

from monitor.programs import python_target
from monitor.shared.identity import APP_ID

# A file's name is the same in every language and version, as its description is not. These are
# the ones in which nobody would recognise the app.
FRIENDLY = {
    "7zfm": "Archives",
    "acrord32": "Acrobat",
    "calculatorapp": "Calculator",
    "cmd": "Command Prompt",
    "conhost": "Command Prompt",
    "devenv": "Visual Studio",
    "excel": "Excel",
    "explorer": "File Explorer",
    "hxoutlook": "Outlook",
    "ms-teams": "Teams",
    "msedge": "Edge",
    "msteams": "Teams",
    "olk": "Outlook",
    "onenote": "OneNote",
    "openconsole": "Terminal",
    "outlook": "Outlook",
    "powerpnt": "PowerPoint",
    "powershell_ise": "PowerShell",
    "pwsh": "PowerShell",
    "soffice": "LibreOffice",
    "systemsettings": "Settings",
    "taskmgr": "Task Manager",
    "textinputhost": "Windows shell",
    "whatsapp.root": "WhatsApp",
    "whatsappdesktop": "WhatsApp",
    "windowsterminal": "Terminal",
    "winstore.app": "Store",
    "winword": "Word",
}


def app_of_program(path: str, arguments: Callable[[], Sequence[str]] = tuple) -> str:
    """`arguments` gives the command line, which is read only of a Python."""
    program = PureWindowsPath(path)
    name = program.stem.lower()
    if name == "intentguardian" or (name.startswith("python") and _runs_us(arguments())):
        return APP_ID
    if name == "guardian" and program.parent == PureWindowsPath(sys.executable).parent:
        return APP_ID
    return FRIENDLY.get(name, program.stem) or "unknown"


def app_of_package(family: str) -> str:
    """Of a store app, such as "5319275A.WhatsAppDesktop_cv1g1gvanyjgm"."""
    name = family.partition("_")[0].rpartition(".")[2]
    return FRIENDLY.get(name.lower(), name)


def _runs_us(command: Sequence[str]) -> bool:
    """As `python -m guardian`, or through the `guardian.exe` that pip makes."""
    return PureWindowsPath(python_target(command)).name.lower() in ("guardian", "guardian.exe")
