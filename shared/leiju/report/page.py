"""Render the HTML report: its assets and one result's data, inlined in one offline file."""

import base64
import hashlib
import json
import re
from functools import cache
from html import escape
from pathlib import Path
from string import Template

from leiju.domain.run import Run
from leiju.report.data import build_page_data

# In load order. The web page imports those in common/ as ES modules.
_SCRIPTS = (
    *("common/dom", "common/messages", "common/components", "common/trends"),
    *("data", "components", "print", "table", "summary", "overview", "map", "breakdown"),
    *("cards", "tags", "rows", "main"),
)
_MODULE_SYNTAX = re.compile(r"^(import [^;]+;\n|export )", re.MULTILINE)
_LANGUAGES = ("zh", "en")


def render_report(result: Run) -> str:
    """Return the report of `result` as self-contained HTML, in Chinese and English."""
    data = build_page_data(result)
    outline = (
        f"<p><b>{cluster['id']} {escape(cluster['name'])}</b> ({cluster['size']}) "
        f"{escape('、'.join(cluster['keywords']))}</p>"
        for cluster in data["clusters"]
    )
    return Template(_read_asset("report.html")).substitute(
        _load_static_parts(), data=_encode_script_json(data), outline="\n".join(outline)
    )


@cache
def _load_static_parts() -> dict[str, str]:
    """Return the template's substitutions that do not depend on the result."""
    # The scripts share one scope once concatenated, so imports and exports are removed.
    sources = (_MODULE_SYNTAX.sub("", _read_asset(f"{name}.js")) for name in _SCRIPTS)
    script = "\n".join(['"use strict";', *sources])
    style = _read_asset("common/common.css") + _read_asset("report.css")
    messages = {
        language: json.loads(_read_asset(f"common/{language}.json"))
        | json.loads(_read_asset(f"{language}.json"))
        for language in _LANGUAGES
    }
    return {
        "script": script,
        "script_hash": _compute_csp_hash(script),
        "style": style,
        "style_hash": _compute_csp_hash(style),
        "messages": _encode_script_json(messages),
    }


@cache
def _read_asset(name: str) -> str:
    return (Path(__file__).with_name("assets") / name).read_text(encoding="utf-8")


def _encode_script_json(value: object) -> str:
    """Encode `value` as JSON with `<` escaped, so that it is safe inside a script element."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _compute_csp_hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
