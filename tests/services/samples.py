from functools import cache
from pathlib import Path

import leiju
from leiju.corpus import read_corpus
from leiju.storage.run_files import render_run_files

COMMENTS = Path(__file__).parents[2] / "examples" / "comments.csv"
TEXTS = read_corpus(COMMENTS).texts
FEW = ["今天股市大涨", "今天股市大跌", "球队赢得比赛", "球队输掉比赛"]


@cache
def compute_expected_assignments(clusters=5, seed=0):
    return render_run_files(leiju.cluster(TEXTS, clusters, seed=seed))["assignments.csv"]


def fetch_assignments(client, job_id):
    client.wait(job_id)
    return client.files(job_id)["assignments.csv"]


def submit_scripted_job(harness, act, cue):
    return harness.client.submit(
        FEW, clusters=2, method="scripted", options={"act": act, "cue": cue}
    )
