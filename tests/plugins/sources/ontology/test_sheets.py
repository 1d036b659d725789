import pytest
from hypothesis import given
from hypothesis import strategies as st

from leiju import InputError
from tests.corpus.files import build_csv, build_workbook, build_xls, save_workbook
from tests.ontologies import build_outline, list_term_senses, open_ontology_content

FILLED_TABLE = "食材,肉食,牛肉\n食材,肉食,猪肉\n食材,蔬菜,白菜\n技法,油烹,爆炒\n技法,油烹,油炸\n"
ROWS = [line.split(",") for line in FILLED_TABLE.splitlines()]
LINES = list(dict.fromkeys(step for row in ROWS for step in enumerate(row)))
EXPECTED_OUTLINE = {
    *("食材", "食材/肉食", "食材/蔬菜", "技法", "技法/油烹"),
    *("/".join(row) + "*" for row in ROWS),
}


def build_merged_workbook():
    workbook = build_workbook(分类=[["菜品分类表"], ["一级分类", "二级分类", "三级分类"], *ROWS])
    for cells in ("A1:C1", "A3:A5", "B3:B4", "A6:A7", "B6:B7"):
        workbook.active.merge_cells(cells)
    return save_workbook(workbook)


LEVEL_LAYOUTS = {
    "headings": "一级,二级,三级\n" + FILLED_TABLE,
    "no headings": FILLED_TABLE,
    "a title and no headings": "菜品分类表\n" + FILLED_TABLE,
    "English headings": "Level 1,Level 2,Level 3\n" + FILLED_TABLE,
    "a name column": "大类,小类,名称\n" + FILLED_TABLE,
    "blanks": "一级,二级,三级\n食材,肉食,牛肉\n,,猪肉\n,蔬菜,白菜\n技法,油烹,爆炒\n,,油炸\n",
    "an outline": build_csv([[""] * level + [name] + [""] * (2 - level) for level, name in LINES]),
    "indented with spaces": "".join(f"{'  ' * level}{name}\n" for level, name in LINES),
    "indented with tabs": "".join("\t" * level + f"{name}\n" for level, name in LINES),
    "paths": FILLED_TABLE.replace(",", " > "),
    "fine to coarse": build_csv([["名称", "小类", "大类"], *(row[::-1] for row in ROWS)]),
    "other columns": build_csv(
        [
            ["序号", "一级", "二级", "三级", "负责部门", "备注"],
            *([str(i), *row, "后厨", "常用"] for i, row in enumerate(ROWS)),
        ]
    ),
    "GBK and semicolons": ("一级;二级;三级\n" + FILLED_TABLE.replace(",", "; ")).encode("gbk"),
    "merged cells": build_merged_workbook(),
    "xls": build_xls([["一级", "二级", "三级"], *ROWS]),
}


@pytest.mark.parametrize("variant", LEVEL_LAYOUTS)
def test_level_columns_give_the_same_tree_in_every_layout(variant):
    assert build_outline(open_ontology_content(LEVEL_LAYOUTS[variant], "sheet")) == EXPECTED_OUTLINE


def test_a_blank_never_takes_a_level_from_another_branch():
    ontology = open_ontology_content(
        "一级,二级,三级\n谷物,小麦,面粉\n油,,菜籽油\n油,,豆油\n水果,柑橘,\n", "a.csv"
    )
    assert {"油/菜籽油*", "油/豆油*", "水果/柑橘"} <= build_outline(ontology)


def test_equal_names_under_different_parents_stay_distinct_and_duplicates_count_once():
    ontology = open_ontology_content(
        "一级,二级,三级\n肉,其他,兔\n鱼,其他,鳗\n鱼,其他,鳗\n", "a.csv"
    )
    assert list_term_senses(ontology, "其他") == ["肉/其他", "鱼/其他"]
    assert ontology.statistics["individuals"] == 2
    assert "1 rows repeat" in ontology.notes[-1]


