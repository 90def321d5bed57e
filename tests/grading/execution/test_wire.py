import io
import json
import struct

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp
from scipy import sparse

from course_lib.grading.execution.worker.wire import NotPlainDataError, decode, encode, read_message

arrays = hnp.arrays(
    st.sampled_from([bool, np.uint8, np.int64, np.float32, float]),
    hnp.array_shapes(min_dims=0, min_side=0),
)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | arrays,
    lambda part: st.lists(part) | st.tuples(part, part) | st.dictionaries(st.text(), part),
    max_leaves=6,
)


@given(values)
def test_plain_data_survives_the_trip(value):
    np.testing.assert_equal(decode(read_message(io.BytesIO(encode(value)))), value)


@pytest.mark.parametrize("wrap", [np.asfortranarray, pd.DataFrame, sparse.csr_array, np.ma.array])
def test_other_kinds_of_array_arrive_as_plain_ones(wrap):
    table = np.arange(6.0).reshape(2, 3)
    arrived = decode(encode(wrap(table)))
    assert type(arrived) is np.ndarray
    assert np.array_equal(arrived, table)


@pytest.mark.parametrize("value", [object(), len, {1}, np.broadcast_to(0.0, (10**5, 10**5))])
def test_anything_else_is_refused(value):
    with pytest.raises(NotPlainDataError):
        encode(value)


@pytest.mark.parametrize(
    "tree",
    [
        {"array": 0, "shape": [1], "dtype": "O"},
        [{"array": 0, "shape": [1], "dtype": "<f8"}] * 2,
        {"function": 0},
    ],
)
def test_a_forged_message_is_refused(tree):
    header = json.dumps(tree).encode()
    with pytest.raises(ValueError, match=r"not a message|OBJECT"):
        decode(struct.pack("<II", len(header), 8) + header + bytes(8))
