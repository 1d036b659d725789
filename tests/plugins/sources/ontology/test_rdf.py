import pytest
from rdflib import Graph

from leiju import InputError
from tests.ontologies import PAPER, PREFIXES, build_outline, list_term_senses, open_ontology_content

# rdflib's Dataset calls its own deprecated property.
pytestmark = pytest.mark.filterwarnings("ignore:Dataset.default_context")

EXPECTED_OUTLINE = {
    *("食材", "食材/肉食", "食材/肉食/禽肉", "食材/肉食/禽肉/鸡肉*"),
    *("菜肴", "菜肴/番茄炒蛋*", "餐馆"),
}
OWL_XML = """<?xml version="1.0"?>
<Ontology xmlns="http://www.w3.org/2002/07/owl#" xml:base="http://example.org/食">
  <Prefix name="f" IRI="http://example.org/食#"/>
  <Declaration><Class IRI="#餐馆"/></Declaration>
  <SubClassOf><Class abbreviatedIRI="f:肉食"/><Class IRI="#食材"/></SubClassOf>
  <SubClassOf>
    <Annotation><AnnotationProperty abbreviatedIRI="rdfs:comment"/><Literal>?</Literal></Annotation>
    <Class IRI="#禽肉"/><Class IRI="http://example.org/食#肉食"/>
  </SubClassOf>
  <SubClassOf><Class IRI="#菜肴"/>
    <ObjectSomeValuesFrom><ObjectProperty IRI="#主料"/><Class IRI="#食材"/></ObjectSomeValuesFrom>
  </SubClassOf>
  <ObjectPropertyDomain><ObjectProperty IRI="#主料"/><Class IRI="#菜肴"/></ObjectPropertyDomain>
  <ObjectPropertyRange><ObjectProperty IRI="#主料"/>
    <ObjectUnionOf><Class IRI="#食材"/></ObjectUnionOf></ObjectPropertyRange>
  <ClassAssertion><Class IRI="#菜肴"/><NamedIndividual IRI="#番茄炒蛋"/></ClassAssertion>
  <ClassAssertion><Class IRI="#禽肉"/><NamedIndividual IRI="#鸡肉"/></ClassAssertion>
  <AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/>
    <IRI>#番茄炒蛋</IRI><Literal>西红柿炒蛋</Literal></AnnotationAssertion>
  <AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/>
    <AbbreviatedIRI>f:餐馆</AbbreviatedIRI>
    <Literal xml:lang="zh">饭店</Literal></AnnotationAssertion>
</Ontology>"""


def serialize_paper_ontology(syntax):
    return Graph().parse(data=PAPER).serialize(format=syntax)


SERIALIZATIONS = {
    **{
        syntax: serialize_paper_ontology(syntax)
        for syntax in ("turtle", "nt", "xml", "pretty-xml", "json-ld")
    },
    "OWL/XML": OWL_XML,
    "with a BOM and a comment": ("# 烹饪\n" + PAPER).replace("\n", "\r\n").encode("utf-8-sig"),
    "GBK": serialize_paper_ontology("xml").replace("utf-8", "GBK").encode("gbk"),
    "in a Markdown fence": f"```turtle\n{PAPER}```\n",
    "UTF-16": PAPER.encode("utf-16"),
    "a space in an IRI": serialize_paper_ontology("xml").replace(
        "example.org/", "example.org/my onto/"
    ),
}


@pytest.mark.parametrize("variant", SERIALIZATIONS)
def test_every_syntax_gives_the_same_ontology_whatever_the_suffix(variant):
    ontology = open_ontology_content(SERIALIZATIONS[variant], "any.owl")
    assert build_outline(ontology) == EXPECTED_OUTLINE
    # Saved runs store these concept indices.
    assert ontology.names[1:] == ["禽肉", "肉食", "菜肴", "食材", "餐馆", "番茄炒蛋", "鸡肉"]
    assert ontology.relations.tolist() == [[3, 4]]
    assert list_term_senses(ontology, "西红柿炒蛋") == ["菜肴/番茄炒蛋"]
    assert list_term_senses(ontology, "主料") == ["菜肴"]
    assert list_term_senses(ontology, "饭店") == ["餐馆"]
    assert [ontology.statistics[key] for key in ("concepts", "individuals", "properties")] == [
        5,
        2,
        1,
    ]


