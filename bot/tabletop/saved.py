"""A member's named rolls: finding their names in what was typed, and what each stands for."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches

from bot.errors import Refusal
from bot.tabletop.expression import Part
from bot.text import quoted

_DEEPEST = 10
_BUDGET, _LEAST_CHARGE = 800, 20
"""How many characters of saved rolls one roll may need read, and the least that each counts as."""

_MARK = "\ue000"
_BEFORE_A_TERM = (
    r"(?:^|[-−–+*×/÷;(,{\[<>=]|(?:^|;) ?(?:\d+(?: ?[x#]| (?!x\b))|adv |dis )|\b(?:vs|dc|ac) "
    r"|^(?:[/!.]r\w*|roll) ) ?"
)
_LATER_WORD = r" (?!(?:adv|dis|dc|ac|vs|with)(?![a-z]))[^\W\d_][\w'’]*"
_POSSIBLE_NAME = re.compile(
    rf"(?i)(?={_BEFORE_A_TERM}(?P<name>[^\W\d_]{{2}}[\w'’]*+(?!\()(?:{_LATER_WORD})*))"
)
"""Words where a term could stand, as in `1d20+sleight of hand dc15`."""


class MissingName(Refusal):
    """A word stands where dice or a number could, and is no saved roll's name."""

    def __init__(self, message: str, name: str = "") -> None:
        super().__init__(message)
        self.name = name


def name_key(name: str) -> str:
    """Reduce a name for matching: case, spacing and curly apostrophes make no difference."""
    return " ".join(name.split()).casefold().replace("’", "'")


def _without_labels(text: str) -> str:
    """Drop the labels that follow a `#` from a saved roll's text."""
    return re.sub(r" # [^;]*", "", text)


class SavedNames:
    """Serves one reading of a roll. `read` parses a saved text, which may use other names."""

    def __init__(
        self, saved: Mapping[str, str], read: Callable[[str, "SavedNames"], tuple[Part, ...]]
    ) -> None:
        self._read = read
        self._saved = {name_key(name): (name, text) for name, text in saved.items()}
        self._parts: dict[str, tuple[Part, ...]] = {}
        self._open: list[str] = []
        self._budget = _BUDGET

    def marked(self, text: str) -> str:
        """Show the grammar where the names are, by a mark for each letter. The longest wins."""
        plain = name_key(text)
        if not (keys := sorted((k for k in self._saved if k in plain), key=len, reverse=True)):
            return text
        spellings = (each for key in keys for each in (key, self._saved[key][0]))  # ß folds to ss
        names = re.sub("['’]", "['’]", "|".join(map(re.escape, spellings)))
        pattern = rf"(?i)({_BEFORE_A_TERM})({names})(?![^\W_]|\()"
        return re.sub(pattern, lambda found: found[1] + _MARK * len(found[2]), text)

    def spelling(self, name: str) -> str:
        return self._saved[name_key(name)][0]

    def parts_of(self, name: str) -> tuple[Part, ...]:
        """Read the saved roll of this name. Refuse one that is unknown, or that uses itself."""
        if (key := name_key(name)) not in self._saved:
            raise Refusal(f"You have no saved roll called {quoted(name)}.")
        if key in self._open:
            circle = map(self.spelling, [*self._open[self._open.index(key) :], key])
            raise Refusal(f"Those saved rolls go round in a circle: {' → '.join(circle)}.")
        if len(self._open) > _DEEPEST:
            raise Refusal(f"Saved rolls may use each other at most {_DEEPEST} deep.")
        if key not in self._parts:
            self._parts[key] = self._read_within_budget(key)
        return self._parts[key]

    def _read_within_budget(self, key: str) -> tuple[Part, ...]:
        """Parse one saved roll, or refuse if this expression has already used too many."""
        text = self._saved[key][1]
        self._budget -= max(_LEAST_CHARGE, len(_without_labels(text)))
        if self._budget < 0:
            raise Refusal("That uses too many saved rolls, or too long ones, for one roll.")
        self._open.append(key)
        try:
            parts = self._read(text, self)
        finally:
            self._open.pop()
        if len(parts) == 1 and not parts[0].has_own_label:
            # It goes by the name that it is saved as.
            return (replace(parts[0], label=None),)
        return parts

    def among(self, words: str) -> Iterator[str]:
        """Find the saved names that are whole words or phrases of a label."""
        padded = " {} ".format(" ".join(re.findall(r"[\w'-]+", name_key(words))))
        return (name for key, (name, _) in self._saved.items() if f" {key} " in padded)

    def explain(self, text: str, place: int, bad_syntax: Refusal) -> Refusal:
        """If the grammar stopped in what could be a name, say that it is not saved."""
        spans = (each.span("name") for each in _POSSIBLE_NAME.finditer(text))
        start, end = next((span for span in spans if span[0] <= place < span[1]), (0, 0))
        if not (name := text[start:end]):
            return bad_syntax
        if self._open:
            user = quoted(self.spelling(self._open[-1]))
            return MissingName(f"{user} needs {quoted(name)}, which you have not saved.", name)
        if close := get_close_matches(name_key(name), self._saved, n=1):
            return self._missing(name, close[0])
        if text[:start].rstrip().endswith(tuple("+-(")):
            unsaved = f"You have no saved roll called {quoted(name)}."
            return MissingName(f"{bad_syntax} {unsaved}", name)
        return MissingName(str(bad_syntax), name)

    def refuse_near_miss(self, name: str, rest: str) -> None:
        """Refuse `sneak atack`, if "sneak" and "sneak attack" are both saved."""
        start = f"{name_key(name)} "
        after = re.match(r"[\w '’]*", rest)
        words = name_key(after[0]).split() if after else []
        for key in (key for key in self._saved if key.startswith(start) and words):
            ending = key.removeprefix(start)
            typed = " ".join(words[: len(ending.split())])
            if ending.startswith(typed) or get_close_matches(typed, [ending], cutoff=0.7):
                raise self._missing(f"{name} {typed}", key)

    def _missing(self, typed: str, key: str) -> Refusal:
        """Make the refusal for a name that is not saved, suggesting the one under `key`."""
        meant = self.spelling(key)
        question = f"You have no saved roll called {quoted(typed)}. Did you mean {meant}?"
        return MissingName(question, typed)


def those_that_need(name: str, saved: Mapping[str, str]) -> list[str]:
    """List the saved rolls in which a name stands as a term.

    >>> those_that_need("str", {"str": "4", "hit": "1d20+str", "lift": "1d20 # str"})
    ['hit']
    """
    only_it = SavedNames({name: ""}, lambda *_: ())
    formulas = {other: _without_labels(text) for other, text in saved.items()}
    return [other for other, text in formulas.items() if only_it.marked(text) != text]
