"""Write the run fixtures, their knowledge files and their expected snapshots."""

import csv
import json
import shutil
import zlib
from collections import Counter
from pathlib import Path

import numpy as np

import leiju
from tests.compatibility import snapshots

EXAMPLES = Path(__file__).parents[2] / "examples"
ONTOLOGY = {"ontology": "cooking.ttl"}
WIKI = {"wiki": "pack"}
ENTRIES = {"entries": "entries.jsonl"}
ENCODER = {"encoder": "vectors.npz"}
UNRELATED_TEXT = "量子纠缠实验取得突破"


def read_column(filename, column):
    with (EXAMPLES / filename).open(encoding="utf-8-sig", newline="") as file:
        return [row[column] for row in csv.DictReader(file)]


def write_json(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


def write_knowledge(directory):
    directory.mkdir(parents=True)
    shutil.copy(EXAMPLES / "cooking/cooking.ttl", directory)
    shutil.copy(EXAMPLES / "entries/entries.jsonl", directory)
    snapshots.run_cli("wiki", "import", EXAMPLES / "wiki/wiki.xml", "--out", directory / "pack")
    # Hashed character counts stand in for a sentence encoder.
    texts = sorted({*read_column("comments.csv", "comment"), UNRELATED_TEXT})
    vectors = np.ones((len(texts), 24), np.float32)
    for index, text in enumerate(texts):
        for character in text:
            code = zlib.crc32(character.encode())
            vectors[index, code % 24] += 1 if code & 256 else -1
    np.savez_compressed(directory / "vectors.npz", texts=texts, vectors=vectors)


def iter_cases():
    """Yield each run's name, texts, new texts, knowledge filenames and `leiju.cluster` settings."""
    all_comments = read_column("comments.csv", "comment")
    comments = [*all_comments[::3], "", "！！！", all_comments[0]]
    new_comments = [*all_comments[1::50], UNRELATED_TEXT]
    columns = {
        setting: [*values[::3], *values[:3]]
        for setting, column in {"by": "channel", "count_by": "id", "date": "date"}.items()
        for values in [read_column("comments.csv", column)]
    }
    columns["tags"] = EXAMPLES / "tags.txt"
    seeds = {"物流": ["配送", "骑手"], "售后": ["客服", "退款"], "包装": ["#1"]}
    words = {"stop_words": ["今天"], "dictionary": ["小程序"]}
    yield "rows", comments, new_comments, {}, {"clusters": 6, "seeds": seeds} | columns | words
    yield "rows-tree", comments, new_comments, {}, {"clusters": [4, 2]} | columns
    yield "rows-jieba", comments, new_comments, {}, {"segmenter": "jieba", "min_score": 0.2}
    settings = {"clusters": 6, "unit": "clause", "tags": columns["tags"]}
    yield "clauses", all_comments[::4], new_comments, {}, settings
    yield "encoder", all_comments[::3], new_comments, ENCODER, {"clusters": 6}

    calls = read_column("hotline.csv", "内容")
    settings = {"method": "same-issue", "count_by": read_column("hotline.csv", "来电人")}
    settings["date"] = read_column("hotline.csv", "时间")
    new_calls = ["朝阳区幸福小区停水三天，物业一直没处理", f"{calls[-1]}，谢谢", UNRELATED_TEXT]
    yield "groups", calls, new_calls, {}, settings

    recipes = read_column("cooking/texts.csv", "内容")
    headlines = read_column("wiki/headlines.csv", "标题")
    terms = read_column("entries/terms.csv", "term")
    for kind, texts, filenames, method, clusters in (
        ("ontology", recipes, ONTOLOGY, "ontology-layered", [4, 2]),
        ("wiki", headlines, WIKI, "metaphor-expansion", 4),
        ("entries", terms, ENTRIES, "entry-discriminant", 4),
    ):
        inputs = [text for index, text in enumerate(texts) if index % 8 != 7]
        new_texts = [*texts[7::8], UNRELATED_TEXT]
        yield f"{kind}-fusion", inputs, new_texts, filenames, {"clusters": 4}
        for variant in ("improved", "published"):
            settings = {"method": method, "clusters": clusters, "options": {"variant": variant}}
            yield f"{kind}-{variant}", inputs, new_texts, filenames, settings


def choose_edit(result, action, clause):
    """Return a valid edit of type `action`. `clause` is 1 in a run on clauses, otherwise None."""
    leaf_ids = [label for label, _ in Counter(filter(None, result.labels)).most_common()]
    if action == "rename":
        cluster = next(cluster for cluster in result.clusters if not cluster.named_by_user)
        return [action, cluster.id, f"自定名称{cluster.id}"]
    if action == "split":
        return [action, leaf_ids[0], 2]
    if action == "merge":
        return [action, *[cluster.id for cluster in result.clusters if not cluster.parent][-2:]]
    current_id = result.why(2, clause).cluster
    return [action, 2, next(label for label in leaf_ids if label != current_id), clause]


def write_run(data_directory, name, texts, new_texts, filenames, settings):
    """Save an edited run under `data_directory`, and return its expected snapshots."""
    knowledge = snapshots.resolve_knowledge(filenames, data_directory)
    clause = 1 if settings.get("unit") == "clause" else None
    result = leiju.cluster(texts, **settings, **knowledge)
    actions = ["rename", "split", "merge", "move"]
    for action in actions:
        result = snapshots.apply_edit(result, choose_edit(result, action, clause), knowledge)
    run_directory = data_directory / "runs" / name
    result.save(run_directory)

    result = leiju.load(run_directory)
    new_texts = [*new_texts, texts[1]]
    expected = {
        "knowledge": filenames,
        "new_texts": new_texts,
        "result": snapshots.snapshot_result(result),
        "assignment": snapshots.snapshot_assignment(result, new_texts, knowledge),
        "clause": clause,
        "explanations": [
            snapshots.snapshot_explanation(result, row, clause) for row in (1, 2, 9, len(texts) - 1)
        ],
        "edits": [],
        "undos": [],
    }

    def snapshot_state(state):
        assignment = snapshots.snapshot_assignment(state, new_texts, knowledge)
        return {"result": snapshots.snapshot_result(state), "assignment": assignment}

    for action in actions:
        edit = choose_edit(result, action, clause)
        edited = snapshots.apply_edit(result, edit, knowledge)
        expected["edits"].append({"edit": edit} | snapshot_state(edited))
    for _ in actions:
        result = result.undo()
        expected["undos"].append(snapshot_state(result))
    return expected


def write_runs(data_directory, output_directory):
    write_knowledge(data_directory / "knowledge")
    for name, *case in iter_cases():
        write_json(
            output_directory / "runs" / f"{name}.json", write_run(data_directory, name, *case)
        )
    pack = data_directory / "knowledge/pack"
    explanations = {
        text: json.loads(snapshots.run_cli("wiki", "explain", pack, text, "--json"))
        for text in read_column("wiki/headlines.csv", "标题")[::20]
    }
    write_json(output_directory / "pack.json", explanations)
