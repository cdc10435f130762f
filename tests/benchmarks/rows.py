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

    @property
    def ratio(self) -> float:
        return self.peer / self.ours if self.faster else self.ours / self.peer

    @property
    def met(self) -> bool:
        """A wrong answer meets no goal."""
        if self.goal is None or not self.agrees:
            return self.agrees
        return self.ratio >= self.goal if self.faster else self.ratio <= self.goal

    def __str__(self) -> str:
        goal = "" if self.goal is None else f"goal {'≥' if self.faster else '≤'} {self.goal:g}"
        verdict = "DISAGREES" if not self.agrees else "" if self.met else "SHORT"
        return (
            f"{self.name:<48} {self.ours:>9.2f} {self.unit:<3} {self.peer_name:>12}"
            f" {self.peer:>9.2f} {self.unit:<3} {self.ratio:>8.2f}×  {goal:<11} {verdict}"
        ).rstrip()
