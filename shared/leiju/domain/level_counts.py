"""Parse cluster counts as people type them."""

import re
import unicodedata

_SEPARATOR = re.compile(r"\s*[,、;×]\s*|\s+")
_MEASURE_WORD = re.compile(
    r"(?<=\S)\s*(?:[个個]?[大小子]?(?:[类類][别別]?|[组組簇]|主[题題])|[个個])"
)
_CHINESE_NUMERAL = re.compile("[零一二三四五六七八九十百千]+")


def parse_level_counts(text: str) -> list[str]:
    """Return the digits of each level's count in `text`, such as `8,3`, `4、2`, `8个` or `八类`.

    A part that is not a number is returned as it is, for the caller to reject.
    """
    text = re.sub("[两兩]", "二", _MEASURE_WORD.sub("", unicodedata.normalize("NFKC", text)))
    return [_convert_numeral(part) for part in _SEPARATOR.split(text.strip())]


def _convert_numeral(part: str) -> str:
    if not _CHINESE_NUMERAL.fullmatch(part):
        return part
    import cn2an

    try:
        return str(cn2an.cn2an(part, "strict"))
    except ValueError:
        return part
