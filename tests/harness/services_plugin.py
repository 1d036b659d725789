"""A plugin for service tests: a method that fails on request, and a small knowledge source."""

import hashlib
import os
import signal
import time
from pathlib import Path
from typing import Literal

import leiju


class ScriptedOptions(leiju.Options):
    act: Literal["hold", "kill-process", "kill-worker", "raise", "reserve-slot"] = "hold"
    cue: str = "cue"


class ScriptedMethod(leiju.Method):
    """Appends its process id to the file CUE.runs. `hold` then waits until the file CUE exists."""

    name = "scripted"
    summary = "Performs the action in its options."
    options = ScriptedOptions

    def cluster(self, task):
        cue = _get_signal_directory() / Path(task.options.cue).name
        _append_line(cue.with_suffix(".runs"), os.getpid())
        match task.options.act:
            case "hold":
                deadline = time.monotonic() + 120
                while not cue.exists() and time.monotonic() < deadline:
                    time.sleep(0.02)
            case "kill-process":
                os.kill(os.getpid(), signal.SIGKILL)
            case "kill-worker":
                # The harness starts each service in its own process group.
                os.killpg(os.getpgrp(), signal.SIGKILL)
            case "raise":
                raise KeyError(task.view_states["words"]["features"])
            case "reserve-slot":
                _append_line(cue, task.job.pacer.reserve_slot(cue.name, 100))
        return leiju.Clustering(task.text_indices % 2)


class Glossary:
    """Terms from a .terms file, a directory of such files, or a list after `inline:`."""

    def __init__(self, location):
        path = Path(location)
        if location.startswith("inline:"):
            self.terms = location.removeprefix("inline:").split(",")
        elif path.is_dir() or (path.is_file() and path.suffix == ".terms"):
            files = sorted(path.rglob("*.terms")) if path.is_dir() else [path]
            self.terms = [term for file in files for term in file.read_text("utf-8").split()]
        else:
            raise leiju.InputError(f"{location} is not a glossary. Give a .terms file.")
        self.fingerprint = hashlib.sha256(" ".join(self.terms).encode()).hexdigest()
        _append_line(_get_signal_directory() / "opened", f"{os.getpid()} {location}")


class GlossaryView(leiju.View):
    name = "glossary"
    needs = ("glossary",)

    def resolve_shard(self, shard, job):
        return [[term in text for term in job.knowledge["glossary"].terms] for text in shard.texts]

    def join_shards(self, shard_results, documents, job):
        return [row for shard_result in shard_results for row in shard_result]

    def fit(self, documents, lookup_result, job):
        return self.transform(documents, lookup_result, None, job), None

    def transform(self, documents, lookup_result, state, job):
        from scipy import sparse

        return sparse.csr_array(lookup_result, dtype="float32")

    def explain(self, context, job):
        terms = job.knowledge["glossary"].terms
        rows = context.lookup_results["glossary"]
        matched_terms = [
            " ".join(t for t, hit in zip(terms, row, strict=True) if hit) for row in rows
        ]
        return leiju.Explanation(columns={"terms": matched_terms})


@leiju.hookimpl
def leiju_methods():
    return [ScriptedMethod()]


@leiju.hookimpl
def leiju_views():
    return [GlossaryView()]


@leiju.hookimpl
def leiju_sources():
    return [leiju.Source("glossary", "A list of terms.", Glossary)]


def _get_signal_directory():
    return Path(os.environ["HARNESS_SIGNALS"])


def _append_line(path, line):
    with path.open("a", encoding="utf-8") as file:
        file.write(f"{line}\n")
