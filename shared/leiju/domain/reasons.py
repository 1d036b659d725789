"""Why a record has no cluster. The negative codes replace a cluster index, and are stored."""

EMPTY_TEXT = "empty text"
NO_USABLE_WORDS = "no usable words"
FITS_NO_CLUSTER = "fits no cluster"
FILLER = "filler"
NOT_REPEATED = "not repeated"
NON_ANSWER = "non-answer"
PLATFORM_NOISE = "platform noise"

METHOD_REASON_CODE = -4
"""The code of any other reason, which a method defines in `Method.unusable_reason`."""
_CODES = {
    EMPTY_TEXT: -1,
    NO_USABLE_WORDS: -2,
    FITS_NO_CLUSTER: -3,
    FILLER: -5,
    NOT_REPEATED: -6,
    NON_ANSWER: -7,
    PLATFORM_NOISE: -8,
}


def get_reason_code(reason: str) -> int:
    """Return the code that stands for `reason` in `Assignments.cluster_indices`."""
    return _CODES.get(reason, METHOD_REASON_CODE)


def get_method_reason(unusable_reason: str) -> str | None:
    """Return `unusable_reason` if it takes `METHOD_REASON_CODE`, and otherwise None."""
    return None if unusable_reason in _CODES else unusable_reason


def build_reason_table(method_reason: str | None) -> dict[int, str]:
    """Return each reason by its code, in descending order."""
    reasons = {get_reason_code(reason): reason for reason in (*_CODES, method_reason) if reason}
    return dict(sorted(reasons.items(), reverse=True))
