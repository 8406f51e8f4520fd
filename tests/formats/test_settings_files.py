import pytest

from fanion.engine import Refusal
from fanion.formats.settings_files import read_settings


@pytest.mark.parametrize("text", ['\ufeffa = 5\r\nb = "x\u00a0!"', 'a\u00a0=\u202f5\rb = "x\u00a0!"'])
def test_line_ends_and_no_break_spaces_are_taken_as_meant(text):
    assert read_settings(text.encode()) == {"a": 5, "b": "x\u00a0!"}


@pytest.mark.parametrize(("data", "cause"), [(b" ", "empty"), (b"a = \xe9", "UTF-8"), (b"a = 1\nb 2", "line 2")])
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_settings(data)
