"""The guided step that sets up the browser extension."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QFileSystemWatcher, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from guardian.app.browser import BrowserInfo, Setup
from guardian.gui.backend import NOT_IN_THE_DEMO, Backend
from guardian.gui.look.controls import Button
from guardian.gui.look.layout import clear, column, order_tabs, row
from guardian.gui.look.text import Label, OneLine
from guardian.gui.look.toast import Toast

_PURPOSE = (
    "Optional. With the extension, Intent Guardian knows which site you’re on, notices a message "
    "you haven’t sent, and can take you back to its tab. It never sees what you type."
)


class BrowserStep(QWidget):
    def __init__(self, backend: Backend, toast: Toast) -> None:
        super().__init__()
        self._backend, self._toast = backend, toast
        self._browsers = backend.api.browsers
        self._shown: Setup | None = None
        self._body = column(gap=12)
        self.setLayout(column(Label(_PURPOSE, "muted"), self._body, gap=12))
        self._watcher = QFileSystemWatcher(self)
        self._watcher.directoryChanged.connect(self._look)
        if backend.demo:
            self._body.addWidget(Label(NOT_IN_THE_DEMO))

    def showEvent(self, event: QShowEvent) -> None:  # noqa: N802
        self._look()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:  # as on coming back from the browser
            self._look()
        return super().event(event)

    def _look(self) -> None:
        if not self._backend.demo:
            self._do(self._browsers.status)

    def _do(self, work: Callable[[], Setup]) -> None:
        self._backend.run(work, self._show, self._toast.complain)

    def _remove(self) -> None:
        def removed(setup: Setup) -> None:
            self._toast.keep(setup.message)
            self._look()

        self._backend.run(self._browsers.remove, removed, self._toast.complain)

    def _show(self, setup: Setup) -> None:
        if setup == self._shown:
            return  # or the keyboard would lose its place
        self._shown = setup
        old = self.findChildren(Button)
        had_focus = any(each.hasFocus() for each in old)
        clear(self._body)
        install = partial(self._do, self._browsers.install)
        if not (setup.folder and setup.firefox_file):
            button = Button("Set it up", install, "primary", "Set up the browser extension")
            self._body.addLayout(row(button, None))
        else:
            self._watcher.addPath(str(self._browsers.news_folder))
            self._body.addWidget(Label(setup.message))
            for browser in setup.browsers:
                path = setup.firefox_file if browser.name == "firefox" else setup.folder
                self._body.addLayout(self._browser(browser, Path(path), install))
            remove = Button("Remove", self._remove, name="Remove the browser extension")
            self._body.addLayout(row(remove, None))
        order_tabs(self.window())
        if had_focus:  # its button is gone
            next(each for each in self.findChildren(Button) if each not in old).setFocus()

    def _browser(self, browser: BrowserInfo, path: Path, install: Callable[[], None]) -> QBoxLayout:
        name = browser.name.capitalize()
        heading = Label(f"{name}: {browser.summary}", "accent" if browser.connected else "strong")
        if browser.can_connect and not browser.registered:
            return row(heading, Button("Set it up", install, name=f"Set up {name}"), grow=0)
        lines = column(heading, *(Label(step, "muted") for step in browser.steps), gap=4)
        if browser.can_connect and not browser.connected:
            copy = Button("Copy path", partial(self._copy, path), name=f"Copy path for {name}")
            show = Button("Open folder", partial(self._open, path), name=f"Open folder for {name}")
            lines.addLayout(row(OneLine(str(path)), copy, show, gap=6, grow=0))
        return lines

    def _copy(self, path: Path) -> None:
        QGuiApplication.clipboard().setText(str(path))
        self._toast.tell("Copied. Paste it where the browser asks for it.")

    def _open(self, path: Path) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(str(path.parent))):
            self._toast.complain(f"The folder couldn’t be opened. You’ll find it at {path.parent}")
