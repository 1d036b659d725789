import csv
import io
import json
from pathlib import Path

import pytest
import rdflib
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from rdflib import OWL, RDF, RDFS

import leiju
from leiju.corpus import Corpus, Table, read_table
from leiju.domain.settings import Settings
from leiju.domain.validation import validate_model
from leiju.interfaces.registry import open_knowledge
from leiju.pipeline.definition import create_pipeline
from leiju.result.creation import fit_result
from leiju.testing import MethodConformance
from leiju_services.cli import app

EXAMPLE = Path(__file__).parents[4] / "examples" / "entries"
ENTRIES = EXAMPLE / "entries.jsonl"
ALL_TERMS = read_table(EXAMPLE / "terms.csv").columns["term"]
TERMS = [term for term in ALL_TERMS if term != "箜篌"]
EXPECTED_CLASSES = [set(TERMS[:9]), set(TERMS[9:17]), set(TERMS[17:25]), set(TERMS[25:])]


class TestImproved(MethodConformance):
    method = "entry-discriminant"
    knowledge = {"entries": ENTRIES}  # noqa: RUF012
    texts = TERMS
    clusters = 4


class TestPublished(TestImproved):
    options = {"variant": "published"}  # noqa: RUF012


def cluster_terms(terms, clusters=None, classes=None, entries=ENTRIES, **options):
    columns = {"term": terms, "class": classes or [""] * len(terms)}
    options |= {"classes": "class"} if classes else {}
    settings = {"method": "entry-discriminant", "clusters": clusters, "options": options}
    job = create_pipeline(validate_model(Settings, settings), open_knowledge({"entries": entries}))
    return fit_result(job, Corpus(Table(columns, list(range(1, len(terms) + 1))), ("term",), terms))


def build_class_column(classes, terms=TERMS):
    return [classes.get(term, "") for term in terms]


def get_terms_by_name(result):
    assignments = list(zip(result.corpus.texts, result.labels, strict=True))
    return {
        cluster.name: {term for term, label in assignments if label == cluster.id}
        for cluster in result.clusters
    }


def read_rows(result, name):
    return list(csv.DictReader(io.StringIO(result.files[name].removeprefix("\ufeff"))))


def write_entries(tmp_path, entries):
    extra_lines = "".join(
        json.dumps({"term": term, "text": text}) + "\n" for term, text in entries.items()
    )
    (tmp_path / "entries.jsonl").write_text(ENTRIES.read_text("utf-8") + extra_lines, "utf-8")
    return tmp_path / "entries.jsonl"


def test_finds_the_classes_and_their_count_and_names_them_from_the_entries():
    result = cluster_terms(TERMS)
    assert list(get_terms_by_name(result).values()) == EXPECTED_CLASSES
    assert result.clusters[2].name == "星类"
    assert "鸟类" in result.clusters[3].name
    assert "果肉" in result.clusters[0].keywords


def test_a_term_with_no_entry_is_listed_everywhere():
    result = cluster_terms(ALL_TERMS)
    assert result.reasons[ALL_TERMS.index("箜篌")] == "no entry"
    assert "No entry for 1 term(s): '箜篌'." in result.notes
    assert "箜篌" in result.files["draft.ttl"]


def test_names_for_one_entry_share_a_class():
    result = cluster_terms([*TERMS, "龍眼", "古筝"], 20)
    labels = dict(zip(result.corpus.texts, result.labels, strict=True))
    assert (labels["龍眼"], labels["古筝"]) == (labels["桂圆"], labels["古箏"])
    assert len(result.clusters) == 20


@pytest.mark.parametrize("variant", ["improved", "published"])
def test_known_classes_keep_their_terms_and_names_and_others_are_discovered(variant):
    classes = build_class_column(
        {"梨": "水果", "桃": " 水果", "二胡": "樂器", "琵琶": "乐器", "水星": "N/A"}
    )
    terms_by_name = get_terms_by_name(cluster_terms(TERMS, 4, classes, variant=variant))
    assert terms_by_name["水果"] >= {"梨", "桃", "荔枝"}
    assert terms_by_name["樂器"] >= {"二胡", "琵琶", "小提琴"}
    assert len(terms_by_name) == 4
    assert "N/A" not in terms_by_name


def test_known_labels_can_join_dissimilar_terms():
    classes = build_class_column(
        {"梨": "生物", "麻雀": "生物", "白鹭": "生物", "二胡": "乐器", "火星": "天体"}
    )
    assert (
        get_terms_by_name(cluster_terms(TERMS, None, classes))["生物"]
        == EXPECTED_CLASSES[0] | EXPECTED_CLASSES[3]
    )


def test_a_given_term_stays_and_is_listed_when_its_entry_disagrees():
    classes = build_class_column(
        {"梨": "水果", "桃": "水果", "白鹭": "水果", "麻雀": "鸟", "喜鹊": "鸟"}
    )
    result = cluster_terms(TERMS, 4, classes)
    assert "白鹭" in get_terms_by_name(result)["水果"]
    (first,) = read_rows(result, "between.csv")
    assert (first["term"], result[first["second_cluster"]].name) == ("白鹭", "鸟")


def test_conflicting_and_unused_given_classes_are_reported():
    terms = [*ALL_TERMS, "梨"]
    notes = " ".join(
        cluster_terms(
            terms, 4, [*build_class_column({"梨": "甲", "箜篌": "丙"}, ALL_TERMS), "乙"]
        ).notes
    )
    assert "More than one class was given to '梨'" in notes
    assert "'丙'" in notes


