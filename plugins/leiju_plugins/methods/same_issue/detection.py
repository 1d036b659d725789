"""Decide whether a corpus holds reports, or texts to compare as near-copies."""

from leiju.toolkit.text import Documents
from leiju_plugins.methods.same_issue.subjects import SubjectLine, detect_subject_line
from leiju_plugins.methods.same_issue.vocabulary import load_report_vocabulary

_MAX_SAMPLE_SIZE = 500
_MIN_REPORT_SHARE = 0.3
# A report has this many words of `reports.toml` among its first tokens.
_MIN_REPORT_WORDS, _OPENING_TOKEN_COUNT = 2, 40


def detect_reports(documents: Documents, mode: str) -> SubjectLine | None:
    """Return where the texts' subjects are, or None if they are to be compared as near-copies.

    In the `mode` auto, texts are reports if they have a title line or read like complaints.
    """
    if mode == "copies":
        return None
    tokens, vocabulary = documents.tokens, load_report_vocabulary()
    stride = len(tokens) // _MAX_SAMPLE_SIZE + 1
    sample = [tokens.get_tokens(index) for index in range(0, len(tokens), stride)]
    known_words = vocabulary.generic_words | vocabulary.problem_by_word.keys()
    report_count = sum(
        len(known_words.intersection(words[:_OPENING_TOKEN_COUNT])) >= _MIN_REPORT_WORDS
        for words in sample
    )
    line = detect_subject_line(list(map("".join, sample)))
    has_reports = line != "none" or report_count >= _MIN_REPORT_SHARE * len(sample)
    return line if has_reports or mode == "reports" else None
