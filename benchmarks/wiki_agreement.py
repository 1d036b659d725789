"""Compare the importer with a reference parser built on mwparserfromhell, on the same dumps.

Few links of a partial dump point to pages in it. So each dump is imported together with a
stub for every title that either parser extracts, and the packs' links are compared.
"""

import argparse
import bz2
import html
import re
import tempfile
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import mwparserfromhell

from benchmarks.sets import print_table
from leiju.knowledge.wiki import NameOrigin
from leiju.knowledge.wiki.keys import hash_names
from leiju_plugins.sources.wikipedia.importer import import_pack
from leiju_plugins.sources.wikipedia.pack import open_pack
from leiju_plugins.sources.wikipedia.senses import LINK

DUMPS = ["zhwiki-20210720-head.xml", "ltgwiki-pages-articles.xml", "enwiki-shortened.xml.bz2"]
DISAMBIGUATION_TEMPLATES = {
    "disambig",
    "disambiguation",
    "dab",
    "hndis",
    "geodis",
    "zeimeibu škiršona",
}
# For each hatnote template, the positional parameters that name a target page.
HATNOTE_TARGETS = {
    "about": range(3, 20, 2),
    "redirect": range(3, 20, 2),
    "for": range(2, 20),
    "otheruses": range(1, 20),
    "other uses": range(1, 20),
}


def normalize_title(title: object) -> str:
    text = unquote(html.unescape(re.sub("<!--.*?-->", "", str(title)))).partition("#")[0]
    text = " ".join(text.replace("_", " ").replace("\u200e", "").split()).lstrip(": ")
    return text[:1].upper() + text[1:]


def read_articles(dump: Path) -> dict[str, str]:
    with (bz2.open if dump.suffix == ".bz2" else open)(dump, "rb") as file:
        pages = ElementTree.parse(file).findall("{*}page")
    return {
        page.findtext("{*}title"): page.findtext("{*}revision/{*}text") or ""
        for page in pages
        if page.findtext("{*}ns", "0") == "0"
    }


def write_dump(pages: dict[str, str], path: Path) -> Path:
    body = "".join(
        f"<page><title>{escape(title)}</title>"
        f"<revision><text>{escape(text)}</text></revision></page>"
        for title, text in pages.items()
    )
    path.write_text(f"<mediawiki>{body}</mediawiki>", encoding="utf-8")
    return path


def extract_reference_pairs(pages: dict[str, str]) -> dict[str, set[tuple[str, str]]]:
    """Return the links, redirects and senses, each as pairs of titles."""
    links, redirects, senses = set(), {}, set()
    for title, text in pages.items():
        # MediaWiki shows the links in a gallery's captions, but this parser skips its content.
        wikicode = mwparserfromhell.parse(
            re.sub("</?gallery[^>]*>", "", text), skip_style_tags=True
        )
        targets = [normalize_title(link.title) for link in wikicode.filter_wikilinks()]
        if re.match(r"\s*#\s*redirect", text, re.IGNORECASE):
            redirects[title] = targets[0]
            continue
        links |= {(title, target) for target in targets}
        names = {str(template.name).strip().lower() for template in wikicode.filter_templates()}
        if names & DISAMBIGUATION_TEMPLATES or "__DISAMBIG__" in text:
            senses |= {
                (re.sub(r" \(.*\)$", "", title), target) for target in extract_first_links(text)
            }
        for template in wikicode.get_sections(include_lead=True)[0].filter_templates(
            recursive=False
        ):
            kind = str(template.name).strip().lower()
            name = normalize_title(template.get(1).value) if kind == "redirect" else title
            indices = [index for index in HATNOTE_TARGETS.get(kind, ()) if template.has(index)]
            values = [str(template.get(index).value).split("{{!}}")[0] for index in indices]
            senses |= {(name, normalize_title(value)) for value in values}

    def resolve_redirects(pairs: set[tuple[str, str]]) -> set[tuple[str, str]]:
        for _ in range(3):
            pairs = {(source, redirects.get(target, target)) for source, target in pairs}
        return {pair for pair in pairs if is_article(pair[1])}

    return {
        "links": {pair for pair in resolve_redirects(links) if pair[0] != pair[1]},
        "redirects": resolve_redirects(set(redirects.items())),
        "senses": {
            (name.lower(), title)
            for name, title in resolve_redirects(senses)
            if not re.search(r"\((disambiguation|消歧.)\)", title)
        },
    }


def extract_first_links(text: str) -> list[str]:
    """Return the first link of each list item above "See also", as the style guides ask."""
    lines = re.split(r"==\s*(?:See also|参见)", text)[0].splitlines()
    items = [mwparserfromhell.parse(line).filter_wikilinks() for line in lines if line[:1] in "*#"]
    return [normalize_title(links[0].title) for links in items if links]


def is_article(title: str) -> bool:
    """Reject invalid titles, and those with a namespace or interwiki prefix such as "File:A"."""
    return bool(title) and not re.search(r"^[^:]*:\S|[{}<>\[\]|]", title)


def compare_parsers(name: str, dump: Path, output_directory: Path) -> list[list[object]]:
    pages = read_articles(dump)
    expected = extract_reference_pairs(pages)
    titles = {title for pairs in expected.values() for _, title in pairs}
    titles |= {
        normalize_title(target) for text in pages.values() for target, _ in LINK.findall(text)
    }
    stubs = {title: "" for title in titles - pages.keys() if is_article(title)}
    import_pack([dump, write_dump(stubs, output_directory / "stubs.xml")], output_directory / name)
    wiki = open_pack(output_directory / name)
    get_title = wiki.titles.get_text
    words = sorted(
        {re.sub(r" \(.*\)$", "", page).lower() for page in pages}
        | {word for word, _ in expected["senses"]}
    )
    entries, word_indices = wiki.names.find_entries(hash_names(words))
    is_sense = wiki.names.namings[entries] & (NameOrigin.LISTED | NameOrigin.HATNOTE).value > 0
    actual = {
        kind: set(
            zip(
                map(get_title, rows.values), map(get_title, rows.compute_row_indices()), strict=True
            )
        )
        for kind, rows in [("links", wiki.in_links), ("redirects", wiki.redirects)]
    }
    actual["senses"] = {
        (words[word_index], get_title(wiki.names.pages[entry]))
        for entry, word_index in zip(entries[is_sense], word_indices[is_sense], strict=True)
    }
    rows = []
    for kind, pairs in expected.items():
        if union := pairs | actual[kind]:
            shared_count = len(pairs & actual[kind])
            agreement = f"{shared_count / len(union):.2%}"
            rows.append([name, kind, len(pairs), len(actual[kind]), shared_count, agreement])
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that holds the dumps")
    data_directory = parser.parse_args().data
    with tempfile.TemporaryDirectory() as temporary_directory:
        output_directory = Path(temporary_directory)
        disambiguation_pages = {
            path.stem.replace("_", " "): path.read_text("utf-8")
            for path in (data_directory / "zhwiki-disambig").iterdir()
        }
        dumps = {name.partition(".")[0]: data_directory / name for name in DUMPS}
        dumps["zhwiki-disambig"] = write_dump(
            disambiguation_pages, output_directory / "disambiguation.xml"
        )
        rows = (
            row
            for name, dump in dumps.items()
            for row in compare_parsers(name, dump, output_directory)
        )
        print_table(["dump", "relation", "reference", "importer", "both", "agreement"], rows)


if __name__ == "__main__":
    main()
