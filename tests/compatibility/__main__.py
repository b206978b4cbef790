"""`make interfaces`: write docs/interfaces again, unless that would hide a break that is not meant."""

import sys

from tests.compatibility import intended
from tests.compatibility.interfaces import INTERFACES

breaks = [each for kind in INTERFACES for each in kind.breaks(kind.committed(), kind.describe())]
if problems := list(intended.objections(breaks, intended.read(), intended.CHANGELOG.read_text())):
    advice = f"A break that is meant needs an entry in tests/compatibility/{intended.FILE.name}."
    sys.exit("\n".join(["Nothing was written, because of these changes:", *problems, advice]))
for interface in INTERFACES:
    interface.commit()
intended.spend()
for each in breaks:
    print("Broken, as intended:", each)
