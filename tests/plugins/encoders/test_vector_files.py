import numpy as np
import pytest

from leiju import InputError
from leiju.knowledge.encoder import PrecomputedVectors
from leiju_plugins.encoders.local import open_local_encoder

TEXTS, ROWS = ["配送太慢", "味道不错"], np.eye(2)
FAULTY = {
    "are 'arr_0', 'arr_1'": {"arr_0": TEXTS, "arr_1": ROWS},
    "pandas column": {"texts": np.array(TEXTS, object), "vectors": ROWS},
    "flat list": {"texts": np.zeros((10**12, 0), "U1"), "vectors": ROWS},
    "rows of numbers": {"texts": TEXTS, "vectors": ROWS + 1j},
    "infinity": {"texts": TEXTS, "vectors": ROWS * 1e300},
    "8,192 dimensions": {"texts": TEXTS, "vectors": np.ones((2, 8193))},
}


@pytest.mark.parametrize("cause", FAULTY)
def test_a_faulty_file_of_vectors_is_named_with_its_fault(cause, tmp_path):
    np.savez(tmp_path / "v.npz", **FAULTY[cause])
    with pytest.raises(InputError, match=f"v.npz: .*{cause}"):
        open_local_encoder(str(tmp_path / "v.npz"))


def test_a_column_of_vectors_is_taken_as_rows():
    column = np.empty(2, object)
    column[:] = list(ROWS)
    assert PrecomputedVectors(TEXTS, column).encode(TEXTS[::-1]).tolist() == [[0, 1], [1, 0]]
