import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leiju import InputError
from leiju_plugins.sources.ontology.files import LIMITS
from leiju_plugins.sources.ontology.trees import read_tree

_RECORD = '{"name": "食材", "children": [{"title": "蔬菜", "子类": ["番茄", "土豆"]}]}'


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (".json", _RECORD),
        (".json", f'// exported\n{{"code": 0, "data": [{_RECORD}]}}'),
        (".json", '{"食材": {"蔬菜": ["番茄", "土豆"]}}'),
        (".yaml", "食材:\n  - 蔬菜:\n    - 番茄\n    - 土豆"),
        (".md", "# 食材\n\n- 蔬菜\n  - 番茄\n  - 土豆"),
    ],
)
def test_every_form_gives_the_same_tree(suffix, text):
    tree = read_tree(text, suffix, LIMITS)
    assert list(tree.concepts) == [("食材",), ("食材", "蔬菜")]
    assert [item.name for item in tree.individuals.values()] == ["番茄", "土豆"]


@pytest.mark.parametrize(
    "text",
    [
        '[{"概念": "蔬菜", "上级": "食材", "同义词": ["青菜"]}]',
        '[{"概念": "蔬菜", "上级": ["食材", "植物"]}]',
        '[{"一级": "食材", "二级": "蔬菜"}]',
        '[{"甲": "食材", "乙": "蔬菜"}]',
        '{"一级": ["食材"], "二级": ["蔬菜"]}',
        '{"columns": ["一级", "二级"], "data": [["食材", "蔬菜"]]}',
        '[["食材", "蔬菜"]]',
    ],
)
def test_flat_records_are_left_to_the_table_reader(text):
    assert read_tree(text, ".json", LIMITS) is None


def test_a_category_without_a_name_is_rejected():
    with pytest.raises(InputError, match="'01' has no name"):
        read_tree('[{"code": "01", "children": [{"name": "番茄"}]}]', ".json", LIMITS)


_KEYS = st.sampled_from(["name", "children", "data", "synonyms", "食材", ""])


@given(
    st.recursive(
        st.none() | st.integers() | _KEYS,
        lambda values: st.lists(values, max_size=3) | st.dictionaries(_KEYS, values, max_size=3),
    )
)
def test_every_parent_in_any_document_is_a_concept(document):
    tree = read_tree(json.dumps(document), ".json", LIMITS)
    for item in [*tree.concepts.values(), *tree.individuals.values()] if tree else ():
        assert item.name
        assert set(item.parents) <= set(tree.concepts)
