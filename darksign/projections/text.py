"""Keeping users' text as text, wherever it is shown."""

import re

# Controls, lone surrogates, line separators, and the marks that reverse the direction of text.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out what a terminal would obey. The spelling is also a valid JSON escape."""
    return UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
