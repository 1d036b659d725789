"""Abstracts from Baidu's keyed Baike API, as third parties describe it."""

import os
import re
from collections.abc import Sequence
from typing import Any

from leiju import InputError, Message, RateLimiter
from leiju.knowledge.entries import Entry
from leiju.toolkit.text import normalize_text, strip_markup
from leiju_plugins.sources.entries.live import Service, Session

_URL = "https://appbuilder.baidu.com/v2/baike/lemma"
_REQUEST_INTERVAL_SECONDS = 0.4
# Each sense costs one more billed request.
_MAX_SENSES = 3
_MAX_LISTED_SENSES = 10
_MAX_TERM_CHARACTERS = 80
_NOT_FOUND = re.compile(
    r"(?:lemma|result|data).{0,12}not.?(?:found|exist)|词条不存在|未找到|未收录"
)
_RATE_LIMITED = re.compile(r"qps|rate.?limit|too many requests")
_ERROR_KEYS = (("code", "message"), ("errno", "errmsg"), ("error_code", "error_msg"))


class BaiduEntries:
    """The live API: one call lists a term's senses, and one more fetches each abstract."""

    def __init__(self, address: str = "") -> None:
        # Whoever may name a source must not be able to say where the operator's key is sent.
        if address:
            raise InputError(Message("entries-cli-baidu-address"))
        key = os.environ.get("LEIJU_BAIDU_KEY", "").strip()
        if not re.fullmatch(r"[!-~]+", key):
            raise InputError(Message("entries-cli-baidu-key"))
        url = (os.environ.get("LEIJU_BAIDU_URL") or _URL).rstrip("/")
        self._service = Service(
            url, _REQUEST_INTERVAL_SECONDS, {"Authorization": f"Bearer {key}"}, key, _is_busy
        )
        self.fingerprint = self._service.fingerprint

    def look_up(self, terms: Sequence[str], pacer: RateLimiter | None = None) -> list[list[Entry]]:
        names = [normalize_text(term) for term in terms]
        valid_names = [name for name in names if 0 < len(name) <= _MAX_TERM_CHARACTERS]
        with self._service.open_session(pacer) as session:
            senses = session.fetch_with_cache(
                "senses-2", valid_names, lambda keys: [self._fetch_senses(session, *keys)], 1
            )
            ids = [lemma for term_senses in senses.values() for lemma, _, _ in term_senses]
            texts = session.fetch_with_cache(
                "abstracts-2", ids, lambda keys: [self._fetch_abstract(session, *keys)], 1
            )
        return [
            [
                Entry(title, texts[lemma], is_primary)
                for lemma, title, is_primary in senses.get(name, [])
                if texts[lemma]
            ]
            for name in names
        ]

    def _fetch_senses(self, session: Session, term: str) -> list[tuple[str, str, bool]]:
        """Return the id and title of each sense, and whether it is the primary one."""
        query = {"lemma_title": term, "top_k": str(_MAX_LISTED_SENSES)}
        listing = self._call_api(session, "/get_list_by_title", query) or []
        senses = [
            (
                str(sense["lemma_id"]),
                _format_title(sense, term),
                sense.get("is_default") in (1, "1", "true"),
            )
            for sense in (listing["lemma_list"] if isinstance(listing, dict) else listing)
        ]
        return sorted(senses, key=lambda sense: not sense[2])[:_MAX_SENSES]

    def _fetch_abstract(self, session: Session, lemma: str) -> str:
        query = {"search_type": "lemmaId", "search_key": lemma}
        content = self._call_api(session, "/get_content", query) or {}
        return strip_markup(content.get("abstract_plain") or content.get("summary") or "").strip()

    def _call_api(self, session: Session, path: str, query: dict[str, str]) -> Any:
        status, reply = session.get_json(path, query)
        if isinstance(reply, dict):
            error = _find_error(reply)
            if status == 200 and not error:
                return reply.get("result")
            reason = error or f"HTTP {status}: {reply.get('message')}"
            if status not in (401, 403) and _NOT_FOUND.search(reason.lower()):
                return None
        else:
            reason = Message("entries-no-api-reply", status=str(status))
        raise self._service.create_error(reason, Message("entries-check-baidu-key"))


def _find_error(reply: dict[str, Any]) -> str:
    """Return the code and message of an error, which may come with HTTP 200."""
    for code_key, message_key in _ERROR_KEYS:
        if reply.get(code_key) not in (None, 0, "0"):
            return f"{reply[code_key]}: {reply.get(message_key)}"
    return ""


def _is_busy(reply: Any) -> bool:
    return isinstance(reply, dict) and _RATE_LIMITED.search(_find_error(reply).lower()) is not None


def _format_title(sense: dict[str, Any], term: str) -> str:
    title, description = sense.get("lemma_title") or term, sense.get("lemma_desc")
    return f"{title}（{description}）" if description else str(title)
