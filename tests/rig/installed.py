"""The program as a Linux installer left it, used by the ordinary user of a bare Debian."""

import configparser
import os
import shlex
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress

import tomlkit

from tests.rig.bare_debian import HOME, USER_ID
from tests.rig.product import Product
from tests.rig.waiting import wait_until
from tests.rig.x11 import Desktop

DATA = HOME / ".local/share/intent-guardian"
OWN_LOGIN_ENTRY = HOME / ".config/autostart/intent-guardian.desktop"


class InstalledProduct(Product):
    """Its files are in the usual folders, and it is started as a desktop would start it."""

    @classmethod
    @contextmanager
    def on_a_desktop(cls, system):
        desktop = Desktop()
        try:
            desktop.start()
            product = cls(desktop, system)
            yield product
            assert "Traceback" not in product.output(), product.output()
        finally:
            for process in system.processes():  # all of them come from this test
                with suppress(ProcessLookupError):
                    os.kill(process, signal.SIGKILL)
            desktop.close()

    def __init__(self, desktop, system):
        self.desktop, self.system = desktop, system
        self._login = system.login(desktop)
        for folder in system.path(HOME).iterdir():
            if folder.is_dir():
                shutil.rmtree(folder)
        self.shell("mkdir -p .config/intent-guardian && : >.config/intent-guardian/config.toml")
        super().__init__(desktop)
        self._printed = desktop.folder / "output.txt"
        self.home = system.path(DATA)

    def configure(self, **sections):
        for name, values in sections.items():
            self.settings[name] = self.settings.get(name, {}) | values
        config = self.system.path(HOME / ".config/intent-guardian/config.toml")
        config.write_text(tomlkit.dumps(self.settings))

    def path_in_data(self, name):
        return str(DATA / name)

    def command_line(self, *words):
        return (*self._login, "guardian", *words)

    def command(self, *words, check=True):
        return self._finish(self.command_line(*words), check)

    def shell(self, script, check=True):
        return self._finish((*self._login, "sh", "-ec", script), check)

    def launch(self, desktop_entry):
        entry = configparser.ConfigParser(interpolation=None)
        entry.read_string(self.shell(f"cat {desktop_entry}").stdout)
        with self._printed.open("ab") as output:
            return self._processes.start(
                *self._login,
                *shlex.split(entry["Desktop Entry"]["Exec"]),
                stdout=output,
                stderr=output,
            )

    def start_from(self, desktop_entry):
        self.process = self.launch(desktop_entry)
        self.wait_for_status(lambda status: status["running"], "the program to run", timeout=60)

    def open_today(self, menu_entry):
        """By a click in the menu while it runs. Returns the window."""
        assert self.launch(menu_entry).wait(60) == 0
        wait_until(lambda: self.desktop.title().startswith("Today"), "Today", 60)
        return self.desktop.front()

    def wait_for_resident(self):
        """Returns its process id."""
        wait_until(lambda: self.status()["running"], "the program to run", 60, interval=0.3)
        (resident,) = (
            process
            for process, words in self.system.processes().items()
            if words[1:2] in (["run"], ["autostart"])
        )
        assert os.stat(f"/proc/{resident}").st_uid == USER_ID  # noqa: PTH116
        return resident

    def output(self):
        files = [*self.desktop.folder.glob("output.txt"), *self.system.path(HOME).rglob("*.log")]
        return "".join(file.read_text() for file in files)

    def _finish(self, command, check):
        done = subprocess.run(command, input="", capture_output=True, text=True, timeout=180)
        assert not (check and done.returncode), f"{command[-3:]}: {done.stdout}{done.stderr}"
        return done
