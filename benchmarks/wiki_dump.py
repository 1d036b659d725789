"""Write a synthetic dump with zhwiki's statistics, from real titles and real page text.

Half the titles are redirects. Articles are real leads and paragraphs with resampled links:
a quarter point to pages with a nearby index, and the rest follow a power law in which frequent
words have the most in-links. A third of the links are piped, and a tenth point to missing pages.
Titles that differ only in their qualifier get disambiguation pages and hatnotes.
"""

import argparse
import bz2
import gzip
import re
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from xml.sax.saxutils import escape

import numpy as np

from leiju_plugins.sources.wikipedia.senses import strip_qualifier
from leiju_plugins.sources.wikipedia.streams import map_with_prefetch

PAGE_TEMPLATE = b"""  <page>
    <title>%b</title>
    <ns>0</ns>
    <id>%d</id>%b
    <revision>
      <id>%d</id>
      <timestamp>2021-03-16T09:39:18Z</timestamp>
      <contributor>
        <username>Example</username>
        <id>1</id>
      </contributor>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">%b</text>
      <sha1>%x</sha1>
    </revision>
  </page>
"""
ARTICLE_LINK = re.compile(r"\[\[[^\[\]:]+\]\]")
# These give an article about the size and links of an average one in zhwiki: 6.3 kB and 67.
LINKS_PER_ARTICLE = 74
PROSE_BYTES_PER_LINK = 28
PAGES_PER_STREAM = 100


def read_page_templates(
    data_directory: Path,
) -> tuple[bytes, list[tuple[bytes, int]], list[tuple[bytes, int]]]:
    """Return a real header, and real leads and paragraphs as (format string, link count)."""
    header, *pages = (
        (data_directory / "zhwiki-20210720-head.xml").read_text("utf-8").split("  <page>")
    )
    texts = re.findall(r"<ns>0</ns>.*?<text[^>]*>(.*?)</text>", "".join(pages), re.DOTALL)
    leads, bodies = zip(*(text.split("\n=", 1) for text in texts), strict=True)

    def to_template(text: str) -> tuple[bytes, int]:
        text, slot_count = ARTICLE_LINK.subn("%b", text.replace("%", "%%"))
        return text.encode(), slot_count

    paragraphs = [f"{part}\n\n" for body in bodies for part in f"={body}".split("\n\n")]
    return header.encode(), list(map(to_template, leads)), list(map(to_template, paragraphs))


