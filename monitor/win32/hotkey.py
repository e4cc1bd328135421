"""The global hotkey, registered with Windows: no other key is heard, and no app gets this one."""

from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup
from monitor.source import Sink, Source
from monitor.win32.api import user32
from monitor.win32.codes import hotkey_codes
from monitor.win32.hidden_window import HiddenWindow

WM_HOTKEY = 0x0312
MOD_NOREPEAT = 0x4000
ASFW_ANY = 0xFFFFFFFF
_ID = 1


class RegisteredHotkey(Source):
    def __init__(self, hotkey: str) -> None:
        self.detail = f"{hotkey}, registered with Windows"
        modifiers, key = hotkey_codes(hotkey, user32.VkKeyScanW)
        self._hidden = HiddenWindow({WM_HOTKEY})
        if not user32.RegisterHotKey(self._hidden.handle, _ID, modifiers | MOD_NOREPEAT, key):
            self._hidden.close()
            raise Unavailable(f"Another program has taken {hotkey}.", "Choose another hotkey.")

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        if self._hidden.wait(wakeup):
            # The key gave us the right to the foreground, but another process opens the window.
            user32.AllowSetForegroundWindow(ASFW_ANY)
            sink.hotkey()

    def close(self) -> None:
        user32.UnregisterHotKey(self._hidden.handle, _ID)
        self._hidden.close()
