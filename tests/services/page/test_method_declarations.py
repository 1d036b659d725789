"""The form offers the knowledge that a method declares, so each declaration must be true."""

import pytest

from leiju import InputError
from leiju.domain.settings import Settings
from leiju.interfaces.method import KnowledgePlaceholder
from leiju.interfaces.registry import get_registry, open_knowledge
from leiju.pipeline.definition import create_pipeline
from tests.services.samples import COMMENTS

VIEW_KINDS = {kind for view in get_registry().views.values() for kind in view.needs}


@pytest.mark.parametrize("name", get_registry().methods)
def test_a_method_accepts_exactly_the_kinds_that_it_declares(name):
    def is_accepted(kind):
        knowledge = {kind: KnowledgePlaceholder(kind)}
        if kind == "ontology":
            knowledge = open_knowledge({kind: COMMENTS.with_name("categories.csv")})
        try:
            create_pipeline(Settings(method=name), knowledge)
        except InputError:
            return False
        return True

    method = get_registry().methods[name]
    optional_kinds = VIEW_KINDS if method.optional_knowledge is None else method.optional_knowledge
    declared = {*method.needs, *method.needs_one_of, *method.default_knowledge, *optional_kinds}
    assert set(filter(is_accepted, VIEW_KINDS)) == declared