@pytest.mark.parametrize(
    ("classes", "cause"),
    [({"梨": "?"}, "gives no class"), ({term: term for term in TERMS}, "names 32")],
)
def test_an_unusable_class_column_is_refused(classes, cause):
    with pytest.raises(leiju.InputError, match=cause):
        cluster_terms(TERMS, 4, build_class_column(classes))


def test_needs_entries_or_a_wiki():
    with pytest.raises(leiju.InputError, match="`entries` or `wiki`"):
        leiju.cluster(TERMS, method="entry-discriminant")


def test_relations_are_ranked_bounded_and_within_a_leaf():
    result = cluster_terms(TERMS, [2, 2], relations=2)
    labels, relations = (
        dict(zip(TERMS, result.labels, strict=True)),
        read_rows(result, "relations.csv"),
    )
    distances = [float(row["distance"]) for row in relations]
    assert distances == sorted(distances)
    pairs = {frozenset((row["term"], row["related_term"])) for row in relations}
    assert len(TERMS) <= len(pairs) == len(relations) <= 2 * len(TERMS)
    assert {"二胡", "小提琴"} in pairs
    assert all(
        labels[row["term"]] == labels[row["related_term"]] == row["cluster"] for row in relations
    )


def test_tables_have_current_cluster_ids_after_edits_and_undo_restores_them(tmp_path):
    classes = build_class_column(
        {"梨": "水果", "桃": "水果", "白鹭": "水果", "麻雀": "鸟", "喜鹊": "鸟"}
    )
    entries = write_entries(tmp_path, {"=杏": "果肉多汁的水果。"})
    terms = [*TERMS, "=杏"]
    result = cluster_terms(terms, 4, [*classes, ""], entries=entries)
    edited = result.merge("C4", "C1", "C2").move(terms.index("白鹭") + 1, "C3")
    labels = dict(zip([*TERMS, "'=杏"], edited.labels, strict=True))
    records = read_rows(edited, "relations.csv") + read_rows(edited, "between.csv")
    assert [row["cluster"] for row in records] == [labels[row["term"]] for row in records]
    assert "second_cluster" not in records[-1]
    assert edited.undo().undo().files == result.files


def test_the_draft_is_the_tree_and_any_term_stays_text(tmp_path):
    special_terms = ['=a"b\\ <c> .', "C1", "宝马(进口)\n😀"]
    entries = write_entries(tmp_path, dict.fromkeys(special_terms, '果肉多汁的"""水果\x01。'))
    result = cluster_terms([*TERMS, *special_terms], [2, 2], entries=entries)
    graph = rdflib.Graph().parse(data=result.files["draft.ttl"], format="turtle")
    parents = {
        str(graph.value(child, RDFS.label)): parent.rpartition("#")[2]
        for child, parent in graph.subject_objects(RDFS.subClassOf)
    }
    assert [parents[term] for term in [*TERMS, *special_terms]] == result.labels
    assert all(
        parents[cluster.name] == cluster.parent for cluster in result.clusters if cluster.parent
    )
    assert all((other, RDF.type, OWL.Class) in graph for other in graph.objects(None, RDFS.seeAlso))
    assert f"'{special_terms[0]}" in {row["term"] for row in read_rows(result, "relations.csv")}


def test_one_file_is_input_and_source_and_its_other_columns_are_no_evidence(tmp_path):
    records = [json.loads(line) for line in ENTRIES.read_text("utf-8").splitlines()]
    for name, labels in [("a", "甲乙"), ("b", "丙丁戊")]:
        path = tmp_path / f"{name}.json"
        labelled = [record | {"label": labels[i % len(labels)]} for i, record in enumerate(records)]
        path.write_text(json.dumps(labelled), "utf-8")
        command = ["cluster", path, "--entries", path, "--method", "entry-discriminant"]
        invocation = CliRunner().invoke(app, list(map(str, [*command, "--out", tmp_path / name])))
        assert invocation.exit_code == 0, invocation.output
    first, second = leiju.load(tmp_path / "a"), leiju.load(tmp_path / "b")
    assert (first.corpus.text_columns, first.unassigned) == (("term",), 0)
    assert (first.labels, first.files) == (second.labels, second.files)


@given(
    st.lists(st.sampled_from(["果肉多汁。", "果肉味甜。", "琴弦。", "的", "1", "a b"]), min_size=1),
    st.sampled_from(["improved", "published"]),
    st.data(),
)
def test_any_small_term_list_is_fully_assigned_to_the_requested_cluster_count(
    tmp_path_factory, texts, variant, data
):
    terms = [f"t{number}" for number in range(len(texts))]
    entries = write_entries(tmp_path_factory.mktemp("tiny"), dict(zip(terms, texts, strict=True)))
    count = data.draw(st.none() | st.integers(1, len(terms)))
    known_labels = data.draw(
        st.dictionaries(st.sampled_from(terms), st.sampled_from("甲乙"[:count]))
    )
    # Terms with a known label cannot move, so only the others can fill further clusters.
    known_class_count = len(set(known_labels.values()))
    max_count = known_class_count + len(terms) - len(known_labels)
    result = cluster_terms(
        terms,
        count,
        known_labels and build_class_column(known_labels, terms),
        entries,
        variant=variant,
    )
    assert result.unassigned == 0
    if count is None:
        assert max(known_class_count, 1) <= len(result.clusters) <= max_count
    else:
        assert len(result.clusters) == min(count, max_count)
    if len(terms) > 1 and count != 1:
        assert all(term in get_terms_by_name(result)[name] for term, name in known_labels.items())
