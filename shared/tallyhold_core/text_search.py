"""Finding text in names as people type it, on any keyboard (CAT-5)."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import reduce
from operator import and_

_BLOCK = 32
_GRAM = 3

# Unicode does not take these apart into a plain letter and a mark, or a plain sign.
_SPELLED_OUT = {
    **dict(zip("øłđðħŧ\u0131", "olddhti", strict=True)),
    "æ": "ae",
    "œ": "oe",
    "þ": "th",
    **dict.fromkeys("-\u2010\u2012\u2013\u2014\u2015\u2212\u30fb\u00b7", " "),
    **dict.fromkeys("`\u2018\u2019\u201a\u201b\u02bb\u02bc\u2032", "'"),
    **dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"'),
    "\u00d7": "x",
}
_KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}
_PLAIN = str.maketrans(_SPELLED_OUT) | _KATAKANA_TO_HIRAGANA


def plain(text: str) -> str:
    """Text without case, accents or widths, with straight quotation marks, and with a space for each dash."""
    if not text.isascii():
        # An acute accent on its own is typed for an apostrophe, and would come apart into a space.
        letters = unicodedata.normalize(
            "NFKD", unicodedata.normalize("NFKD", text.replace("\u00b4", "'")).casefold()
        )
        text = "".join(
            each for each in letters if not unicodedata.combining(each) and unicodedata.category(each) != "Cf"
        )
    return " ".join(text.lower().translate(_PLAIN).split())


class NameIndex:
    """Finds the names that contain a text, reading only the blocks of names that have all of its pieces."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = [plain(name) for name in names]
        self._blocks = [
            "\n".join(self._names[first : first + _BLOCK]) for first in range(0, len(self._names), _BLOCK)
        ]
        having: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for number, block in enumerate(self._blocks):
            for size in range(1, _GRAM + 1):
                for piece in _pieces(block, size):
                    having[piece].append(number)
        self._having = {piece: _as_bits(numbers) for piece, numbers in having.items()}

    def find(self, text: str, start: int = 0) -> Iterator[int]:
        """The places of the names that contain `text`, in order and from `start` on."""
        text = plain(text)
        pieces = _pieces(text, min(len(text), _GRAM))
        every = (1 << len(self._blocks)) - 1
        blocks = reduce(and_, (self._having.get(piece, 0) for piece in pieces), every)
        bits, number = f"{blocks:b}"[::-1], start // _BLOCK - 1
        while (number := bits.find("1", number + 1)) >= 0:
            if text in self._blocks[number]:
                places = range(max(start, number * _BLOCK), min((number + 1) * _BLOCK, len(self._names)))
                yield from (place for place in places if text in self._names[place])


def _pieces(text: str, size: int) -> set[tuple[str, ...]]:
    return set(zip(*(text[offset:] for offset in range(size)), strict=False))


def _as_bits(numbers: list[int]) -> int:
    bits = bytearray(numbers[-1] // 8 + 1)
    for number in numbers:
        bits[number >> 3] |= 1 << (number & 7)
    return int.from_bytes(bits, "little")
