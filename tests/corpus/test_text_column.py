import pytest

import leiju
from leiju import InputError
from leiju.corpus import Upload, read_corpus
from leiju.result.assign import read_new_corpus
from tests.corpus.files import TEXTS, build_csv

REPLIES = [
    f"您好，非常抱歉给您带来不便，我们已经记录您的问题，会在{n}天内处理完毕并联系您"
    for n in range(6)
]
IDS = list("123456")


def build_upload(**columns):
    rows = zip(*columns.values(), strict=True)
    return Upload("in.csv", build_csv([list(columns), *rows]).encode())


REFERENCE = read_corpus(build_upload(id=IDS, comment=TEXTS, 处理结果=REPLIES), text=["comment"])


@pytest.mark.parametrize("reply_column", ["客服回复", "回复内容", "处理情况"])
def test_assign_rejects_two_other_text_columns(reply_column):
    upload = build_upload(id=IDS, 客户原话=TEXTS, **{reply_column: REPLIES})
    run = leiju.cluster(TEXTS, 2)
    with pytest.raises(
        InputError, match=f"lacks.*'text'.*text_columns.*'客户原话', '{reply_column}'"
    ):
        read_new_corpus(run, upload)
    assert read_new_corpus(run, upload, text=["客户原话"]).texts == list(TEXTS)


def test_a_column_that_the_run_did_not_cluster_is_not_a_substitute():
    with pytest.raises(InputError, match="lacks the run's text column 'comment'"):
        read_corpus(build_upload(id=IDS, 处理结果=REPLIES), reference=REFERENCE)


@pytest.mark.parametrize(
    "columns", [{"Comment": TEXTS, "content": REPLIES}, {"id": IDS, "留言": TEXTS}]
)
def test_the_same_column_or_the_only_text_column_is_used(columns):
    assert read_corpus(build_upload(**columns), reference=REFERENCE).texts == list(TEXTS)


def test_a_longer_reply_column_is_not_selected_for_clustering():
    replies = [f"{text[::-1]}的问题已经记录{text[::2]}" for text in TEXTS]
    with pytest.raises(InputError, match="Both '客服回复' and '客户原话' hold text"):
        read_corpus(build_upload(id=IDS, 客户原话=TEXTS, 客服回复=replies))


def test_a_template_scores_less_than_varied_text():
    replies = REPLIES[:1] * 3 + REPLIES[3:]
    corpus = read_corpus(build_upload(id=IDS, 客户原话=TEXTS, 客服回复=replies))
    assert corpus.text_columns == ("客户原话",)
