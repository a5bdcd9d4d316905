"""Outside text, made safe to print."""

import re

_BREAKS = re.compile("[\t\n\r\u2028\u2029]+")
# C0, DEL, C1, bidirectional overrides, and code points that UTF-8 or XML cannot carry.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """The text on one line, with nothing that a terminal would act on."""
    return text if text.isprintable() else _CONTROLS.sub("", _BREAKS.sub(" ", text))


def file_size(size: int) -> str:
    """`640 kB`, `8.1 MB`, `1.2 GB`."""
    if size < 999_500:
        return f"{max(size / 1e3, size > 0):.0f} kB"
    return f"{size / 1e6:.1f} MB" if size < 999_950_000 else f"{size / 1e9:.1f} GB"
