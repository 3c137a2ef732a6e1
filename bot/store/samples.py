"""The JSON in which a die's counts are stored.

Databases hold these keys, so they never change, whatever `Sample` calls its fields. A key that an
earlier release did not write is missing.
"""

from typing import Any

from bot.dice.sample import Conviction, Faces, FairTotals, RollSequence, Sample

Json = dict[str, Any]


def sample_to_json(sample: Sample) -> Json:
    law = sample.law
    faces = sample.faces
    order = sample.sequence
    conviction = sample.conviction
    stored: Json = {
        "name": sample.name,
        "counts": sample.counts,
        "paired": sample.paired,
        "sliding": sample.sliding,
        "shares": sample.shares,
    }
    if law:
        stored["law"] = {"text": law.text, "totals": law.totals, "chances": law.chances}
    if faces:
        stored["faces"] = {"names": faces.names, "values": faces.values}
    if order is not None:
        stored["sequence"] = {"width": order.width, "packed": order.packed}
    if conviction:
        stored["conviction"] = {
            "at": conviction.at,
            "rolls": conviction.rolls,
            "log10_evidence": conviction.log10_evidence,
        }
    return stored


def sample_from_json(stored: Json) -> Sample:
    law, faces, order, conviction = map(stored.get, ("law", "faces", "sequence", "conviction"))
    return Sample(
        stored["name"],
        tuple(stored["counts"]),
        paired=stored["paired"],
        sliding=stored["sliding"],
        law=law and FairTotals(law["text"], tuple(law["totals"]), tuple(law["chances"])),
        faces=faces and Faces(tuple(faces["names"]), faces["values"] and tuple(faces["values"])),
        sequence=order and RollSequence(order["width"], order["packed"]),
        shares=tuple(stored["shares"]) if stored.get("shares") else None,
        conviction=conviction
        and Conviction(conviction["at"], conviction["rolls"], conviction["log10_evidence"]),
    )
