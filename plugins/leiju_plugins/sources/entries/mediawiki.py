"""Article leads from a MediaWiki Action API that has the TextExtracts extension."""

import os
import re
import string
import unicodedata
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain
from typing import Any
from urllib.parse import quote

import httpx

import leiju
from leiju import InputError, Message, RateLimiter
from leiju.knowledge.entries import Entry
from leiju_plugins.sources.entries.live import Service, Session

# Wikimedia allows 200 requests a minute with an e-mail address or URL in the User-Agent, else 10.
_REQUEST_INTERVAL_SECONDS = 60 / 180
_EMAIL_OR_URL = re.compile(r"[\w.+-]@[\w-]+\.\w|https?://[\w-]+\.\w")
_TITLES_PER_REQUEST = 50
_MAX_SENSES = 20
# Servers accept a URL of 8 kB.
_MAX_QUERY_BYTES = 7000
_TITLE = re.compile(r"[^|#<>\[\]{}\x00-\x1f]{1,80}")
_BASE_PARAMETERS = {"action": "query", "format": "json", "formatversion": "2", "maxlag": "5"}
_REDIRECT_PARAMETERS = {"redirects": "1", "converttitles": "1"}
_LEAD_PARAMETERS = {"prop": "extracts|pageprops", "ppprop": "disambiguation"}
_LEAD_PARAMETERS |= {"exintro": "1", "explaintext": "1", "exlimit": "max"}
_WIKITEXT_PARAMETERS = {"prop": "revisions", "rvprop": "content", "rvslots": "main"}
_SEE_ALSO = re.compile(
    r"^==+\s*(?:[参參另][见見看]|相[关關]|see also)", re.IGNORECASE | re.MULTILINE
)
_LIST_ITEM_LINK = re.compile(r"^[*#][^\[\n]*\[\[([^\]|#\n]+)", re.MULTILINE)