def sample_titles(data_directory: Path, title_count: int, rng: np.random.Generator) -> list[str]:
    """Return `title_count` titles by descending word frequency, padded with suffixed copies."""
    with gzip.open(data_directory / "zhwiki-titles.txt.gz", "rt", encoding="utf-8") as lines:
        titles = lines.read().replace("_", " ").splitlines()
    words = (files("jieba") / "dict.txt").read_text("utf-8").splitlines()
    frequencies = {
        word: int(frequency) for word, frequency, _ in map(str.split, words) if len(word) > 1
    }
    titles = [titles[index] for index in rng.permutation(len(titles))]
    titles += [f"{title}列表" for title in titles[: max(title_count - len(titles), 0) * 101 // 100]]
    unique_titles = list(dict.fromkeys(titles))[:title_count]
    return sorted(unique_titles, key=lambda title: -frequencies.get(title, 0))


class DumpGenerator:
    def __init__(self, data_directory: Path, title_count: int) -> None:
        self.rng = np.random.default_rng(0)
        self.header, self.leads, self.paragraphs = read_page_templates(data_directory)
        titles = sample_titles(data_directory, title_count, self.rng)
        self.names = [escape(title).encode() for title in titles]
        self.senses_by_name = defaultdict(list)
        for title, name in zip(titles, self.names, strict=True):
            if (base_name := strip_qualifier(title)) != title:
                self.senses_by_name[escape(base_name).encode()].append(name)
        anchors = [escape(strip_qualifier(title)[:3]).encode() for title in titles]
        self.links = np.array(
            [b"[[%b]]" % name for name in self.names]
            + [b"[[%b|%b]]" % pair for pair in zip(self.names, anchors, strict=True)]
            + [b"[[%b 2]]" % name for name in self.names],
            object,
        )
        self.is_redirect = self.rng.random(len(titles)) < 0.5
        self.article_indices = np.flatnonzero(~self.is_redirect)

    def generate_streams(self) -> Iterator[bytes]:
        yield self.header
        order = self.rng.permutation(len(self.names)).tolist()
        for start in range(0, len(order), PAGES_PER_STREAM):
            yield b"".join(map(self.render_page, order[start : start + PAGES_PER_STREAM]))
        yield b"</mediawiki>\n"

    def render_page(self, page_index: int) -> bytes:
        name, redirect, random_bits = self.names[page_index], b"", int(self.rng.integers(2**62))
        base_name, disambiguation_suffix, _ = name.partition(" (消歧".encode())
        senses = self.senses_by_name.get(base_name, [])
        if disambiguation_suffix or (len(senses) > 1 and random_bits % 2):
            text = b"".join(b"* [[%b]]\n" % sense for sense in senses) + b"{{disambig}}"
        elif self.is_redirect[page_index]:
            target = self.names[self.article_indices[random_bits % len(self.article_indices)]]
            text = b"#REDIRECT [[%b]]" % target
            redirect = b'\n    <redirect title="%b" />' % target.replace(b'"', b"&quot;")
        else:
            text = b"{{Otheruses|%b}}\n" % senses[0] if senses else b""
            text += self.render_article(page_index, random_bits)
        return PAGE_TEMPLATE % (
            name,
            page_index + 1,
            redirect,
            random_bits >> 36,
            text,
            random_bits**2,
        )

    def render_article(self, page_index: int, random_bits: int) -> bytes:
        target_link_count = int(LINKS_PER_ARTICLE * self.rng.lognormal(-0.5))
        lead, slot_count = self.leads[random_bits % len(self.leads)]
        parts, size, paragraph_index = [lead, b"\n== 1 ==\n"], len(lead), random_bits
        while size < PROSE_BYTES_PER_LINK * target_link_count:
            paragraph, paragraph_slot_count = self.paragraphs[
                (paragraph_index := paragraph_index + 1) % len(self.paragraphs)
            ]
            parts.append(paragraph)
            size, slot_count = size + len(paragraph), slot_count + paragraph_slot_count
        parts.append(b"* %b\n" * (target_link_count - slot_count))
        slot_count = max(slot_count, target_link_count)
        categories = (
            self.names[(random_bits >> shift) % (len(self.names) // 8)] for shift in (0, 9, 18)
        )
        category_links = b"".join(b"\n[[Category:%b]]" % name for name in categories)
        return b"".join(parts) % tuple(self.sample_links(page_index, slot_count)) + category_links

    def sample_links(self, page_index: int, link_count: int) -> list[bytes]:
        page_count, (rank, locality, form) = len(self.names), self.rng.random((3, link_count))
        # Inverse transform sampling, where the probability of rank r is proportional to
        # (r + 4) ** -0.75.
        power_law_indices = (4**0.25 + rank * (page_count**0.25 - 4**0.25)) ** 4 - 4
        pages = (
            np.where(locality < 0.25, page_index + 120 * (rank - 0.5), power_law_indices).astype(
                int
            )
            % page_count
        )
        return self.links[pages + page_count * np.searchsorted([0.57, 0.9], form)].tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory of real titles and pages")
    parser.add_argument("out", type=Path, help="an .xml file, or a multistream .xml.bz2 one")
    parser.add_argument("--titles", type=int, required=True)
    arguments = parser.parse_args()
    streams = DumpGenerator(arguments.data, arguments.titles).generate_streams()
    with arguments.out.open("wb") as file, ThreadPoolExecutor(2) as pool:
        if arguments.out.suffix == ".bz2":
            streams = map_with_prefetch(bz2.compress, streams, pool, 4)
        file.writelines(streams)


if __name__ == "__main__":
    main()
