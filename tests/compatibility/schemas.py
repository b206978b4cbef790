"""Whether a change to a JSON schema can break a program that sends, or reads, such values."""

import json

from tests.compatibility.widened import is_widened

_WORDS = {"description", "title", "examples", "example", "discriminator", "deprecated"}
_LOWER = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_UPPER = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_PARTS = ("items", "additionalProperties", "propertyNames", "x-event-data")
_KNOWN = {
    *("type", "enum", "const", "format", "pattern", "default", "properties", "required", "prefixItems"),
    *_WORDS,
    *_LOWER,
    *_UPPER,
    *_PARTS,
}


def resolved(document, part):
    while isinstance(part, dict) and "$ref" in part:
        target = document
        for step in part["$ref"].split("/")[1:]:
            target = target[step]
        part = target | {key: value for key, value in part.items() if key != "$ref"}
    return part


class Schemas:
    """Of two documents. What a program sent must still be taken, and it must be given nothing new in kind."""

    def __init__(self, old, new, *, sent):
        self._old, self._new, self._sent = old, new, sent
        self._open = set()

    def breaks(self, old, new, place):
        pair = json.dumps([old, new])
        if pair in self._open:  # A schema that holds itself.
            return []
        self._open.add(pair)
        olds, news = _choices(self._old, old), _choices(self._new, new)
        if self._sent:
            tries = [[list(self._compare(each, other, place)) for other in news] for each in olds]
        else:
            tries = [[list(self._compare(other, each, place)) for other in olds] for each in news]
        self._open.remove(pair)
        return [problem for each in tries for problem in min(each, key=len)]

    def _compare(self, old, new, place):
        if is_widened(old, new):
            old = old | {key: new[key] for key in new.keys() & {"pattern", "maxLength"}}
        given, taken = (old, new) if self._sent else (new, old)
        widened = (given.get("type"), taken.get("type")) == ("integer", "number")
        if "type" in taken and given.get("type") != taken["type"] and not widened:
            yield f"{place}: was {old.get('type', 'anything')}, is {new.get('type', 'anything')}"
            return
        if (allowed := _values(taken)) is not None:
            lost = [each for each in _values(given) or ["any value"] if each not in allowed]
            verb = "no longer takes" if self._sent else "can now be"
            yield from (f"{place}: {verb} {each}" for each in lost)
        # A keyword that is not understood here may mean anything, so any change to it counts.
        fixed = (old.keys() | new.keys()) - _KNOWN | ({"format"} & taken.keys())
        if "format" not in old and new.get("format") == "int64":  # It only says how large they always were.
            fixed.discard("format")
        if self._sent:
            fixed |= {"pattern"} & new.keys() | {"default"} & old.keys()
            yield from _narrowed(old, new, place)
        yield from (f"{place}: its {key} changed" for key in sorted(fixed) if old.get(key) != new.get(key))
        yield from self._members(old, new, place)

    def _members(self, old, new, place):
        for name, schema in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.breaks(schema, new["properties"][name], f"{place}.{name}")
            else:
                yield f"{place}.{name}: is gone"
        before, after = set(old.get("required", ())), set(new.get("required", ()))
        if self._sent:
            yield from (f"{place}.{name}: is now required" for name in sorted(after - before))
        else:
            optional = (before - after) & new.get("properties", {}).keys()
            yield from (f"{place}.{name}: may now be missing" for name in sorted(optional))

        for key in _PARTS:
            one, other = old.get(key, True), new.get(key, True)
            if other is False and one is not False and self._sent:
                yield f"{place}: no longer takes other fields"
            elif False not in (one, other) and (one, other) != (True, True):
                yield from self.breaks(one, other, f"{place}[]")
        olds, news = old.get("prefixItems", ()), new.get("prefixItems", ())
        if len(olds) != len(news):
            yield f"{place}: had {len(olds)} members, has {len(news)}"
        for number, pair in enumerate(zip(olds, news, strict=False)):
            yield from self.breaks(*pair, f"{place}[{number}]")


def _choices(document, schema):
    schema = {} if schema is True else resolved(document, schema)
    if isinstance(schema.get("items"), list):  # A tuple, as AsyncAPI's older draft writes it.
        schema = schema | {"prefixItems": schema["items"], "items": True}
    if len(schema.get("patternProperties", ())) == 1:  # A dict whose keys have a pattern.
        schema = dict(schema)
        [(pattern, values)] = schema.pop("patternProperties").items()
        names = schema.get("propertyNames", {}) | {"pattern": pattern}
        schema |= {"propertyNames": names, "additionalProperties": values}
    for key in ("anyOf", "oneOf"):
        if key in schema:
            rest = {name: value for name, value in schema.items() if name != key}
            return [rest | each for choice in schema[key] for each in _choices(document, choice)]
    return [schema]


def _values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")


def _narrowed(old, new, place):
    for keys, sign in ((_LOWER, 1), (_UPPER, -1)):
        for key in keys:
            if key in new and (key not in old or sign * new[key] > sign * old[key]):
                yield f"{place}: its {key} is now {new[key]}"