def test_skos_is_named_in_chinese_and_matched_in_every_language():
    ontology = open_ontology_content(
        PREFIXES
        + """:s a skos:ConceptScheme ; skos:prefLabel "表" .
        :c1 a skos:Concept ; skos:prefLabel "Sport"@en, "體育"@zh-Hant, "体育"@ZH .
        :c1 skos:narrower :c2 .
        :c2 skos:prefLabel "足球"@zh ; skos:altLabel "Soccer"@en ; skos:related :c3 .
        :c3 a skos:Concept ; skos:prefLabel "Finanzen"@de, "Finance"@en ."""
    )
    assert build_outline(ontology) == {"体育", "体育/足球", "Finance"}
    assert ontology.terms == ["finance", "finanzen", "soccer", "sport", "体育", "足球"]
    assert ontology.names[ontology.find_concept("c2")] == "足球"
    assert len(ontology.relations) == 1


def test_iri_local_names_are_decoded_and_split():
    ontology = open_ontology_content(
        PREFIXES + "<http://e.org/%E8%8C%B6> a rdfs:Class . <http://e.org/a/HotPot> a owl:Class ."
    )
    assert ontology.terms == ["hot pot", "hotpot", "茶"]


def test_a_defined_class_is_a_subclass_of_its_intersection_members():
    ontology = open_ontology_content(
        PREFIXES
        + """:菜 rdfs:subClassOf owl:Thing . :酒 a owl:Class .
        :菜品 a owl:Class ; owl:equivalentClass :菜 .
        :素菜 owl:equivalentClass [ owl:intersectionOf ( :菜 [ a owl:Restriction ] ) ] ."""
    )
    assert ontology.statistics["concepts"] == 4
    assert ontology.format_path(ontology.find_concept("素菜")).endswith("菜/素菜")
    assert len(ontology.branches) == 2


def test_a_single_top_concept_is_the_root_and_several_parents_are_kept():
    ontology = open_ontology_content(
        PREFIXES
        + ":甲 rdfs:subClassOf :顶 . :乙 rdfs:subClassOf :顶 . :丙 rdfs:subClassOf :甲, :乙 ."
    )
    assert ontology.names[0] == "顶"
    assert len(ontology.get_parents(ontology.find_concept("丙"))) == 2


def test_cycles_are_broken_and_reported():
    ontology = open_ontology_content(
        PREFIXES
        + """:甲 rdfs:subClassOf :乙 . :乙 rdfs:subClassOf :甲, :乙 . :丙 rdfs:subClassOf :甲 .
        :丁 a owl:Class ."""
    )
    assert build_outline(ontology) == {"丁", "乙", "乙/甲", "乙/甲/丙"}
    assert "'乙', '甲'" in ontology.notes[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (PREFIXES + ":a :b :c .", "no OWL or RDFS class"),
        (PREFIXES + ":a a owl:Class :b", "not valid Turtle.*line 5"),
        (serialize_paper_ontology("xml")[:-40], "not valid RDF/XML"),
        (OWL_XML[:-40], "not valid OWL/XML"),
        ('{"@context": {}, "@graph": [', "not valid JSON"),
        ("<!DOCTYPE html><html><body>404</body></html>", "raw file"),
        ("Prefix(:=<http://e.org/>)\nOntology(<http://e.org/>)", "functional syntax.*Turtle"),
        ("Prefix: : <http://e.org/>\nClass: A", "Manchester"),
        (PREFIXES + "".join(f":c{i + 1} skos:broader :c{i} ." for i in range(150)), "100 levels"),
        ("Here is your ontology:\n" + PAPER, "not valid Turtle"),
        ("// draft\n" + serialize_paper_ontology("json-ld"), "not valid JSON"),
        ("", "empty"),
    ],
    ids=lambda value: ascii(value[-20:]),
)
def test_invalid_input_is_rejected_with_its_cause(content, cause):
    with pytest.raises(InputError, match=rf"any\.owl: .*{cause}"):
        open_ontology_content(content, "any.owl")
