"""Long jobs, such as reading a file. Each runs on a thread, so that the worker can report on it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any

from explorer.core import progress
from explorer.worker.requests import Request, WorkerState

_REPORT_SECONDS = 0.1


@dataclass(frozen=True)
class JobReply:
    done: bool
    activity: str = ""
    result: Any = None


@dataclass(frozen=True)
class AwaitJob(Request[JobReply]):
    """The job's result if it comes soon, or else its progress."""

    def run(self, state: WorkerState) -> JobReply:
        assert state.job
        if wait([state.job], _REPORT_SECONDS).done:
            return JobReply(done=True, result=state.job.result())
        return JobReply(done=False, activity=progress.latest())


@dataclass(frozen=True)
class StartJob(Request[JobReply]):
    """Call a function on the subject, which the worker keeps for the jobs that follow."""

    function: Callable[[Any], Any]
    subject: object = None  # None for that of the last job

    def run(self, state: WorkerState) -> JobReply:
        if self.subject is not None:
            state.subject = self.subject
        progress.report("")
        executor = ThreadPoolExecutor(max_workers=1)
        state.job = executor.submit(self.function, state.subject)
        executor.shutdown(wait=False)
        return AwaitJob().run(state)
