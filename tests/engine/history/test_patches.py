import json

import jsonpatch
from hypothesis import example, given, settings
from hypothesis import strategies as st

from fanion.engine.history.patches import apply, diff

keys = st.sampled_from(["a", "b", "t3/G6", "~1", "0", ""])
values = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | keys,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=10,
)
documents = st.dictionaries(keys, values, max_size=4)


@settings(max_examples=300)
@given(documents, documents)
@example({"a": 1}, {"a": True})
@example({"a": 1, "b": 2}, {"b": 2, "a": 1})
def test_the_library_turns_the_patch_into_the_new_document_key_order_included(old, new):
    assert json.dumps(jsonpatch.apply_patch(old, diff(old, new))) == json.dumps(new)
    assert json.dumps(apply(json.loads(json.dumps(old)), diff(old, new))) == json.dumps(new)


def test_a_small_change_makes_a_small_patch():
    old, new = {"seats": {"p1": {"pr": 1}, "p2": {"pr": 5}}}, {"seats": {"p1": {"pr": 2}, "p2": {"pr": 5}}}
    assert diff(old, new) == [{"op": "replace", "path": "/seats/p1/pr", "value": 2}]
