import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from leiju.serialization import deserialize_value, serialize_value

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text().filter(lambda k: k != "\0"), inner),
    max_leaves=10,
)


@given(json_values)
def test_json_values_come_back(value):
    assert deserialize_value(serialize_value(value)) == value


def test_arrays_come_back_with_their_types():
    dense = np.arange(6, dtype=np.float32).reshape(2, 3)
    back = deserialize_value(serialize_value({"dense": dense, "sparse": [sparse.csr_array(dense)]}))
    np.testing.assert_array_equal(back["dense"], dense, strict=True)
    np.testing.assert_array_equal(back["sparse"][0].toarray(), dense, strict=True)


@pytest.mark.parametrize("value", [object(), np.array([object()])])
def test_nothing_is_pickled(value):
    with pytest.raises((TypeError, ValueError)):
        serialize_value(value)
