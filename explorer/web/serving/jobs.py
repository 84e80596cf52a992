"""Slow work that runs in the background, outlives a page reload, and can be cancelled."""

import logging
import secrets
import threading
from collections.abc import Callable, Hashable
from contextvars import copy_context
from typing import Any

from explorer.errors import BusyError, LexidriftError
from explorer.progress import CancelledError, Progress

UNEXPECTED = "Something went wrong. The window where Lexidrift was started has the details."
_KEPT = 12
_MOST_UNFINISHED = 32


class Job:
    """`work` reports its progress, and that is also the moment at which it can be stopped."""

    def __init__(self, title: str, work: Callable[[Progress], Any], turn: threading.Lock) -> None:
        self.title, self.stage, self.done = title, "Waiting", 0.0
        self.token = secrets.token_hex(8)
        #: The pages that have asked for it.
        self.watchers: set[str] = set()
        self.result: Any = None
        self.failure: str | None = None
        self.finished = threading.Event()
        self._cancelled = threading.Event()
        threading.Thread(target=copy_context().run, args=[self._run, work, turn], daemon=True).start()

    def cancel(self) -> None:
        self._cancelled.set()

    def _report(self, stage: str, done: float) -> None:
        # A thread that is still working keeps the program from ending.
        if self._cancelled.is_set() or not threading.main_thread().is_alive():
            raise CancelledError
        self.stage, self.done = stage, done

    def _run(self, work: Callable[[Progress], Any], turn: threading.Lock) -> None:
        try:
            while not turn.acquire(timeout=0.1):
                self._report("Waiting", 0)
            try:
                self.result = work(self._report)
            finally:
                turn.release()
        except CancelledError:
            self.failure = "Cancelled."
        except LexidriftError as error:
            self.failure = str(error)
        except Exception:
            logging.getLogger("lexidrift").exception("A background job failed")
            self.failure = UNEXPECTED
        finally:
            self.finished.set()


class Jobs:
    """Jobs by what they compute, so that asking twice starts one. Those with the same title take turns."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, Job] = {}
        self._turns: dict[str, threading.Lock] = {}
        self._wanted: dict[Hashable, Hashable] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Job | None:
        return self._jobs.get(key)

    def start(
        self, key: Hashable, title: str, work: Callable[[Progress], Any], *, retry: bool = False
    ) -> Job:
        with self._lock:
            job = self._jobs.pop(key, None)
            if job is None or (retry and job.failure):
                if sum(not each.finished.is_set() for each in self._jobs.values()) >= _MOST_UNFINISHED:
                    raise BusyError
                job = Job(title, work, self._turns.setdefault(title, threading.Lock()))
            self._jobs[key] = job
            for old in [old for old, each in self._jobs.items() if each.finished.is_set()][:-_KEPT]:
                del self._jobs[old]
            return job

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self._jobs.pop(key, None)

    def supersede(self, owner: Hashable, key: Hashable) -> None:
        """`owner` now wants `key`. What it wanted before is stopped and forgotten, unless another wants it."""
        with self._lock:
            before, self._wanted[owner] = self._wanted.get(owner), key
            job = self._jobs.get(before)
            if job and before not in self._wanted.values() and not job.finished.is_set():
                self._jobs.pop(before).cancel()
            self._wanted = {
                who: what for who, what in self._wanted.items() if what in self._jobs or who == owner
            }

    def running(self) -> list[Job]:
        with self._lock:
            return [job for job in self._jobs.values() if not job.finished.is_set()]
