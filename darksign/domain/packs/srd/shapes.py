"""Small shapes that recur in the SRD files."""

from typing import Any

from msgspec import Struct, field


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
