import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import leiju


def test_labels_are_those_of_the_function(comments, example_result):
    estimator = leiju.TextClusterer(8)
    assert (
        estimator.fit_predict(comments).tolist() == example_result.cluster_indices.clip(-1).tolist()
    )
    assert estimator.names_ == [cluster.name for cluster in example_result.clusters]


def test_works_at_the_end_of_a_pipeline_and_with_clone(comments):
    column_selector = FunctionTransformer(lambda frame: frame[["comment"]])
    pipeline = clone(make_pipeline(column_selector, leiju.TextClusterer(stop_words=["东西"])))
    frame = pd.DataFrame({"comment": comments})
    labels = pipeline.set_params(textclusterer__n_clusters=4).fit_predict(frame)
    assert set(labels) == {-1, 0, 1, 2, 3}
    np.testing.assert_array_equal(pipeline.predict(frame), labels)


def test_predicting_needs_a_fit():
    with pytest.raises(NotFittedError):
        leiju.TextClusterer().predict(["猫"])
