"""One die's record, from whatever source, ready to be audited."""

from dataclasses import dataclass, replace

import numpy as np

from bot.audit.verdict import Audit, audit_faces, audit_pairs


@dataclass(frozen=True)
class Sample:
    name: str
    counts: tuple[int, ...]
    """By face or, if `paired`, by the code of each pair."""
    paired: bool = False
    sliding: bool = False

    def audit(self) -> Audit:
        if self.paired:
            return replace(audit_pairs(np.reshape(self.counts, (6, 6))), sliding=self.sliding)
        return replace(audit_faces(self.counts), sliding=self.sliding)
