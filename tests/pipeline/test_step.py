"""A step reads and writes only the artifacts that it declares."""

import pytest

from leiju.pipeline.step import Artifact, Step

FIRST, SECOND = Artifact[int]("first"), Artifact[int]("second")


def create_step(function):
    return Step(name="test", stage="cluster", inputs=(FIRST,), outputs=(SECOND,), function=function)


def test_a_step_returns_only_what_it_wrote():
    step = create_step(lambda context: context.write_value(SECOND, context.read_value(FIRST) + 1))
    assert step.execute_task({"first": 1}) == {"second": 2}


def test_an_undeclared_input_is_refused():
    with pytest.raises(LookupError, match="'second' is not an input"):
        create_step(lambda context: context.read_value(SECOND)).execute_task({"second": 1})


def test_an_undeclared_output_is_refused():
    with pytest.raises(LookupError, match="'first' is not an output"):
        create_step(lambda context: context.write_value(FIRST, 1)).execute_task({})
