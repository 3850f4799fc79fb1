"""A kernel's progress bars: shown in the terminal while they move, and kept out of the notebook."""

import re

from tqdm import tqdm

_BREAK = re.compile(r"[\r\n]|\x1b\[A")  # tqdm redraws a line, or moves up to the bar above
_BAR = re.compile(r"\[\d+(:\d\d)+[<,][^\]]*(/s|s/)[^\]]*\] *$")  # as in [00:05<00:10, 2.0it/s]


def without_bars(text: str) -> str:
    """What else a kernel wrote to stderr, such as a warning."""
    lines = _BREAK.split(text)
    if "\r" not in text and not any(map(_BAR.search, lines)):
        return text
    return "".join(f"{line}\n" for line in lines if line.strip() and not _BAR.search(line))


class BarRelay:
    """Takes a kernel's stderr, and repeats its latest bar on a line of our own terminal."""

    def __init__(self) -> None:
        self._line: tqdm | None = None

    def write(self, text: str) -> None:
        for line in filter(None, _BREAK.split(text)):
            if line.isspace():  # the bar has been wiped
                self.close()
            elif _BAR.search(line):
                if self._line is None:
                    self._line = tqdm(bar_format="{desc}", leave=False)
                self._line.set_description_str(line)

    def flush(self) -> None:
        """Nothing is held back."""

    def close(self) -> None:
        if self._line is not None:
            self._line.close()
        self._line = None
