"""Find e-mail addresses, account ids, profile URLs and number plates."""

import re
from collections.abc import Iterator

from leiju.text.lexicon import HAN
from leiju.text.masking.lexicon import build_link_pattern, build_pattern, get_words
from leiju.text.masking.quantities import PUBLIC_HOTLINE
from leiju.text.masking.spans import Span

_OPEN, _CLOSE = r"[(\[{<【「_-]", r"[)\]}>】」_-]"
_TOP_LEVEL = f"(?:{'|'.join(get_words('top_level_domains'))}|c o m|c n)(?![a-z])"
_PROVIDER = f"(?:{'|'.join(get_words('mail_providers'))})"
_DOT = rf"(?: {{0,2}}{_OPEN}?(?:[.。·,、点]|dot|dian){_CLOSE}? {{0,2}})"
_AT_WORD = build_pattern("at_signs")
_AT = rf" {{0,3}}(?:{_OPEN}? ?(?:[@#]|{_AT_WORD}) ?{_CLOSE}?|{_OPEN} ?at? ?{_CLOSE}|at) {{0,3}}"
_SPACED = r"(?:[a-z\d] ){2,30}[a-z\d]"
_LOCAL = r"[a-z\d](?:[a-z\d._%+-]|(?:点|下划线| dot )(?=[a-z\d])){0,63}"
_DOMAIN = rf"(?:(?:q q|{_SPACED}|[a-z\d-]{{1,40}}){_DOT}){{1,4}}{_TOP_LEVEL}"
_EMAIL = re.compile(
    rf"(?<![a-z\d])(?P<id>{_SPACED}|{_LOCAL})(?:{_AT}{_DOMAIN}"
    r"| ?@ ?(?:[a-z\d-]{1,40}(?:\.[a-z\d-]{1,40}){0,4}\.[a-z]{2,20}|[a-z][a-z\d-]{1,40}+)"
    rf"|{_AT}{_PROVIDER}(?:com|邮箱)?(?![a-z\d])"
    rf"|(?:[\W_]{{1,4}}|[{HAN}]){_PROVIDER}(?:{_DOT}| ){_TOP_LEVEL}"
    rf"|[\W的]{{1,2}}(?:{_PROVIDER}|网易|新浪|谷歌)的?邮箱)"
)
_HAN_EMAIL = re.compile(rf"[{HAN}]{{1,3}}@{_DOMAIN}")
_MENTION = re.compile(r"@(?:[a-z][a-z\d_.-]{2,40}+|[^\W\d][\w-]{1,14}+)")

_URL = re.compile(
    r"(?<![a-z\d])(?:https?://[a-z\d.:-]{1,200}+"
    rf"|(?:[a-z\d-]{{1,63}}+[.。点]){{1,5}}{_TOP_LEVEL})"
    # Chinese text after the host's slash is the next sentence, but weibo.com/n/张三 is a path.
    r"(?: ?/ ?(?:[a-z\d\-._~:/?#@!$&*+;=%]++(?:(?<=[/=@])\w{1,12}+)?)++)?"
)
_HOME_PAGE = re.compile(r"(?:https?://)?(?:www\.)?[a-z\d-]+(?:\.(?:com|org|net|edu))?\.[a-z]+/?")
_GOVERNMENT_HOST = re.compile(r"(?:https?://)?[a-z\d.-]+\.gov(?:\.cn)?(?![a-z\d.-])")

