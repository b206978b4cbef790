import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.compatibility.widened import LONGEST, WIDENED


@pytest.mark.parametrize("old", WIDENED, ids=range(len(WIDENED)))
@settings(derandomize=True, max_examples=100, deadline=None)
@given(data=st.data())
def test_a_widened_pattern_takes_all_that_the_old_one_took(old, data):
    longest = LONGEST.get(old, math.inf)
    text = data.draw(st.from_regex(old, fullmatch=True).filter(lambda text: len(text) <= longest))
    while 0 < len(text) < longest and re.fullmatch(old, text + text[-1]):
        text += text[-1]
    assert re.fullmatch(WIDENED[old]["pattern"], text)
    assert len(text) <= WIDENED[old].get("maxLength", math.inf)
