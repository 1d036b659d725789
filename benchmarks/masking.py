"""List the spans that sharing masks in real messages, and time masking on 100,000 rows."""

import argparse
import json
import random
import time
from pathlib import Path

from leiju.text.masking.masker import Masker

SAMPLE_SIZE_PER_FILE = 250
TIMED_ROW_COUNT = 100_000
CONTEXT_CHARACTERS = 15


def read_messages(path: Path) -> list[str]:
    """Return the text of each record in the JSON Lines file `path`."""
    with path.open(encoding="utf-8") as file:
        records = list(map(json.loads, file))
    return [record.get("text") or f"{record['subject']}\n{record['body']}" for record in records]


def print_spans(messages: list[str]) -> None:
    """Print each masked span in its context, then the totals."""
    masker = Masker(messages)
    spans = [(text, *span) for text in messages for span in masker.find_spans(text)]
    for text, start, end in spans:
        before, after = text[:start][-CONTEXT_CHARACTERS:], text[end:][:CONTEXT_CHARACTERS]
        print(" ".join(f"{before}⟦{text[start:end]}⟧{after}".split()))
    print(f"{len(spans)} spans in {len(messages):,} messages")


def print_time(name: str, messages: list[str]) -> None:
    """Print the processor time for masking `TIMED_ROW_COUNT` distinct rows."""
    rows = [f"{messages[index % len(messages)]} {index}" for index in range(TIMED_ROW_COUNT)]
    start_time = time.process_time()
    list(map(Masker(rows).mask_text, rows))
    print(f"{name}: {sum(map(len, rows)):,} characters, {time.process_time() - start_time:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that holds feedback/")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the sample")
    parser.add_argument("--all", action="store_true", help="list every message, not a sample")
    parser.add_argument("--time", action="store_true", help="time 100,000 rows of each file")
    arguments = parser.parse_args()
    rng, sample = random.Random(arguments.seed), []
    for name in ("citizen-messages.jsonl", "delivery-reviews.jsonl"):
        messages = read_messages(arguments.data / "feedback" / name)
        sample += messages if arguments.all else rng.sample(messages, SAMPLE_SIZE_PER_FILE)
        if arguments.time:
            print_time(name, messages)
    print_spans(sample)


if __name__ == "__main__":
    main()
