"""Rendering a page in the visitor's language. Templates escape every value."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import quote, urlencode

import jinja2
from fastapi import Request

import acrosense
from acrosense.web import highlights
from acrosense.web.guards import BODY_LIMIT

_HERE = Path(__file__).parent
_DEFAULT = "en"


@cache
def locales() -> dict[str, dict[str, str]]:
    """The interface's words in each language, under keys such as "nav.browse"."""
    return {path.stem: dict(_phrases(path)) for path in sorted(_HERE.glob("locales/*.toml"))}


def _phrases(path: Path) -> Iterator[tuple[str, str]]:
    for section, phrases in tomllib.loads(path.read_text(encoding="utf-8")).items():
        yield from ((f"{section}.{key}", phrase) for key, phrase in phrases.items())


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.globals.update(
        highlights=highlights, locales=locales(), version=acrosense.__version__, body_limit=BODY_LIMIT
    )
    templates.tests["web_address"] = lambda url: bool(re.match(r"(?i)https?://[^\s/]", url or ""))
    return templates


@dataclass(frozen=True)
class View:
    """`chosen` says that the address names the language, so that links must name it too."""

    lang: str = _DEFAULT
    chosen: bool = False

    @classmethod
    def of(cls, request: Request) -> "View":
        if (lang := request.query_params.get("lang", "")) in locales():
            return cls(lang, chosen=True)
        # Browsers list languages in order of preference.
        accepted = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", "").lower())
        return cls(next((lang for lang in accepted if lang in locales()), _DEFAULT))

    def render(self, template: str, **values: object) -> bytes:
        return _templates().get_template(template).render(view=self, t=self.text, **values).encode()

    def text(self, key: str, n: int | None = None, **values: object) -> str:
        """A phrase with its fields filled. For `n` = 1 it is the phrase KEY_one, if there is such."""
        phrases = locales()[self.lang]
        phrase = phrases.get(f"{key}_one", phrases[key]) if n == 1 else phrases[key]
        return phrase.format(n=self.number(n or 0), megabytes=BODY_LIMIT // 10**6, **values)

    def number(self, n: int) -> str:
        return f"{n:,}".replace(",", locales()[self.lang]["site.thousands"])

    def link(self, path: str, **query: object) -> str:
        given = {"lang": self.lang if self.chosen else None, **query}
        encoded = urlencode({name: value for name, value in sorted(given.items(), reverse=True) if value})
        return quote(path) + ("?" + encoded if encoded else "")

    def entry(self, short: str) -> str:
        return "/short/" + quote(short, safe="") + self.link("")
