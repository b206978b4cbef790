"""The test kit for the author of a game system. It needs no server, no plugin and no asynchronous test.

`given` tests decisions one at a time. `crash_test` plays the system on the real runtime, under faults.
"""

from tallyhold.testing.crashes import CrashReport, crash_test
from tallyhold.testing.scenario import START, Scenario, given
from tallyhold.testing.visits import Visit

__all__ = ["START", "CrashReport", "Scenario", "Visit", "crash_test", "given"]
