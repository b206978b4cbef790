"""`make interfaces`: write docs/interfaces again, unless that would hide a break."""

import sys

from tests.compatibility.interfaces import INTERFACES

if problems := [each for kind in INTERFACES for each in kind.breaks(kind.committed(), kind.describe())]:
    sys.exit("\n".join(["These changes would break a program, so nothing was written:", *problems]))
for interface in INTERFACES:
    interface.commit()
