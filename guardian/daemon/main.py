"""`guardian run`, from taking the locks to giving them back."""

import ctypes
import importlib
import inspect
import signal
import sys
import time
from contextlib import ExitStack, closing, suppress
from types import ModuleType

from guardian.app.session import Session
from guardian.errors import Refusal
from guardian.settings.live import LiveSettings
from guardian.system.control.locks import instance_lock, writer_lock
from guardian.system.control.server import ControlServer
from guardian.system.home import Home
from guardian.system.logs import start_logging
from monitor.shared.probe import Unavailable
from notifier.banners import Banners
from notifier.message import Message, NotDelivered

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_LARGE_BLOCK = 128 * 1024


def run(home: Home, *, unattended: bool) -> None:
    """Unattended, nobody reads the terminal: bad settings are borne, and a refusal is a banner."""
    try:
        _run(home, unattended)
    except Refusal as refusal:
        if unattended:
            with closing(Banners(lambda _: None, lambda: None)) as banners, suppress(NotDelivered):
                banners.show(Message("refusal", "Intent Guardian", str(refusal)))
        raise


def _run(home: Home, unattended: bool) -> None:
    keep_small()  # before the modules that it spares are loaded
    from guardian.daemon.resident import Resident

    with ExitStack() as stack:
        stack.enter_context(instance_lock(home))
        start_logging(home)
        _renew_browser_extension(home)
        settings = LiveSettings(home, lenient=unattended)
        stack.enter_context(writer_lock(home, wait=30))
        session = stack.enter_context(
            closing(Session(home, settings.current, time.time(), running=True))
        )
        resident = stack.enter_context(closing(Resident(home, settings, session)))
        for name in ("SIGTERM", "SIGINT", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: resident.quit())
        try:
            resident.start()
        except Unavailable as missing:
            raise Refusal(_sentence(missing.reason, missing.remedy)) from None
        server = ControlServer(home, resident.handle)
        try:
            server.start()
        except Refusal as refusal:  # reminders fire all the same
            resident.tell_of(refusal)
        stack.callback(server.stop)
        resident.meet_browsers()  # a host that started meanwhile found nobody to tell
        if sys.stdout and sys.stdout.isatty():
            print("Intent Guardian is running. Ctrl+C ends it.", flush=True)
        resident.run()
    if resident.fatal:
        raise Refusal(_sentence(resident.fatal.detail, resident.fatal.remedy))


def _renew_browser_extension(home: Home) -> None:
    if home.browsers.exists():  # or its modules would take memory for nothing
        from guardian.system.browsers.registration import Registration

        Registration(home).refresh()


def _sentence(reason: str, remedy: str) -> str:
    return f"{reason.rstrip('.')}. {remedy}".strip()


def keep_small() -> None:
    """Call it before any thread starts."""
    _use_one_heap()
    _leave_out_asyncio()
    _leave_out_fonts()


def _use_one_heap() -> None:
    """glibc gives each thread a heap that never shrinks, which adds 8 MB over a month."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)  # once fixed, these always go back to the system


def _leave_out_asyncio() -> None:
    """APScheduler imports it, and with it OpenSSL, 5 MB in all, for a function that inspect has."""
    if sys.platform == "win32":  # the toasts' library needs it, but not OpenSSL
        _import_with("asyncio", "ssl", None)
    stand_in = ModuleType("asyncio")
    vars(stand_in)["iscoroutinefunction"] = inspect.iscoroutinefunction
    with suppress(ImportError):  # if it wants more one day, it gets the real one later
        _import_with("apscheduler.util", "asyncio", stand_in)


def _leave_out_fonts() -> None:
    """Pillow bears the lack of FreeType, which takes 1.5 MB. The icons have no text."""
    _import_with("PIL.ImageFont", "PIL._imagingft", None)


def _import_with(module: str, dependency: str, stand_in: ModuleType | None) -> None:
    """None makes the import of that dependency fail."""
    if dependency not in sys.modules:
        sys.modules[dependency] = stand_in  # type: ignore[assignment]
        try:
            importlib.import_module(module)
        finally:
            del sys.modules[dependency]
