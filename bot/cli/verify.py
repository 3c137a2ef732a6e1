"""`verify`."""

from functools import partial, reduce
from operator import or_
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.terminal import AsJson, limited, print_figures, print_json, read_file
from bot.dice.pair import Pair
from bot.text import counted

if TYPE_CHECKING:
    from bot.dice.proof import Findings, SealedProof

_PROOF_MEGABYTES = 200


def verify(
    proof: Annotated[Path, typer.Argument(help="A file from Reveal, Proof or /verify.")],
    as_json: AsJson = False,
) -> None:
    """Check a proof offline, and list the rolls that were altered."""
    data = read_file(proof, _PROOF_MEGABYTES)
    read, found = limited(partial(_checked, data), megabytes=len(data) // 10**6)
    if as_json:
        facts = read.model_dump(include={"kind", "fingerprint", "checksum", "first", "follows"})
        rolls = {"rolls": found.rolls, "mystery": None, "altered": found.altered}
        print_json({"valid": True, **facts, **rolls, **found.answer})
        return
    print(f"The proof holds: {counted(found.rolls, 'roll')}, {len(found.altered):,} altered.")
    print_figures([("Fingerprint", read.fingerprint), ("Checksum", read.checksum)])
    print(*filter(None, [read.comparison, found.sentence]), *map(_change, found.altered), sep="\n")


def _checked(data: bytes) -> tuple["SealedProof", "Findings"]:
    """Read a proof from a file's bytes and check it. Give it, and what it shows."""
    from bot.dice.proof import read_proof
    from bot.importing.grids.text import decode
    from bot.store.games import GAMES

    proof = read_proof(decode(data), reduce(or_, (kind for game in GAMES for kind in game.proofs)))
    return proof, proof.check()


def _change(roll: dict[str, Any]) -> str:
    """Write one altered roll as a line: where it was, and what it was shown as."""
    place = ", ".join(f"{key} {roll[key]}" for key in ("look", "round", "seat") if key in roll)
    return f"{place.capitalize()}: {Pair(*roll['fair'])} was shown as {Pair(*roll['shown'])}"
