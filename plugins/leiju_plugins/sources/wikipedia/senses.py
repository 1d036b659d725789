"""Extract the senses of a name from hatnotes and disambiguation pages."""

import re

from leiju.toolkit.text import normalize_text
from leiju_plugins.sources.wikipedia.conversion import resolve_variants
from leiju_plugins.sources.wikipedia.page import Sense
from leiju_plugins.sources.wikipedia.templates import (
    KNOWN_TEMPLATES,
    TEMPLATE_OR_TABLE,
    extract_template_text,
    normalize_template_name,
    parse_parameters,
)

LINK = re.compile(
    r"\[\[[ :]*+([^\[\]|{}<>#\n]++)(?:#[^\[\]|\n]*+)?"
    r"(?:\|((?:[^\[\]]++|\[(?!\[)[^\[\]]*+\])*+))?\]\]"
)
"""Group 1 is the target without its fragment; group 2 is the optional anchor text."""

_QUALIFIER = re.compile(r"(?<=\S) ?[(（][^()（）]+[)）]$")
_HATNOTE_LAYOUTS = {
    name: layout for layout, names in KNOWN_TEMPLATES["hatnotes"].items() for name in names
}
_TARGET_SLICES = {
    "targets": slice(0, None),
    "described": slice(1, None),
    "pairs": slice(2, None, 2),
    "lists": slice(0, None),
    "redirect": slice(2, None, 2),
    "prose": slice(0),
}
_MAX_PARAMETERS = 20


def strip_qualifier(title: str) -> str:
    """Return 苹果 for 苹果 (电影)."""
    return _QUALIFIER.sub("", title) if title.endswith((")", "）")) else title


def parse_hatnote_senses(title: str, template: str, name: str) -> list[Sense]:
    """Return the senses that `template` lists, or [] if `name` is not a hatnote template."""
    if not (layout := _HATNOTE_LAYOUTS.get(name)):
        return []
    parameters = parse_parameters(resolve_variants(template))
    positional = [parameters.get(str(index + 1), "") for index in range(_MAX_PARAMETERS)]
    targets = [target for target in positional[_TARGET_SLICES[layout]] if target]
    if layout == "prose":
        targets = [target for target, _ in LINK.findall(positional[0])]
    # The parameter `other` describes the target, and is the target if none is positional.
    targets = targets or [parameters.get("other", "")]
    term = positional[0] if layout == "redirect" else title
    return [(term, _clean_target(target)) for target in targets if term and target]


def parse_listed_senses(title: str, text: str) -> list[str]:
    """Return the senses on a disambiguation page: one link target per list item."""
    name = normalize_text(strip_qualifier(title))
    senses, in_ignored_section = [], False
    is_list = text.startswith(("*", "#")) or "\n*" in text or "\n#" in text

    def filter_matching_targets(targets: list[str]) -> list[str]:
        return [target for target in targets if name in normalize_text(target).replace("_", " ")]

    for line in text.split("\n"):
        if line.startswith("="):
            in_ignored_section = (
                normalize_text(line).strip("= \t") in KNOWN_TEMPLATES["ignored_sections"]
            )
        elif in_ignored_section or not (targets := _extract_link_targets(line)):
            continue
        elif line.startswith(("*", "#")):
            senses.append(
                targets[0]
                if len(targets) == 1
                else (filter_matching_targets(targets) or targets)[0]
            )
        else:
            senses += filter_matching_targets(targets) if is_list else targets
    return senses


def _extract_link_targets(line: str) -> list[str]:
    if "{{" in line:
        line = TEMPLATE_OR_TABLE.sub(_convert_template_to_link, line)
    return [target for target, _ in LINK.findall(line)]


def _convert_template_to_link(template: re.Match[str]) -> str:
    target = extract_template_text(
        template[0], normalize_template_name(template[1] or ""), KNOWN_TEMPLATES["linking"]
    )
    return f"[[{target}]]" if target else template[0]


def _clean_target(target: str) -> str:
    link = LINK.search(target)
    return link[1] if link else " ".join(target.partition("{{!}}")[0].partition("#")[0].split())
