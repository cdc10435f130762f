"""The mapping between a slider's integer positions and the values that they stand for."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Self, TypeVar

from explorer.core import formatting
from explorer.core.formatting import round_step
from explorer.core.settings import Number

T = TypeVar("T")

_MAX_POSITION = 1000  # more than a slider has pixels
# A slider gives round values. Finer ones would move more smoothly, but be longer to read.
_LOG_DIGITS = 2
_LINEAR_STEPS = 250
_LINEAR_DIGITS = 12  # only to turn 0.30000000000000004 into 0.3


@dataclass(frozen=True)
class SliderScale:
    """Positions run from 0, for `low`, to `max_position`, for `high`."""

    low: float
    high: float
    _: KW_ONLY
    log: bool = False
    whole: bool = False
    starts_at_zero: bool = False  # position 0 is exactly 0, which a log scale cannot reach

    @classmethod
    def for_setting(
        cls, setting: Number[T], hinted_spans: Sequence[tuple[float, float]] = ()
    ) -> Self:
        low, high = setting.slider_ends(hinted_spans)
        starts_at_zero = setting.log and setting.low == 0
        return cls(low, high, log=setting.log, whole=setting.whole, starts_at_zero=starts_at_zero)

    @property
    def max_position(self) -> int:
        if self.whole and not self.log:
            return round(self.high - self.low)
        return _MAX_POSITION

    def value_at(self, position: int) -> float:
        """The round value that a position stands for."""
        if self.starts_at_zero and position == 0:
            return 0.0
        fraction = position / self.max_position
        if self.log:
            value = formatting.rounded(self.low * (self.high / self.low) ** fraction, _LOG_DIGITS)
        else:
            span = self.high - self.low
            step = 1 if self.whole else round_step(span / _LINEAR_STEPS)
            value = round((self.low + fraction * span) / step) * step
        value = round(value) if self.whole else formatting.rounded(value, _LINEAR_DIGITS)
        return self._clamped(value)

    def position_of(self, value: float) -> int:
        return round(self.fraction_of(value) * self.max_position)

    def fraction_of(self, value: float) -> float:
        """How far along the slider a value lies, from 0 to 1."""
        value = self._clamped(value)
        if self.log:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    def _clamped(self, value: float) -> float:
        return min(max(value, self.low), self.high)
