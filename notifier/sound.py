"""A short chime, for what must not be missed. It is computed, so no sound theme is needed."""

import io
import logging
import math
import os
import shutil
import struct
import subprocess
import sys
import threading
from pathlib import Path

from monitor.shared.probe import Finding

log = logging.getLogger(__name__)

RATE = 22050
NOTES = ((0.0, 784.0), (0.16, 1046.5))  # start in seconds, pitch in hertz
LENGTH = 0.9
PLAYER_TIMEOUT = 5.0

_playing = threading.Lock()


def play_alert() -> None:
    """Returns at once. Alerts that overlap sound as one."""
    if _playing.acquire(blocking=False):
        threading.Thread(target=_play, name="sound", daemon=True).start()


def sound_finding() -> Finding:
    if sys.platform == "win32":
        return Finding("sound", True, "Played by Windows.")
    if players := _players():
        return Finding("sound", True, f"Played by {players[0]}.")
    return Finding(
        "sound",
        False,
        "No sound system with a player was found, so urgent reminders are silent.",
        "Install pw-play (PipeWire), paplay (PulseAudio) or aplay (ALSA), whichever you run.",
    )


def _players() -> list[str]:
    """The installed players whose sound system is there, best first."""
    runtime = Path(os.environ.get("XDG_RUNTIME_DIR", os.devnull))
    has_system = {
        "pw-play": os.access(runtime / "pipewire-0", os.W_OK),
        "paplay": "PULSE_SERVER" in os.environ or os.access(runtime / "pulse/native", os.W_OK),
        "aplay": any(Path("/dev/snd").glob("pcm*p")),
        "afplay": sys.platform == "darwin",
    }
    return [player for player, there in has_system.items() if there and shutil.which(player)]


def _play() -> None:
    try:
        if sys.platform == "win32":
            import winsound

            winsound.PlaySound(_chime_file(), winsound.SND_MEMORY)
        elif not _play_chime():
            log.warning("The alert could not be played")
    except (OSError, RuntimeError) as error:
        log.warning("The alert could not be played: %s", error)
    finally:
        _playing.release()


def _play_chime() -> bool:
    import tempfile

    # A file, because the players differ in what they accept on standard input.
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        file.write(_chime_file())
        file.flush()
        return any(_plays(player, file.name) for player in _players())


def _plays(player: str, path: str) -> bool:
    try:
        done = subprocess.run(
            [player, path], stdin=subprocess.DEVNULL, capture_output=True, timeout=PLAYER_TIMEOUT
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.returncode == 0


def _chime_file() -> bytes:
    import wave

    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes(_chime())
    return file.getvalue()


def _chime() -> bytearray:
    frames = bytearray()
    for frame in range(int(RATE * LENGTH)):
        level = sum(_struck(frame / RATE - start, pitch) for start, pitch in NOTES)
        frames += struct.pack("h", round(11000 * level))
    return frames


def _struck(age: float, pitch: float) -> float:
    if age < 0:
        return 0.0
    attack = min(age / 0.005, 1.0)  # without it the note starts with a click
    return attack * math.exp(-7 * age) * math.sin(math.tau * pitch * age)
