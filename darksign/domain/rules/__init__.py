"""The rule systems. Each is a package with a `SYSTEM` and a starter.toml."""

from importlib import import_module

from darksign.domain.engine.system import System

SYSTEM_NAMES = ("ptre", "ds5e", "defenses")
DEFAULT_SYSTEM = "ptre"


def system_named(name: str) -> System:
    """Only a campaign's own system is imported, and only a listed one."""
    if name not in SYSTEM_NAMES:
        raise LookupError(name)
    system: System = import_module(f"{__name__}.{name}.system").SYSTEM
    return system
