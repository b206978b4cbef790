import json

import pytest

from tests.compatibility.interfaces import INTERFACES


@pytest.mark.parametrize("interface", INTERFACES, ids=lambda each: each.file)
def test_nothing_that_was_committed_is_broken_and_all_that_was_added_is_committed(interface):
    committed, present = interface.committed(), json.loads(json.dumps(interface.describe()))
    assert list(interface.breaks(committed, present)) == []
    is_current = committed == present
    assert is_current, "run `make interfaces`, and commit what it writes"
