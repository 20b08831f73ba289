"""A portal: where its indexes are, which links are articles, and which hosts are its own."""

import re
import tomllib
from collections.abc import Sequence
from datetime import date
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import msgspec

from acrosense.errors import AcrosenseError, InputError
from acrosense.files import PathLike
from acrosense.readers import read_text

if TYPE_CHECKING:
    from tldextract import TLDExtract

_KNOWN = Path(__file__).with_name("portals.toml")
_FIELD = re.compile(r"\{([^{}]*)\}")
_DATE_FIELDS = ("yyyy", "mm", "dd", "m", "d")
_PAGE_FIELDS = ("page", "offset")
_HOST = re.compile(r"([\w.-]+|\[[0-9a-f:]+\])(:\d+)?")
_USUAL_PORTS = {"http": 80, "https": 443}


class Portal(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`index` holds addresses of index pages, feeds or sitemaps, with such fields as {yyyy} and {page}.

    `articles` is a regular expression that an article's address contains. `next_page` is a CSS selector
    for the link to an article's next page. `hosts` are allowed beside the indexes' own domains.
    """

    name: Annotated[str, msgspec.Meta(pattern=r"^\w[\w.-]*$")]
    index: tuple[str, ...]
    articles: str | None = None
    next_page: str | None = None
    hosts: tuple[str, ...] = ()
    per_page: Annotated[int, msgspec.Meta(gt=0)] | None = None

    def address(self, pattern: str, day: date, page: int) -> str:
        """The address of a day's index page; pages count from 1."""
        values = {
            "yyyy": f"{day.year:04}",
            "mm": f"{day.month:02}",
            "dd": f"{day.day:02}",
            "m": day.month,
            "d": day.day,
            "page": page,
            "offset": (page - 1) * (self.per_page or 0),
        }
        return _FIELD.sub(lambda field: str(values[field[1].lower()]), pattern)

    def owns(self, url: str) -> bool:
        """Whether `url` is on one of `hosts` or a subdomain. An unusual port makes another host."""
        host = _host(url)
        return host is not None and any(host == own or host.endswith("." + own) for own in self.hosts)


def is_dated(pattern: str) -> bool:
    return not _fields(pattern).isdisjoint(_DATE_FIELDS)


def is_daily(pattern: str) -> bool:
    return not _fields(pattern).isdisjoint(("d", "dd"))


def is_paged(pattern: str) -> bool:
    return not _fields(pattern).isdisjoint(_PAGE_FIELDS)


def portal_names() -> list[str]:
    return sorted(_read_toml(_KNOWN))


def load_portal(source: PathLike, articles: str | None = None, hosts: Sequence[str] = ()) -> Portal:
    """The portal that a known name, a TOML file or an address stands for, with `hosts` complete."""
    text, known = str(source), _read_toml(_KNOWN)
    entry: object
    if "://" in text:
        entry = {"name": re.sub(r"[^\w.-]+", "_", _host(text) or "portal"), "index": text}
    elif text.lower() in known:
        entry = {"name": text.lower(), **msgspec.convert(known[text.lower()], dict[str, object])}
    elif Path(text).is_file():
        entry = _only_entry(Path(text))
    else:
        raise AcrosenseError(
            f"{text}: no such portal or file; give one of {', '.join(portal_names())}, "
            "a portal file, or an address that starts with https://"
        )
    assert isinstance(entry, dict)
    entry = {key: [value] if key in ("index", "hosts") and isinstance(value, str) else value
             for key, value in entry.items()}  # fmt: skip
    try:
        portal = msgspec.convert(entry, Portal)
        portal = msgspec.structs.replace(
            portal,
            articles=articles or portal.articles,
            hosts=tuple(host.lower() for host in (*portal.hosts, *hosts)),
        )
        _check(portal)
    except (msgspec.ValidationError, ValueError) as error:
        raise InputError(text, str(error)) from error
    return msgspec.structs.replace(portal, hosts=tuple(sorted({*portal.hosts, *map(_domain, portal.index)})))


def _read_toml(path: Path) -> dict[str, object]:
    try:
        return tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            path, f"not a TOML file: {error}", remedy="put patterns in 'single quotes'"
        ) from error


def _only_entry(path: Path) -> dict[str, object]:
    """A file holds the keys themselves, or one table of them copied from the known portals."""
    name, entry = path.stem, _read_toml(path)
    if len(entry) == 1:
        ((key, value),) = entry.items()
        if isinstance(value, dict):
            name, entry = key, value
    return {"name": re.sub(r"\W+", "_", name), **entry}


def _check(portal: Portal) -> None:
    from cssselect import SelectorError
    from parsel.csstranslator import css2xpath

    if not portal.index:
        raise ValueError("`index` is empty")
    for pattern in portal.index:
        if not _HOST.fullmatch(_host(pattern) or ""):
            raise ValueError(f"{pattern} is not an http(s) address with a fixed host and no user name")
        if unknown := _fields(pattern).difference(_DATE_FIELDS, _PAGE_FIELDS):
            fields = " ".join(f"{{{field}}}" for field in (*_DATE_FIELDS, *_PAGE_FIELDS))
            raise ValueError(f"the index has an unknown field {{{min(unknown)}}}; the fields are {fields}")
        if "offset" in _fields(pattern) and not portal.per_page:
            raise ValueError("an index with {offset} needs `per_page`, in a portal file")
    for host in portal.hosts:
        if not _HOST.fullmatch(host):
            raise ValueError(f"{host} is not a host name such as example.org")
    try:
        re.compile(portal.articles or "")
        css2xpath(portal.next_page or "a")
    except re.error as error:
        raise ValueError(f"the article rule {portal.articles} is no regular expression: {error}") from error
    except SelectorError as error:
        raise ValueError(f"`next_page` is no CSS selector: {error}") from error


def _fields(pattern: str) -> set[str]:
    return {field.lower() for field in _FIELD.findall(pattern)}


def _host(url: str) -> str | None:
    """The host of an http(s) address, with its port if unusual; None for any other address."""
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        return None
    if parts.scheme not in _USUAL_PORTS or not parts.hostname or re.search(r"[@\\]", parts.netloc):
        return None
    name = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
    return name if port in (None, _USUAL_PORTS[parts.scheme]) else f"{name}:{port}"


def _domain(pattern: str) -> str:
    """detik.com for news.detik.com, but me.blogspot.com for itself."""
    host = _host(pattern) or ""
    parts = _suffix_list()(host)
    return f"{parts.domain}.{parts.suffix}" if parts.domain and parts.suffix and ":" not in host else host


@cache
def _suffix_list() -> "TLDExtract":
    from tldextract import TLDExtract

    # With no list addresses it uses the suffix list that it ships, and downloads nothing.
    return TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
