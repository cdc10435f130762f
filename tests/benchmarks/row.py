"""One line of a benchmark: our figure beside a peer's, and the goal for their ratio."""

from dataclasses import KW_ONLY, dataclass

HEADINGS = "Work", "Ours", "Peer", "Ratio", "Goal", "Notes"
FRAME_MS = 1000 / 60


@dataclass(frozen=True)
class Row:
    """The ratio is our figure over the peer's, and its goal is an upper limit."""

    name: str
    ours: float
    peer: float
    peer_name: str
    _: KW_ONLY
    unit: str = "ms"
    goal: float | None = None
    agrees: bool = True  # whether our answer was right
    note: str = ""

    ratio_words = "as much"
    goal_sign = "≤"

    @property
    def ratio(self) -> float:
        return self.ours / self.peer

    def meets(self, goal: float) -> bool:
        return self.ratio <= goal

    @property
    def verdict(self) -> str:
        if not self.agrees:
            return "DISAGREES"
        return "" if self.goal is None or self.meets(self.goal) else "SHORT"

    @property
    def cells(self) -> tuple[str, ...]:
        return (
            self.name,
            f"{_rounded(self.ours)} {self.unit}",
            f"{_rounded(self.peer)} {self.unit}, {self.peer_name}",
            f"{_rounded(self.ratio)}× {self.ratio_words}",
            "" if self.goal is None else f"{self.goal_sign} {self.goal:g}",
            f"{self.verdict} {self.note}".strip(),
        )

    def __str__(self) -> str:
        return "{:<52} {:>10}  {:<28} {:>15}  {:<6} {}".format(*self.cells).rstrip()


class SpeedupRow(Row):
    """The ratio is the peer's time over ours, and its goal is a lower limit."""

    ratio_words = "as fast"
    goal_sign = "≥"

    @property
    def ratio(self) -> float:
        return self.peer / self.ours

    def meets(self, goal: float) -> bool:
        return self.ratio >= goal


def _rounded(value: float) -> str:
    if value >= 100:
        return f"{value:,.0f}"
    return f"{value:.1f}" if value >= 2 else f"{value:.2f}"
