"""Small dumps and packs, for every test that needs a wiki."""

import json
import tempfile
from pathlib import Path
from xml.sax.saxutils import escape

from leiju.interfaces.registry import get_registry
from leiju.knowledge.wiki.linking import VARIANTS, expand, resolve, spell_out
from leiju_plugins.sources.wikipedia.importer import import_pack
from leiju_plugins.sources.wikipedia.pack import open_pack

EXAMPLE = Path(__file__).parents[4] / "examples" / "wiki"
HEADER = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/"><siteinfo>
<case>first-letter</case><namespaces><namespace key="0" /><namespace key="1">Talk</namespace>
<namespace key="10">Template</namespace><namespace key="14">Kategorie</namespace></namespaces>
</siteinfo>"""


def build_xml_dump(pages, header=HEADER):
    """Return a dump of {title: text}, in the old schema that leaves namespaces to the titles."""
    body = "".join(
        f"<page><title>{escape(title)}</title><revision><text>{escape(text)}</text></revision></page>"
        for title, text in pages.items()
    )
    return f"{header}{body}</mediawiki>\n".encode()


def build_jsonl_dump(pages):
    return "".join(json.dumps(page, ensure_ascii=False) + "\n" for page in pages).encode()


def import_dump(directory, *parts, workers=1):
    """Import `parts` (bytes) as a new pack under `directory`, and open it."""
    directory = Path(tempfile.mkdtemp(dir=directory))
    paths = [directory / f"part{index}" for index in range(len(parts))]
    for path, content in zip(paths, parts, strict=True):
        path.write_bytes(content)
    import_pack(paths, directory / "pack", workers)
    return open_pack(directory / "pack")


def import_example_pack(directory):
    import_pack([EXAMPLE / "wiki.xml"], directory / "pack")
    return directory / "pack"


def index_by_title(wiki, rows, titles=None):
    """Return {page title: titles of its row's values} for the non-empty `rows`."""
    get_title = (wiki.titles if titles is None else titles).get_text
    return {
        wiki.titles.get_text(page): list(map(get_title, rows[page]))
        for page in range(len(rows))
        if len(rows[page])
    }


def list_article_titles(wiki, term):
    return [article.title for article in wiki.meanings(term)]


def explain_mentions(wiki, text, variant="improved", stop_words=()):
    """Return {word: (sense, additions)}."""
    parameters = VARIANTS[variant]
    resolved = resolve(wiki, [text], parameters, get_registry().segmenters["rjieba"], stop_words)
    [mentions] = spell_out(wiki, expand(wiki, resolved, parameters))
    return {word: (sense, additions) for word, sense, additions in mentions}
