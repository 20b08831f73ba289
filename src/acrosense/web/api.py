"""The JSON API, and Acromine's."""

import asyncio
from collections import defaultdict
from functools import lru_cache, partial
from typing import Annotated, TypeVar
from urllib.parse import parse_qsl

import msgspec
from fastapi import FastAPI, HTTPException, Request, Response

from acrosense.definitions import find as find_definitions
from acrosense.expansion import MIN_SCORE
from acrosense.expansion import expand as expand_mentions
from acrosense.inventory import Inventory
from acrosense.records import Definition, Mention, Sense
from acrosense.web.catalogue import Catalogue
from acrosense.web.guards import read_body
from acrosense.web.openapi import documented
from acrosense.web.workers import Workers

TERM_LIMIT = 300
REMEMBERED = 32_768  # Replies, for each route of a short form.

_SUGGESTIONS = 8

Term = Annotated[str, msgspec.Meta(max_length=TERM_LIMIT)]
Asked = TypeVar("Asked")


class LookupQuery(msgspec.Struct):
    short: Term = ""
    long: Term = ""
    limit: Annotated[int, msgspec.Meta(ge=1, le=1000)] = 100


class AcromineQuery(msgspec.Struct):
    sf: Term = ""
    lf: Term = ""


class SuggestQuery(msgspec.Struct):
    q: Term = ""


class FindRequest(msgspec.Struct, forbid_unknown_fields=True):
    """A text, and its language if that is not to be told from the text."""

    text: str
    lang: Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z]{2,3}([-_][\w-]{1,20})?\Z")] | None = None


class ExpandRequest(FindRequest, forbid_unknown_fields=True):
    """A mention whose best meaning scores under `min_score` gets none."""

    min_score: Annotated[float, msgspec.Meta(ge=0, le=1)] = MIN_SCORE


class Suggestion(msgspec.Struct):
    short: str
    long: str


class AcromineVariant(msgspec.Struct):
    lf: str
    freq: int
    since: int


class AcromineSense(AcromineVariant):
    vars: list[AcromineVariant]


class AcromineEntry(msgspec.Struct):
    sf: str
    lfs: list[AcromineSense]


def add_routes(app: FastAPI, catalogue: Catalogue, workers: Workers) -> None:
    """A short form takes microseconds, so it stays on the event loop; a long form gets a thread."""

    @lru_cache(REMEMBERED)
    def senses_of(short: str) -> bytes:
        return msgspec.json.encode(catalogue.senses(short))

    @lru_cache(REMEMBERED)
    def acromine_of(short: str) -> bytes:
        return _in_acromine_shape(catalogue.senses(short))

    @app.get("/health", **documented("health", dict[str, str]))
    async def health() -> Response:
        return _json(b'{"status":"ok"}')

    @app.get("/api/lookup", **documented("lookup", list[Sense], query=LookupQuery))
    async def lookup(request: Request) -> Response:
        asked = _query(request, LookupQuery)
        if bool(asked.short) == bool(asked.long):
            raise HTTPException(422, "give either short or long")
        if asked.short:
            return _json(senses_of(asked.short.strip()))
        return _json(
            msgspec.json.encode(await asyncio.to_thread(catalogue.with_words, asked.long, asked.limit))
        )

    @app.get(
        "/software/acromine/dictionary.py",
        **documented("acromine", list[AcromineEntry], "text/plain", query=AcromineQuery),
    )
    async def acromine(request: Request) -> Response:
        asked = _query(request, AcromineQuery)
        if asked.sf:
            found = acromine_of(asked.sf.strip())
        else:
            found = _in_acromine_shape(await asyncio.to_thread(catalogue.with_long, asked.lf))
        # Some of Acromine's clients accept no other media type.
        return Response(found, media_type="text/plain")

    @app.get("/api/suggest", **documented("suggest", list[Suggestion], query=SuggestQuery))
    def suggest(request: Request) -> Response:
        q = _query(request, SuggestQuery).q.strip()
        shorts = catalogue.starting_with(q, _SUGGESTIONS) if q else []
        senses = [sense for short in shorts for sense in catalogue.entry(short)[:1]]
        if len(senses) < _SUGGESTIONS:
            senses += [sense for sense in catalogue.with_words(q, _SUGGESTIONS) if sense not in senses]
        return _json(msgspec.json.encode([Suggestion(s.short, s.long) for s in senses[:_SUGGESTIONS]]))

    @app.post("/api/find", **documented("find", list[Definition], body=FindRequest))
    async def find(request: Request) -> Response:
        asked = _parse(await read_body(request), FindRequest)
        return _json(await workers.run(partial(_find, asked), len(asked.text)))

    @app.post("/api/expand", **documented("expand", list[Mention], body=ExpandRequest))
    async def expand(request: Request) -> Response:
        asked = _parse(await read_body(request), ExpandRequest)
        return _json(await workers.run(partial(_expand, asked), len(asked.text)))


def _find(asked: FindRequest, _inventory: Inventory | None) -> bytes:
    return msgspec.json.encode(find_definitions(asked.text, asked.lang))


def _expand(asked: ExpandRequest, inventory: Inventory | None) -> bytes:
    mentions = expand_mentions(asked.text, inventory, lang=asked.lang, min_score=asked.min_score)
    return msgspec.json.encode(mentions)


def _query(request: Request, kind: type[Asked]) -> Asked:
    """FastAPI's own checking of parameters would take as long as the lookup."""
    given = dict(parse_qsl(request.scope["query_string"].decode(errors="replace")))
    try:
        return msgspec.convert(given, kind, strict=False)
    except msgspec.ValidationError as error:
        raise HTTPException(422, str(error)) from error


def _parse(body: bytes, kind: type[Asked]) -> Asked:
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise HTTPException(422, f'{error}; send UTF-8 JSON such as {{"text": "..."}}') from error


def _in_acromine_shape(senses: list[Sense]) -> bytes:
    by_short = defaultdict(list)
    for sense in senses:
        forms = [AcromineVariant(v.long, v.count, v.since or 0) for v in sense.variants or (sense,)]
        by_short[sense.short].append(AcromineSense(sense.long, sense.count, sense.since or 0, forms))
    return msgspec.json.encode([AcromineEntry(short, lfs) for short, lfs in by_short.items()])


def _json(data: bytes) -> Response:
    return Response(data, media_type="application/json")
