"""One line of a benchmark: our figure beside a peer's, and the goal for their ratio."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    name: str
    ours: float
    peer: float
    unit: str
    peer_name: str
    goal: float | None
    faster: bool = True  # True: peer/ours must be at least the goal. False: ours/peer at most.
    agrees: bool = True
    note: str = ""

    @property
    def ratio(self) -> float:
        return self.peer / self.ours if self.faster else self.ours / self.peer

    @property
    def met(self) -> bool:
        """A wrong answer meets no goal."""
        if self.goal is None or not self.agrees:
            return self.agrees
        return self.ratio >= self.goal if self.faster else self.ratio <= self.goal

    @property
    def cells(self) -> tuple[str, ...]:
        goal = "" if self.goal is None else f"{'≥' if self.faster else '≤'} {self.goal:g}"
        verdict = "DISAGREES" if not self.agrees else "" if self.met else "SHORT"
        ratio = f"{_figure(self.ratio)}× {'as fast' if self.faster else 'as much'}"
        ours, peer = (f"{_figure(value)} {self.unit}" for value in (self.ours, self.peer))
        remark = f"{verdict} {self.note}".strip()
        return self.name, ours, f"{peer}, {self.peer_name}", ratio, goal, remark

    def __str__(self) -> str:
        return "{:<52} {:>10}  {:<28} {:>15}  {:<6} {}".format(*self.cells).rstrip()


HEADINGS = "Work", "Ours", "Peer", "Ratio", "Goal", "Notes"


def _figure(value: float) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 2 else 2}f}"
