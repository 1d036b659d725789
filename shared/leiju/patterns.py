"""Regular expressions that are compiled on first use.

Compiling a class of Chinese characters takes about a millisecond, and a run uses few patterns.
"""

import re
from typing import Any, cast


class _LazyPattern:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        value = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, value)
        return value


def compile_lazily[Text: (str, bytes)](pattern: Text, flags: int = 0) -> re.Pattern[Text]:
    """Return an object with the methods of a compiled pattern. `re`'s functions do not take it."""
    return cast("re.Pattern[Text]", _LazyPattern(pattern, flags))
