"""Search and excerpts, against naive versions."""

import functools

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

import leiju
from leiju.text.normalization import normalize_text
from leiju_services.results.search import SearchIndex, build_excerpt, split_query
from tests.reviews import generate_reviews

REVIEWS = generate_reviews(60)


@functools.cache
def cluster_clauses():
    return leiju.cluster(REVIEWS, unit="clause", clusters=3)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from(sorted(set("".join(REVIEWS)))), min_size=1, max_size=3))
def test_a_search_of_clauses_selects_the_matching_clauses_of_rows_with_every_word(characters):
    result, words = cluster_clauses(), split_query(" ".join(characters))
    rows = np.array(result.corpus.table.rows)
    mask = SearchIndex(result).find_words(words)
    for row, review in enumerate(REVIEWS, 1):
        clauses = [normalize_text(result.corpus.texts[i]) for i in result.get_record_range(row)]
        has_word = [any(word in clause for word in words) for clause in clauses]
        is_hit = all(word in normalize_text(review) for word in words)
        expected = [is_hit and (value or not any(has_word)) for value in has_word]
        assert mask[rows == row].tolist() == expected


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(st.sampled_from(["噪音", "擾民", "ＡＰＰ", "𠮷", "(."]), st.integers(0, 300))
    ),
    st.sets(st.sampled_from(["噪音", "扰民", "app", "𠮷", "(.", "没有"]), min_size=1),
)
def test_an_excerpt_is_short_and_highlights_every_word_that_occurs(parts, words):
    text = "".join("的" * padding + word for word, padding in parts)
    excerpt = build_excerpt(text, sorted(words))
    highlighted = [normalize_text(excerpt.text[start:end]) for start, end in excerpt.highlights]
    assert {word for word in words if word in "的".join(highlighted)} == {
        word for word in words if word in normalize_text(text)
    }
    assert "的" not in "".join(highlighted)
    assert len(excerpt.text) <= 201 + len(words)
