"""The input files of a command."""

from collections.abc import Iterable
from pathlib import Path

from leiju.filesystem.inputs import Fingerprints, fingerprint_inputs


def compute_argument_fingerprint(source: Path, other_inputs: Iterable[object]) -> Fingerprints:
    """Return the fingerprints of INPUT, even if redirected to `-`, and of `other_inputs`."""
    corpus_path = Path("/dev/stdin") if str(source) == "-" else source
    # A directory of texts is read only for file types that no command writes.
    return fingerprint_inputs([*([] if corpus_path.is_dir() else [corpus_path]), *other_inputs])
