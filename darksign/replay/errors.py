"""What can go wrong with the campaign file."""

from darksign.domain.errors import DarksignError


class StorageTrouble(DarksignError):
    exit_status = 3


class Unsound(StorageTrouble):
    """What is stored is not what was written. `verify` reports these as its findings."""


class Damaged(Unsound):
    def __init__(self, number: int, problem: str) -> None:
        super().__init__(
            f"The campaign is damaged: entry {number} {problem}.",
            "`verify --salvage NAME` copies the sound part into a new campaign, "
            "and `restore` reads a backup.",
        )
        self.number = number
        self.problem = problem


class WriteConflict(StorageTrouble):
    def __init__(self) -> None:
        super().__init__(
            "Another program kept writing to the campaign first.", "Nothing changed; try again."
        )
