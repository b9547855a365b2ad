"""How hard an area's foes are for the party, by the 2014 Dungeon Master's Guide's figures."""

from typing import Annotated

from darksign.domain.engine import kinds
from darksign.domain.engine.syntax import Question, Word
from darksign.domain.errors import Refused
from darksign.domain.mechanics import places
from darksign.domain.rules.ds5e.sheet import Play
from darksign.domain.vocabulary import counted

RATINGS = ("easy", "medium", "hard", "deadly")
ROUTES = {"hard": "normal", "deadly": "advanced"}

# One character's thresholds for the four ratings, at each level from the first.
THRESHOLDS = (
    *((25, 50, 75, 100), (50, 100, 150, 200), (75, 150, 225, 400), (125, 250, 375, 500)),
    *((250, 500, 750, 1100), (300, 600, 900, 1400), (350, 750, 1100, 1700)),
    *((450, 900, 1400, 2100), (550, 1100, 1600, 2400), (600, 1200, 1900, 2800)),
    *((800, 1600, 2400, 3600), (1000, 2000, 3000, 4500), (1100, 2200, 3400, 5100)),
    *((1250, 2500, 3800, 5700), (1400, 2800, 4300, 6400), (1600, 3200, 4800, 7200)),
    *((2000, 3900, 5900, 8800), (2100, 4200, 6300, 9500), (2400, 4900, 7300, 10900)),
    (2800, 5700, 8500, 12700),
)
# What the foes' XP is multiplied by, from this many foes on.
MULTIPLIERS = {15: 4, 11: 3, 7: 2.5, 3: 2, 2: 1.5, 0: 1}


class Difficulty(Question, frozen=True, tag="difficulty"):
    """Rate the living foes in an area against the party, and name the route that it makes.

    > difficulty
    """

    area: Annotated[str | None, Word("AREA", kinds.AREA)] = None


def difficulty(command: Difficulty, play: Play) -> None:
    area, party = places.area_named(play, command.area).name, play.game.party
    if not party:
        raise Refused("There is no party to rate the foes against.", "`add` the characters first.")
    foes = [it for it in play.game.present_in(area) if it.side == "foe" and not it.is_player]
    xp = sum(foe.worth for foe in foes)
    multiplier = next(times for fewest, times in MULTIPLIERS.items() if len(foes) >= fewest)
    adjusted = int(xp * multiplier)
    by_member = (THRESHOLDS[member.sheet.level - 1] for member in party)
    thresholds = dict(zip(RATINGS, map(sum, zip(*by_member, strict=True)), strict=True))
    rating = next((it for it in reversed(RATINGS) if adjusted >= thresholds[it]), "trivial")
    bars = ", ".join(f"{it} {threshold:,}" for it, threshold in thresholds.items())
    play.findings += [
        f"{area} is {rating}: the {ROUTES.get(rating, 'easy')} route.",
        f"{counted(len(foes), 'foe')}: {xp:,} XP x {multiplier} = {adjusted:,}.",
        f"Thresholds for {counted(len(party), 'character')}: {bars}.",
    ]