def test_concepts_parents_and_synonyms():
    ontology = open_ontology_content(
        "概念,上级概念,同义词\n番茄,蔬菜、水果,西红柿；洋柿子\n蔬菜,食材,\n食材,无,原料\n水果,食材,\n炒,技法,\n",
        "a.csv",
    )
    assert len(ontology.get_parents(ontology.find_concept("洋柿子"))) == 2
    assert list_term_senses(ontology, "原料") == ["食材"]
    assert "put at the top: '技法'" in ontology.notes[-1]


def test_parents_may_be_given_by_id():
    table = "id,parent_id,name\n1,0,肉\n2,0,鱼\n3,1,其他\n4,2,其他\n"
    assert build_outline(open_ontology_content(table, "a.csv")) == {
        "肉",
        "鱼",
        "肉/其他",
        "鱼/其他",
    }
    with pytest.raises(InputError, match="parent id '9'"):
        open_ontology_content(table + "5,9,虾\n", "a.csv")


def test_levels_that_hold_codes_take_their_names_from_other_columns():
    ontology = open_ontology_content(
        "Level1/Code,Level2/Code,Name (en),Name (zh-Hans),Definition (en)\n"
        "t:01,,sport,体育,games\n,t:02,soccer,足球,a game\nt:03,,weather,,the sky\n",
        "a.csv",
    )
    assert build_outline(ontology) == {"体育", "体育/足球", "weather"}
    assert list_term_senses(ontology, "soccer") == ["体育/足球"]


def test_one_level_with_keywords():
    ontology = open_ontology_content('类别,关键词\n物流,"快递,配送"\n售后,退款 客服\n', "a.csv")
    assert [list_term_senses(ontology, term) for term in ("配送", "客服")] == [["物流"], ["售后"]]


def test_compound_names_also_give_their_plain_parts():
    ontology = open_ontology_content(
        "一级,二级\n1.1 坚果,栗子（熟）[板栗、毛栗]\n2.1 水果,梨\n", "a.csv"
    )
    assert {"坚果", "栗子", "板栗", "毛栗"} <= set(ontology.terms)
    assert "熟" not in ontology.terms


@pytest.mark.parametrize("content", ["一级,二级\n", "1,2\n3,4\n", "\n\n"])
def test_a_table_without_categories_is_rejected(content):
    with pytest.raises(InputError, match="column for each level"):
        open_ontology_content(content, "a.csv")


@given(
    st.sets(
        st.tuples(*[st.sampled_from(names) for names in ("甲乙", "丙丁戊", "己庚辛")]), min_size=1
    )
)
def test_blanking_repeated_cells_changes_nothing(paths):
    rows = sorted(paths)
    blanked = [
        [cell * (row[: i + 1] != previous_row[: i + 1]) for i, cell in enumerate(row)]
        for previous_row, row in zip([(), *rows], rows, strict=False)
    ]
    first, second = (
        open_ontology_content(build_csv([["一级", "二级", "三级"], *table]), "a.csv")
        for table in (rows, blanked)
    )
    assert build_outline(first) == build_outline(second)
    assert first.statistics["individuals"] == len(paths)


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        ("甲 > " * 50_000, "100 levels"),
        ("甲,乙," * 60, "100 levels"),
        ("甲," * 2001, "2,000 columns"),
    ],
    ids=["path", "levels", "columns"],
)
def test_an_oversized_row_is_rejected(content, limit):
    with pytest.raises(InputError, match=limit):
        open_ontology_content(content, "a.csv")


@pytest.mark.parametrize("start", ["食材 > 肉\n食材 > 鱼\n食材 > 菜", "名称,同义词\n肉,a"])
@pytest.mark.parametrize("filler", ["-", " "])
def test_a_long_run_of_one_character_is_read_in_one_pass(start, filler):
    assert list_term_senses(open_ontology_content(start + filler * 300_000 + "b", "a.csv"), "肉")
