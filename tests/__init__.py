import pytest

# Without this, a failed assert in tests.support would not show the values it compared.
pytest.register_assert_rewrite("tests.support")
