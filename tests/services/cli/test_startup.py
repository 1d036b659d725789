import subprocess
import sys

SCRIPT = """
import sys
from leiju_services.cli import app

app(["cluster", sys.argv[1], "--out", sys.argv[2]], standalone_mode=False)
assert not {"numpy.f2py.f2py2e", "numpy.testing._private", "scipy.special"} & sys.modules.keys()
import numpy

numpy.testing.assert_equal(1, 1)
"""


def test_clustering_skips_unused_numpy_and_scipy_modules(example_file, tmp_path):
    subprocess.run([sys.executable, "-c", SCRIPT, example_file, tmp_path / "run"], check=True)
