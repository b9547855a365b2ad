"""A whole SRD file as a pack."""

from typing import Any

import msgspec

from darksign.domain.errors import NotUnderstood
from darksign.domain.packs.definitions import SECTIONS, Definition, Pack
from darksign.domain.packs.srd.equipment import SrdEquipment, thing_from
from darksign.domain.packs.srd.monsters import SrdMonster, monster_from

HINT = "darksign reads 5e-SRD-Monsters.json and 5e-SRD-Equipment.json (2014) as they are published."


def read_srd(text: str) -> Pack:
    import json  # Its errors name the line, where msgspec's name only a byte.

    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise NotUnderstood(f"This is not valid JSON: {error}.", HINT) from None
    entries = document if isinstance(document, list) else [document]
    definitions = [_read_entry(entry, number) for number, entry in enumerate(entries, start=1)]
    sections: dict[str, Any] = {
        section: tuple(it for it in definitions if isinstance(it, sort))
        for section, sort in SECTIONS.items()
    }
    return Pack(**sections)


def _read_entry(entry: object, number: int) -> Definition:
    fields = entry if isinstance(entry, dict) else {}
    place = f'"{fields["name"]}"' if "name" in fields else f"entry {number}"
    try:
        definition: Definition
        if "equipment_category" in fields:
            definition = thing_from(msgspec.convert(entry, SrdEquipment, strict=False))
        else:
            definition = monster_from(msgspec.convert(entry, SrdMonster, strict=False))
        # Constructors skip the limits on a definition's values, and decoding does not.
        return msgspec.json.decode(msgspec.json.encode(definition), type=type(definition))
    except (msgspec.ValidationError, UnicodeError) as error:
        problem = str(error).replace("`", "").replace("$.", "").replace("Object missing", "No")
        raise NotUnderstood(f"{place} is no SRD monster or equipment: {problem}.", HINT) from None
    except NotUnderstood as error:
        raise error.at(place) from None
