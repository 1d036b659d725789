"""Find and parse `{{templates}}`, without expanding them."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

from leiju.toolkit.text import normalize_text

KNOWN_TEMPLATES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def build_balanced_pattern(opening: str, closing: str, max_depth: int) -> str:
    """Return a regex for text with balanced brackets, nested at most `max_depth` levels."""
    plain = f"[^{opening}{closing}]"
    pattern = f"{plain}*+"
    for _ in range(max_depth):
        pattern = f"(?:{plain}++|{opening}{pattern}{closing})*+"
    return pattern


_INSIDE_BRACES = build_balanced_pattern(r"\{", r"\}", 20)
TEMPLATE_OR_TABLE = re.compile(rf"\{{(?=\{{([^|{{}}]*+)|\|){_INSIDE_BRACES}\}}")
"""Group 1 is the template's name as written, or None for a table."""
_NAME = re.compile(r"\{\{([^|{}]{1,100}+)[|}]")
_PARAMETER = re.compile(rf"\|((?:[^|{{\[]++|\[\[[^\[\]]*+\]\]|\{{{_INSIDE_BRACES}\}}|[{{\[])*+)")
_NAMED_PARAMETER = re.compile(r"([^={\[]*+)=(.*)", re.DOTALL)


@lru_cache(maxsize=100_000)
def normalize_template_name(raw_text: str) -> str:
    """Return `raw_text` as a normalized template name, without its namespace."""
    return " ".join(normalize_text(raw_text).replace("_", " ").rpartition(":")[2].split())


def find_template_names(text: str) -> list[str]:
    """Return the names of all the templates in a text."""
    return sorted(set(map(normalize_template_name, _NAME.findall(text))))


def parse_parameters(template: str) -> dict[str, str]:
    """Return the parameters by name. Positional ones are named from "1"."""
    parameters, position = {}, 0
    for raw_text in _PARAMETER.findall(template[2:-2]):
        if named_match := _NAMED_PARAMETER.match(raw_text):
            parameters[named_match[1].strip()] = named_match[2].strip()
        else:
            position += 1
            parameters[str(position)] = raw_text.strip()
    return parameters


def extract_template_text(template: str, name: str, table: dict[str, list[int]]) -> str:
    """Return the parameters at the positions that `table` lists for `name`, joined by spaces."""
    positions = table.get(name) or table.get(name[: name.find("-") + 1])
    if not positions:
        return ""
    parameters = parse_parameters(template)
    return " ".join(parameters.get(str(position), "") for position in positions)
