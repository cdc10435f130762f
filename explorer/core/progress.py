"""What a long job is doing. It runs on a thread of a worker, which passes this on to the window."""

_latest = [""]


def report(activity: str) -> None:
    _latest[0] = activity


def latest() -> str:
    return _latest[0]