_ID = (
    rf"(?P<id>{_SPACED}(?![a-z\d])|[a-z\d_](?:[a-z\d_.-]|下划线){{3,62}}[a-z\d_](?: \d{{2,8}}\b)?)"
)
_LINK = build_link_pattern()
# People break a cue up to get past filters: 微 信, v.x, 薇❤信.
_BROKEN_CUE = r"[微薇威徽vw]\W{0,2}[信芯心新]|(?<![a-z])(?:[vw]\W{0,2}x|q\Wq)|扣\W扣"
_ACCOUNT_CUE = rf"(?:{_BROKEN_CUE}|{build_pattern('account_cues')}|[🛰🐧💚])"
_CUED_ID = re.compile(rf"{_ACCOUNT_CUE}{_LINK}{_ID}")
_ENGLISH_CUED_ID = re.compile(rf"{build_pattern('english_account_cues')}(?P<link>{_LINK}){_ID}")
_ID_BEFORE_CUE = re.compile(
    rf"(?<![a-z\d_]){_ID}(?: ?\(|[ ,]?这?是我的?|[ ,]?同|[ ,](?=..同号))(?:微信|vx|wx|qq|抖音|扣扣)"
)
# These need no cue: wxid_abc123, lina_88, zhangwei0518. Office2016 is a product.
_UNCUED_ID = re.compile(
    r"(?<![a-z\d_])(?P<id>(?:wxid|live:)[a-z\d_.-]{3,40}"
    r"|[a-z]{2,20}+(?:_[a-z]{0,20}+){1,3}\d{2,12}"
    r"|[a-z]{6,20}+(?!20[0-3]\d|\d000)\d{4,12})"
)
_NICKNAME = re.compile(
    rf"(?:{build_pattern('nickname_cues')}(?:[是为叫]?[:“\"「]|叫)"
    rf"|{build_pattern('platforms')}叫(?![车我了餐外的个]))"
    r" ?([\w-]{2,16})"
)
_NOT_AN_ID = re.compile(rf"[\d.]*\.\d*|\d{{1,4}}(?:-\d{{1,2}}){{1,2}}|{PUBLIC_HOTLINE}")

_PLATE = re.compile(
    rf"(?:[{get_words('provinces')[0]}] ?[a-z]|(?<=车牌|牌照|牌号|车号)[号码是为: ]{{0,4}}+[a-z]?)"
    r"[ ·•・.-]{0,3}(?P<serial>(?:[a-hj-np-z\d][ -]?){3,5}[a-hj-np-z\d挂学警港澳])(?![a-z\d])"
)
_PLATE_LENGTHS, _MIN_PLATE_DIGITS = (5, 6), 3

# Most Chinese texts match none of these, which are much quicker than the patterns that they guard.
_EMAIL_HINT = re.compile(r"[a-z][ a-z]|@|1[2-8][369]|邮箱")
_ID_HINT = re.compile(r"[a-z\d_](?:[a-z\d_.-]{4}| [a-z\d] |下划线)")
_URL_HINT = re.compile(r"[a-z][ a-z]")


def find_account_ids(normalized: str) -> Iterator[tuple[Span, str]]:
    """Yield the span of each e-mail address and account id, and its local part or id."""
    if _EMAIL_HINT.search(normalized):
        yield from ((match.span(), match["id"]) for match in _EMAIL.finditer(normalized))
    if not _ID_HINT.search(normalized):
        return
    patterns = (_CUED_ID, _ID_BEFORE_CUE, _UNCUED_ID)
    matches = [match for pattern in patterns for match in pattern.finditer(normalized)]
    matches += [
        match
        for match in _ENGLISH_CUED_ID.finditer(normalized)
        if re.search(rf"[:{HAN}]|id", match["link"]) or re.search(r"[\d_]", match["id"])
    ]
    for match in matches:
        if not _NOT_AN_ID.fullmatch(match["id"]):
            yield match.span("id"), match["id"]


def find_public_handles(normalized: str) -> Iterator[Span]:
    """Yield the spans of @names, nicknames, URLs that may be a profile, and number plates."""
    if "@" in normalized:
        for pattern in (_HAN_EMAIL, _MENTION):
            yield from (match.span() for match in pattern.finditer(normalized))
    yield from (match.span(1) for match in _NICKNAME.finditer(normalized))
    for match in _URL.finditer(normalized) if _URL_HINT.search(normalized) else ():
        if not (_HOME_PAGE.fullmatch(match[0]) or _GOVERNMENT_HOST.match(match[0])):
            yield match.span()
        elif re.search(rf"[a-z\d]{_PROVIDER}\.", match[0]):
            # An e-mail address without its @: zhangsan163.com
            yield match.span()
    for match in _PLATE.finditer(normalized):
        serial = re.sub("[ -]", "", match["serial"])
        if len(serial) in _PLATE_LENGTHS and sum(map(str.isdigit, serial)) >= _MIN_PLATE_DIGITS:
            yield match.span()
