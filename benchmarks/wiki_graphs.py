"""Import the public dumps and link graphs as packs, converting the graphs to JSON Lines."""

import argparse
import gzip
import json
import tarfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from leiju_plugins.sources.wikipedia.importer import import_pack

XML_DUMPS = {
    "zhwiki-head": "zhwiki-20210720-head.xml",
    "enwiki": "enwiki-shortened.xml.bz2",
    "ltgwiki": "ltgwiki-pages-articles.xml",
}


def build_pack(pages: Iterable[dict], pack_directory: Path) -> dict[str, int]:
    dump_path = pack_directory.with_suffix(".jsonl")
    dump_path.write_text("".join(json.dumps(page) + "\n" for page in pages), encoding="utf-8")
    return import_pack([dump_path], pack_directory)


def read_dbp15k_pages(data_directory: Path) -> Iterator[dict]:
    """Return zhwiki titles, with the links of their infoboxes."""
    with tarfile.open(data_directory / "dbp15k-zh.tar.gz") as archive:
        entities, triples = (
            [line.split("\t") for line in archive.extractfile(name).read().decode().splitlines()]
            for name in ("ent_ids_1", "triples_1")
        )
    titles = {key: iri.partition("/resource/")[2].replace("_", " ") for key, iri in entities}
    links = defaultdict(list)
    for source, _, target in triples:
        links[source].append(titles[target])
    return ({"title": title, "links": links[key]} for key, title in titles.items())


def read_baike_pages(data_directory: Path) -> Iterator[dict]:
    """Yield Baike entries. A sense's title includes its description; link targets become stubs."""
    with (data_directory / "baike-2025-senses.jsonl").open(encoding="utf-8") as lines:
        terms = list(map(json.loads, lines))
    with gzip.open(data_directory / "baike-2025-linked.jsonl.gz", "rt", encoding="utf-8") as lines:
        entries = [entry for entry in map(json.loads, lines) if entry["title"]]
    sense_titles = {
        sense["id"]: sense["title"] if sense["default"] else f"{sense['title']} ({sense['desc']})"
        for term in terms
        for sense in term["senses"]
    }

    def get_title(entry: dict) -> str:
        return sense_titles.get(entry["id"], entry["title"])

    targets = {get_title(link) for entry in entries for link in entry["links"]} - {None}
    yield from ({"title": stub} for stub in sorted(targets | set(sense_titles.values())))
    for term in terms:
        senses = list(map(get_title, term["senses"]))
        yield {"title": f"{term['term']} (消歧义)", "disambiguation": True, "senses": senses}
    for entry in entries:
        yield {
            "title": get_title(entry),
            "text": entry["text"][: entry["summary_chars"]],
            "links": [
                {"title": get_title(link), "anchor": link["anchor"]} for link in entry["links"]
            ],
            "categories": entry["classify"],
        }


def read_wikispeedia_pages(data_directory: Path) -> list[dict]:
    pages = defaultdict(lambda: {"links": [], "categories": []})
    for field in ("links", "categories"):
        with gzip.open(
            data_directory / f"wikispeedia-{field}.tsv.gz", "rt", encoding="utf-8"
        ) as lines:
            for line in lines:
                if "\t" in line and not line.startswith("#"):
                    title, value = unquote(line.rstrip("\n")).replace("_", " ").split("\t")
                    pages[title][field].append(value)
    for target in [target for page in pages.values() for target in page["links"]]:
        pages[target]  # The defaultdict creates a page for a target without links.
    return [{"title": title, **page} for title, page in sorted(pages.items())]


def read_title_pages(data_directory: Path) -> Iterator[dict]:
    """Yield every zhwiki title as a page without links."""
    with gzip.open(data_directory / "zhwiki-titles.txt.gz", "rt", encoding="utf-8") as lines:
        yield from ({"title": line.strip()} for line in lines if line.strip("_ \n"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that holds the graphs")
    parser.add_argument("out", type=Path, help="the output directory for the packs")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    readers = {
        "dbp15k": read_dbp15k_pages,
        "baike": read_baike_pages,
        "wikispeedia": read_wikispeedia_pages,
        "zhwiki-titles": read_title_pages,
    }
    for name, read_pages in readers.items():
        print(name, build_pack(read_pages(arguments.data), arguments.out / name))
    for name, file_name in XML_DUMPS.items():
        print(name, import_pack([arguments.data / file_name], arguments.out / name))


if __name__ == "__main__":
    main()
