"""Small shapes that recur in the SRD files."""

import re
from typing import Any

from msgspec import Struct, field

TO_HIT = re.compile(r"Attack: ?([+-]\d{1,9})")


class Named(Struct):
    name: str


class Options(Struct):
    options: list[dict[str, Any]] = []


class Choice(Struct):
    among: Options = field(name="from")


class SrdDamage(Struct):
    damage_dice: str | None = None
    damage_type: Named | None = None
    dc: dict[str, Any] | None = None
    among: Options | None = field(default=None, name="from")

    @property
    def text(self) -> str:
        damage_type = self.damage_type.name if self.damage_type else ""
        return f"{self.damage_dice} {damage_type}".strip().lower()


class SrdSave(Struct):
    dc_type: Named
    dc_value: int | None = None
    success_type: str = "none"


class SrdTrait(Struct):
    """Anything in a stat block that has a name and a description."""

    name: str
    desc: str = ""
    usage: dict[str, Any] | None = None

    @property
    def words(self) -> str:
        return " ".join(self.desc.split())

    @property
    def note(self) -> str:
        limit = f" ({_tell_usage(self.usage)})" if self.usage else ""
        return f"{self.name}{limit}: {self.words}"


def _tell_usage(usage: dict[str, Any]) -> str:
    if "min_value" in usage:
        return f"recharges on {usage['min_value']} or more"
    rests = usage.get("rest_types")
    if isinstance(rests, list):
        return f"recharges after a {' or '.join(map(str, rests))} rest"
    return " ".join(str(usage[key]) for key in ("times", "type") if key in usage)


class SrdAction(SrdTrait):
    attack_bonus: int | None = None
    damage: list[SrdDamage] = []
    dc: SrdSave | None = None
    options: Choice | None = None
    actions: list[dict[str, Any]] = []
    action_options: Choice | None = None

    @property
    def is_attack_roll(self) -> bool:
        """A few actions carry an attack bonus although they are no attack."""
        if not self.desc:
            return self.attack_bonus is not None
        return TO_HIT.search(self.words) is not None