class MediaWikiEntries:
    """A live wiki. The senses of a term are its article and what its disambiguation page lists."""

    def __init__(self, url: str) -> None:
        contact = os.environ.get("LEIJU_CONTACT", "").strip()
        if not _EMAIL_OR_URL.search(contact):
            raise InputError(Message("entries-cli-contact-needed"))
        contact = quote(contact, safe=f" {string.punctuation}")
        agent = f"Leiju/{leiju.__version__} ({contact}) httpx/{httpx.__version__}"
        self._service = Service(
            url, _REQUEST_INTERVAL_SECONDS, {"User-Agent": agent}, contact, _is_busy
        )
        self.fingerprint = self._service.fingerprint

    def look_up(self, terms: Sequence[str], pacer: RateLimiter | None = None) -> list[list[Entry]]:
        with self._service.open_session(pacer) as session:
            titles = {term: _list_candidate_titles(term) for term in terms}
            pages = self._get_pages(session, chain(*titles.values()))
            titles |= {
                term: _list_case_variants(term)
                for term, candidates in titles.items()
                if not any(map(pages.get, candidates))
            }
            pages |= self._get_pages(session, chain(*titles.values()))
            disambiguation_titles = [
                page["title"] for page in pages.values() if page and page["lists_senses"]
            ]
            senses_by_title = session.fetch_with_cache(
                "senses",
                disambiguation_titles,
                partial(self._fetch_senses, session),
                _TITLES_PER_REQUEST,
            )
            pages |= self._get_pages(session, chain(*senses_by_title.values()))
        return [_collect_senses(titles[term], pages, senses_by_title) for term in terms]

    def _get_pages(self, session: Session, titles: Iterable[str]) -> dict[str, Any]:
        valid = filter(_TITLE.fullmatch, titles)
        return session.fetch_with_cache(
            "leads", valid, partial(self._fetch_leads, session), _TITLES_PER_REQUEST
        )

    def _fetch_leads(self, session: Session, titles: list[str]) -> list[Any]:
        return [
            page
            and {
                "title": page["title"],
                "lead": page.get("extract", "").strip(),
                "lists_senses": "disambiguation" in page.get("pageprops", {}),
            }
            for page in self._query_titles(session, titles, _LEAD_PARAMETERS)
        ]

    def _fetch_senses(self, session: Session, titles: list[str]) -> list[list[str]]:
        """Return the first link of each item in the lists of these disambiguation pages."""
        pages = self._query_titles(session, titles, _WIKITEXT_PARAMETERS)
        sources: list[Any] = [
            page["revisions"][0]["slots"]["main"] if page else {} for page in pages
        ]
        bodies = [_SEE_ALSO.split(source.get("content", ""))[0] for source in sources]
        return [
            list(map(str.strip, _LIST_ITEM_LINK.findall(body)[:_MAX_SENSES])) for body in bodies
        ]

    def _query_titles(
        self, session: Session, titles: list[str], parameters: dict[str, str]
    ) -> list[Any]:
        """Return the article that each title leads to, or None."""
        if len(quote("|".join(titles))) > _MAX_QUERY_BYTES and (half := len(titles) // 2):
            halves = titles[:half], titles[half:]
            return [
                page
                for half_titles in halves
                for page in self._query_titles(session, half_titles, parameters)
            ]
        query = {
            **_BASE_PARAMETERS,
            **_REDIRECT_PARAMETERS,
            **parameters,
            "titles": "|".join(titles),
        }
        pages: dict[str, Any] = {}
        redirects: dict[str, str] = {}
        continuation: dict[str, str] = {}
        # Each continuation returns at least one page, which bounds the number of requests.
        for _ in range(len(titles) + 1):
            reply = self._call_api(session, query | continuation)
            for kind in ("normalized", "converted", "redirects"):
                redirects |= {
                    redirect["from"]: redirect["to"] for redirect in reply["query"].get(kind, [])
                }
            for page in reply["query"].get("pages", []):
                if page.get("ns") == 0 and "pageid" in page:
                    pages.setdefault(page["title"], {}).update(page)
            if not (continuation := reply.get("continue")):
                return [pages.get(_resolve_redirects(title, redirects)) for title in titles]
        raise self._service.create_error(
            Message("entries-endless-reply"), Message("entries-check-address")
        )

    def _call_api(self, session: Session, query: dict[str, str]) -> Any:
        status, reply = session.get_json("", query)
        if status != 200 or not isinstance(reply, dict):
            remedy = Message("entries-check-wiki-address")
            raise self._service.create_error(
                Message("entries-no-api-reply", status=str(status)), remedy
            )
        if error := reply.get("error"):
            remedy = Message("entries-wiki-login")
            raise self._service.create_error(str(error.get("info") or error["code"]), remedy)
        if re.search(r"\bextracts\b", str(reply.get("warnings", {}).get("query", ""))):
            remedy = Message("entries-install-extracts")
            raise self._service.create_error(Message("entries-no-plain-text"), remedy)
        return reply


def _is_busy(reply: Any) -> bool:
    error = reply.get("error") if isinstance(reply, dict) else None
    return isinstance(error, dict) and error.get("code") in ("maxlag", "ratelimited")


def _list_candidate_titles(term: str) -> list[str]:
    english = [f"{term} (disambiguation)"] if term.isascii() else []
    return [term, f"{term} (消歧义)", *english] if term else []


def _list_case_variants(term: str) -> list[str]:
    """A wiki converts script itself, but ignores only the case of the first letter."""
    normalized = unicodedata.normalize("NFKC", term)
    normalized = re.sub(r"(?<=\S)\(", " (", normalized)
    return list(
        dict.fromkeys([normalized, normalized.upper(), normalized.lower(), normalized.title()])
    )


def _resolve_redirects(title: str, redirects: dict[str, str]) -> str:
    visited = set()
    while title in redirects and title not in visited:
        visited.add(title)
        title = redirects[title]
    return title


def _collect_senses(
    titles: list[str], pages: dict[str, Any], senses_by_title: dict[str, Any]
) -> list[Entry]:
    term_pages = [page for page in map(pages.get, titles) if page]
    sense_pages = [
        pages.get(title) for page in term_pages for title in senses_by_title.get(page["title"], [])
    ]
    articles = {
        page["title"]: Entry(page["title"], page["lead"], page in term_pages)
        for page in [*term_pages, *sense_pages]
        if page and page["lead"] and not page["lists_senses"]
    }
    return list(articles.values())
