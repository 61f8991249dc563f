"""One long job at a time, with its progress and a way to cancel."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from karuta_trainer.text import _
from karuta_trainer.ui.background import Job, Progress
from karuta_trainer.ui.widgets import Button, label, row


class WorkBar(QWidget):
    """Hidden while idle. An error in the work is shown by the window, unless `failed` takes it.

    It holds the focus while it works, and then gives it to `idle_focus`.
    """

    busy_changed = Signal(bool)
    cancelled = Signal()

    def __init__(self, idle_focus: QWidget) -> None:
        super().__init__()
        self._idle_focus = idle_focus
        self._job: Job | None = None
        self._text = label()
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedHeight(14)
        self.setLayout(row(self._text, self._bar, Button(_("Cancel"), self._cancel, "X")))
        self.hide()

    @property
    def busy(self) -> bool:
        return self._job is not None

    def run(
        self,
        text: str,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        def finish(result: Any) -> None:
            self._set_job(None)
            done(result)

        def fail(error: Exception) -> None:
            self._set_job(None)
            if failed is None:
                raise error
            failed(error)

        self.stop()
        self._text.setText(text)
        self._show_progress(0, 0)
        self._set_job(Job(self, work, finish, self._show_progress, fail))

    def stop(self) -> None:
        if self._job is not None:
            self._job.cancel()
            self._set_job(None)

    def _cancel(self) -> None:
        self.stop()
        self.cancelled.emit()

    def _set_job(self, job: Job | None) -> None:
        self._job = job
        self.setVisible(self.busy)
        self.busy_changed.emit(self.busy)
        (self if self.busy else self._idle_focus).setFocus()

    def _show_progress(self, done: int, total: int) -> None:
        self._bar.setMaximum(total)
        self._bar.setValue(done)
