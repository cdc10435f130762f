"""The ticks along an axis."""

import math

import pytest
from PySide6.QtCore import QRectF

from explorer.ui.paint import axes
from explorer.ui.paint.ticks import choose_ticks
from tests.ui.paint.painting import LARGE, figure_in, painted, written


def test_the_map_names_every_power_of_ten(monkeypatch):
    calls = written(monkeypatch, axes)
    painted(figure_in("overfitting", 4, "map"), LARGE, QRectF(0, 0, 410, 320))
    texts = [text for text, _ in calls]
    assert "0.1 1 10 100 1000 10⁴ 10⁵ C" in " ".join(texts)
    assert "0.1 1 10 100 σ²" in " ".join(texts)


@pytest.mark.parametrize(("low", "high"), [(-1, 1), (1e9, 1e9 + 0.01), (0, 3e-20), (-4e20, 9e20)])
def test_ticks_lie_in_range_and_read_differently(low, high):
    values, texts = zip(*choose_ticks(low, high, 8, log=False), strict=True)
    assert len(set(texts)) == len(texts) > 2
    assert low <= min(values) < max(values) <= high


@pytest.mark.parametrize(
    ("low", "high", "texts"), [(0.2, 7, "0.2 0.5 1 2 5"), (45, 1100, "50 100 200 500 1000")]
)
def test_a_short_logarithmic_axis_is_ticked_from_end_to_end(low, high, texts):
    ticks = choose_ticks(math.log10(low) - 1e-9, math.log10(high), 6, log=True)
    assert [tick.text for tick in ticks] == texts.split()
