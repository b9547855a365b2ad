"""One entry of the log."""

from collections.abc import Iterator

import msgspec

from darksign.cli.terminal import Line, Span, Styled
from darksign.projections.log import LogLine
from darksign.projections.narration import tell_rolls

LONGEST_EVENT = 300


def log_lines(line: LogLine) -> Iterator[Line]:
    number = f"#{line.entry} "
    indent = " " * len(number)
    flags = {"undone": line.undone, "corrected": line.corrected, "secret": line.secret}
    remarks = "".join(f" [{flag}]" for flag, applies in flags.items() if applies)
    first, *rest = line.text
    is_aside = line.undone or line.kind != "play"
    opening: list[Span] = [Styled(number, "dim"), Styled(first, "dim") if is_aside else first]
    yield [*opening, Styled(remarks, "warn"), Styled(f" (why: {line.why})" * bool(line.why), "dim")]
    for sentence in rest:
        yield [indent, Styled(sentence, "dim") if is_aside else sentence]
    if line.rolls:
        yield [indent, Styled(tell_rolls(line.rolls), "dim")]
    for event in line.events or ():
        facts = {key: value for key, value in event.items() if key not in ("type", "text")}
        details = msgspec.json.encode(facts).decode() if facts else ""
        details = details if len(details) <= LONGEST_EVENT else f"{details[:LONGEST_EVENT]}..."
        yield [indent, Styled(f"- {event['type']} {details}".rstrip(), "dim")]
