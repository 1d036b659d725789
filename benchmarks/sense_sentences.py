"""Score the senses that `metaphor-expansion` selects from the built-in thesaurus."""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import leiju
from benchmarks.sets import print_table

SENTENCES_PATH = Path(__file__).with_suffix(".tsv")
OUTCOMES = ("right", "wrong", "no sense")


def judge_senses(variant: str) -> Iterator[tuple[str, str, str]]:
    """Yield each sentence's outcome, the sentence, and its cell of the column `senses`."""
    lines = SENTENCES_PATH.read_text("utf-8").splitlines()
    cases = [line.split("\t") for line in lines if not line.startswith("#")]
    result = leiju.cluster(
        [sentence for *_, sentence in cases],
        2,
        method="metaphor-expansion",
        options={"variant": variant},
    )
    for (word, domains, sentence), cell in zip(cases, result.columns["senses"], strict=True):
        senses = dict(sense.split(" → ") for sense in cell.split("; ") if sense)
        if word not in senses:
            yield "no sense", sentence, cell
        else:
            is_right = senses[word].partition("/")[0] in domains.split(",")
            yield "right" if is_right else "wrong", sentence, cell


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--errors", action="store_true", help="list the errors of `improved`")
    arguments = parser.parse_args()
    judgements = {variant: list(judge_senses(variant)) for variant in ("published", "improved")}
    rows = []
    for variant, cases in judgements.items():
        counts = Counter(outcome for outcome, *_ in cases)
        rows.append(
            [variant, *map(counts.__getitem__, OUTCOMES), 100 * counts["right"] / len(cases)]
        )
    print_table(["variant", *OUTCOMES, "% right"], rows)
    if arguments.errors:
        errors = (case for case in judgements["improved"] if case[0] != "right")
        print_table(["outcome", "sentence", "senses"], errors)


if __name__ == "__main__":
    main()
