"""The body of a printed stat block: titled paragraphs under headings."""

import re
from collections import defaultdict
from collections.abc import Sequence

from darksign.domain.packs.importing.text.lines import SOFT_HYPHEN, Line
from darksign.domain.packs.importing.wording.entries import BRACKET, Entry
from darksign.domain.packs.importing.wording.prose import phrase
from darksign.domain.packs.importing.wording.spellcasting import LABEL as SPELL_LIST

SECTION = phrase(
    r"(?:special )?(trait|(?:bonus |legendary |lair |mythic |villain |re)?action|regional effect)"
    r"s?(?: \([^()]*\))?[:.]?"
)
_ATTACK = r"\*?(?:melee|ranged)(?: or ranged)?(?: weapon| spell)? attack"
_ROLL = rf"{_ATTACK}(?: roll)?\*?(?::|\.? ?[+-])"
ATTACK = phrase(rf"{_ATTACK}(?: roll)?\*?[:.]?\*? ?[+-] ?\d")
_BRACKETS = r"(?: ?\([^()]{1,80}\)){0,3}"
ATTACK_TITLE = phrase(rf"(?P<title>[^\W\d][^.:()]{{0,50}}?{_BRACKETS})[.:]? ?(?={_ROLL})")
TITLE = re.compile(
    rf"(?P<title>[^\W\d_a-z][^.:!?()]{{0,60}}{_BRACKETS})(?:[.:]|(?<=\)) |!)\*?(?: |$)"
)
TITLE_WITH_NO_STOP = re.compile(
    r"(?P<title>[A-Z][\w'-]+(?: [A-Z][\w'-]+){0,3}?) (?=(?:The|It|Each|If|When|While|As) [a-z])"
)
AFTER_A_LEAD = re.compile(rf"(?P<brackets>{_BRACKETS})[ .:]*")
NO_TITLE = phrase(
    r"(?:hit|miss|hit or miss|trigger|response|melee|ranged|melee or|\w+ saving throw"
    rf"|(?:\w+ )?(?:failure|success)\b.*|legendary action uses.*|{_ATTACK}(?: roll)?)[:.]?"
)
OPENS_A_SENTENCE = phrase(r"(?:the|an?|it|its|if|on|each|this|he|she|they|while|half)\b")
SMALL_WORDS = phrase(r"a|an|and|as|at|by|for|from|in|into|of|on|or|the|to|with|&")
SENTENCE_END = re.compile(r"[.!?][)\"'*\u201d]?$")
BROKEN_WORD = re.compile(r"\b(\w++)-\s(?=([a-z]++))")
HYPHENATED = ("foot", "feet", "level", "handed", "long", "wide", "radius", "non", "and", "or")
MOST_WORDS_IN_A_TITLE = 7


def section_of(line: Line) -> str | None:
    found = SECTION.fullmatch(line.text)
    # A wrapped line can be just "actions."
    is_prose = line.text[0].islower() or line.text.endswith(".")
    return (
        f"{found[1].lower()}s" if found and (line.is_heading or line.lead or not is_prose) else None
    )


def titled(line: Line, is_after_a_stop: bool = True) -> Entry | None:
    """The entry that the line begins, if it begins one."""
    if SPELL_LIST.match(line.text):
        return None
    if line.lead and line.text.startswith(line.lead):
        after = AFTER_A_LEAD.match(line.text, len(line.lead))
        assert after
        title, end = line.lead.rstrip(".: ") + after["brackets"], after.end()
    elif (
        ((found := ATTACK_TITLE.match(line.text)) and not NO_TITLE.fullmatch(found["title"]))
        or ((found := TITLE.match(line.text)) and _is_a_title(found, line, is_after_a_stop))
        or (is_after_a_stop and (found := TITLE_WITH_NO_STOP.match(line.text)))
    ):
        title, end = found["title"], found.end()
    else:
        return None
    return None if NO_TITLE.fullmatch(title) else Entry(title.strip("* "), line.text[end:])


def _is_a_title(found: re.Match[str], line: Line, is_after_a_stop: bool) -> bool:
    name = BRACKET.sub("", found["title"])
    if not (is_after_a_stop or line.opens_paragraph) or len(name.split()) > MOST_WORDS_IN_A_TITLE:
        return False
    if is_in_title_case(name):
        return True
    is_short = len(name.split()) <= 3 and not re.search(r"\d", name)
    return is_short and found.end() < len(line.text) and not OPENS_A_SENTENCE.match(name)


def is_in_title_case(text: str) -> bool:
    return all(not it[0].islower() or SMALL_WORDS.fullmatch(it) for it in text.split())


def read_body(lines: Sequence[Line]) -> dict[str, list[Entry]]:
    drafts: dict[str, list[_Draft]] = defaultdict(list)
    heading = "traits"
    for line in lines:
        if section := section_of(line):
            heading = section
            continue
        last = drafts[heading][-1] if drafts[heading] else None
        entry = titled(line, is_after_a_stop=last is None or last.may_end)
        if last and (entry is None or last.offers(entry, line)):
            last.add(line)
        else:
            drafts[heading].append(_Draft(entry or Entry("", line.text), line))
    return {heading: [it.entry() for it in listed] for heading, listed in drafts.items()}


class _Draft:
    def __init__(self, entry: Entry, line: Line) -> None:
        self.title, self.lines, self.is_minor = entry.title, [entry.text], line.is_minor
        self.lists_spells = False

    @property
    def may_end(self) -> bool:
        last = self.lines[-1]
        is_a_whole_list = self.lists_spells and not last.endswith(",")
        return is_a_whole_list or SENTENCE_END.search(last) is not None

    def offers(self, entry: Entry, line: Line) -> bool:
        """Whether that is one of its options, as a dragon's breaths are."""
        is_set_under = line.is_minor and not self.is_minor
        has_options = "following" in " ".join(self.lines[:3]) and not self.lists_spells
        return has_options and (is_set_under or entry.title.endswith("Breath"))

    def add(self, line: Line) -> None:
        self.lines.append(line.text)
        self.lists_spells |= SPELL_LIST.match(line.text) is not None

    def entry(self) -> Entry:
        text = "\n".join(self.lines).replace(f"{SOFT_HYPHEN}\n", "").strip()
        return Entry(self.title, BROKEN_WORD.sub(_mended, text))


def _mended(found: re.Match[str]) -> str:
    """A hyphen at the end of a printed line is seldom part of the word."""
    is_hyphenated = found[1][-1].isdigit() or {found[1].lower(), found[2]} & {*HYPHENATED}
    return f"{found[1]}-" if is_hyphenated else found[1]
