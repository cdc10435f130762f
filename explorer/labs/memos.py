"""Results that redraws reuse."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from explorer.core import formatting

T = TypeVar("T")


@dataclass(frozen=True, eq=False, kw_only=True)
class HasMemos:
    _memos: dict[str, tuple[Hashable, Any]] = field(default_factory=dict, repr=False, init=False)

    def memoized(self, name: str, key: Hashable, compute: Callable[[], T]) -> T:
        """The last result under this name, while its key is unchanged."""
        key = key, formatting.usual_digits()  # a result may hold printed numbers
        if name not in self._memos or self._memos[name][0] != key:
            self._memos[name] = key, compute()
        return self._memos[name][1]
