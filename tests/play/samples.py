"""Makes up a view from its contract, with a value in each field that is found in no other."""

import itertools
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from tallyhold_contracts.kingdom_game import Ref
from tallyhold_contracts.messages import Model


class Sample:
    """`body` is the view. `texts` are its numbers and words, and `names` its names, by the field's path."""

    def __init__(self, model):
        self.texts, self.names = {}, {}
        self._numbers = itertools.count(105, 5)  # Five apart, so that as ticks they are different seconds.
        self.body = self._make(model, "")

    def missing_from(self, text):
        """A number of ticks may be shown as a time."""

        def is_shown(value):
            time = isinstance(value, int) and f"{value // 300}:{value // 5 % 60:02}"
            return any(str(form) in text.lower() for form in (value, time or value))

        return {path for path, value in self.texts.items() if not is_shown(value)}

    def _make(self, kind, path):
        origin, parts = get_origin(kind), get_args(kind)
        if origin in (Annotated, Union, UnionType):
            return self._make(next(part for part in parts if part is not NoneType), path)
        if origin is Literal:
            return parts[0]
        if origin is list:
            return [self._make(parts[0], path)]
        if origin is dict:
            return {self._make(parts[0], path): self._make(parts[1], path)}
        if origin is tuple:
            return [30, 9]
        if kind is bool:
            return False
        if kind is Ref:
            number = next(self._numbers)
            self.names[path] = name = f"Name{number}"
            return {"id": str(number), "name": name, "category": "lair", "kind": "rat_nest", "at": [30, 9]}
        if issubclass(kind, Model):
            fields = kind.model_fields.items()
            return {name: self._make(each.annotation, f"{path}.{name}".lstrip(".")) for name, each in fields}
        number = next(self._numbers)
        self.texts[path] = number if kind is int else f"word{number}"
        return self.texts[path]
