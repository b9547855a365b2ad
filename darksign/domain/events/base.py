"""What every event can do, and the fold."""

from types import ModuleType
from typing import Generic, TypeVar

from msgspec import Struct

from darksign.domain.state.creature import Creature
from darksign.domain.state.game import Game
from darksign.domain.state.sheet import BaseSheet, SheetT
from darksign.domain.state.world import World
from darksign.domain.stored.values import CreatureId
from darksign.domain.structs import replace
from darksign.domain.viewer import Viewer

OwnSheetT = TypeVar("OwnSheetT", bound=BaseSheet)

STRANGER = "Something unseen"


class Event(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    secret: bool = False
    """Stamped when deciding, because what is hidden changes later."""

    def evolve(self, game: Game) -> Game:
        return game

    def is_unseen(self, game: Game) -> bool:
        """No character witnesses it."""
        return False

    def is_known_to(self, viewer: Viewer) -> bool:
        return viewer.is_dm or not self.secret

    def tell(self, scene: "Scene") -> str | None:
        """What the table sees. Players learn nothing of an event but this."""
        return None

    def tell_dm(self, scene: "Scene") -> str | None:
        return self.tell(scene)


class CreatureEvent(Event, frozen=True):
    """Something that a creature does or suffers."""

    who: CreatureId

    def is_unseen(self, game: Game) -> bool:
        return game.is_unseen(game.creatures[self.who])


class TargetedEvent(CreatureEvent, frozen=True):
    target: CreatureId

    def is_unseen(self, game: Game) -> bool:
        return any(game.is_unseen(game.creatures[who]) for who in (self.who, self.target))


class CreatureChange(CreatureEvent, Generic[SheetT], frozen=True):
    """An event that changes its creature, and nothing else."""

    def change(self, creature: Creature[SheetT]) -> Creature[SheetT]:
        return creature

    def evolve(self, game: Game) -> Game:
        # This is `with_creature`, written out because every fold spends most of its time here.
        who, creatures = self.who, game.creatures.copy()
        creatures[who] = self.change(creatures[who])
        return replace(game, creatures=creatures)


class SheetChange(CreatureChange[OwnSheetT], frozen=True):
    """An event that changes only what its rule system keeps about the creature."""

    def change_sheet(self, sheet: OwnSheetT) -> OwnSheetT:
        return sheet

    def change(self, creature: Creature[OwnSheetT]) -> Creature[OwnSheetT]:
        return replace(creature, sheet=self.change_sheet(creature.sheet))


class WorldChange(Event, frozen=True):
    """An event that changes the world, and nothing else."""

    def change_world(self, world: World) -> World:
        return world

    def evolve(self, game: Game) -> Game:
        return replace(game, world=self.change_world(game.world))


class Clause(str):
    """Words that carry on the sentence before them."""


class Scene(Struct, frozen=True):
    """The game around one event, as the DM or the players may see it."""

    before: Game
    after: Game
    viewer: Viewer
    last_narrated: Event | None

    def creature(self, who: CreatureId) -> Creature:
        return self.after.creatures.get(who) or self.before.creatures[who]

    def name(self, who: CreatureId) -> str:
        return name_of(self.after, self.creature(who), self.viewer)

    def knows(self, who: CreatureId) -> bool:
        """The reader may see this creature's exact numbers."""
        return self.viewer.is_dm or self.creature(who).is_player


def name_of(game: Game, creature: Creature, viewer: Viewer) -> str:
    if viewer.is_dm:
        return creature.name
    if creature.hidden or (creature.is_stranger and game.is_unseen(creature)):
        return STRANGER
    return creature.public_name


def with_creature(game: Game, creature: Creature) -> Game:
    creatures = game.creatures.copy()
    creatures[creature.id] = creature
    return replace(game, creatures=creatures)


def events_in(*modules: ModuleType) -> frozenset[type[Event]]:
    """The storable events that these modules define: the ones with a tag."""
    return frozenset(
        member
        for module in modules
        for member in vars(module).values()
        if isinstance(member, type)
        and issubclass(member, Event)
        and member.__module__ == module.__name__
        and member.__struct_config__.tag
    )
