"""Where a document came from, and how to tell that its file has changed since."""

import hashlib
import itertools
from dataclasses import dataclass
from pathlib import Path

from explorer.core.errors import InputError
from explorer.files.disk import read_file


@dataclass(frozen=True)
class Origin:
    name: str = "Untitled"  # for the window's title
    path: str = ""  # the scene file, if there is one
    digest: str = ""  # of that file, when this window last read or wrote it
    lesson_title: str = ""  # of the lesson in that file

    @classmethod
    def of_file(cls, path: Path, data: bytes, lesson_title: str) -> "Origin":
        return cls(path.stem, str(path), _digest(data), lesson_title)

    def changed_on_disk(self) -> bool:
        """Whether saving to `path` would overwrite something that this window has not seen."""
        path = Path(self.path)
        try:
            return _digest(read_file(path)) != self.digest
        except InputError:
            return path.is_file()


def unused_path_beside(path: Path) -> Path:
    """Such as "Lecture (2).fitscene"."""
    numbered = (path.with_stem(f"{path.stem} ({number})") for number in itertools.count(2))
    return next(candidate for candidate in numbered if not candidate.exists())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
