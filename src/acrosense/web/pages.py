"""The pages that people read."""

import zlib
from functools import lru_cache, partial
from typing import Annotated

from fastapi import APIRouter, FastAPI, HTTPException, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from acrosense.web import pasted
from acrosense.web.api import REMEMBERED, TERM_LIMIT
from acrosense.web.catalogue import INITIALS, Catalogue, initial_of
from acrosense.web.guards import read_body
from acrosense.web.views import View
from acrosense.web.workers import Workers
from acrosense.wrapping import one_line

_BROWSE_PAGE = 60
_SEARCH_PAGE = 30
_SEARCH_PAGES = 30
_FEATURED = 12

Term = Annotated[str, Query(max_length=TERM_LIMIT)]
Page = Annotated[int, Query(ge=1)]


def add_routes(app: FastAPI, catalogue: Catalogue, workers: Workers) -> None:
    router = APIRouter(include_in_schema=False)

    @lru_cache(REMEMBERED)
    def entry_page(view: View, short: str) -> tuple[bytes, int]:
        """Rendering takes as long as ten replies, so pages are kept, and compressed so that many fit."""
        page, status = _entry(view, catalogue, short)
        return zlib.compress(page), status

    @lru_cache
    def home_page(view: View) -> bytes:
        featured = [catalogue.entry(short) for short in catalogue.starting_with("", _FEATURED)]
        return view.render("home.html", catalogue=catalogue, initials=INITIALS, featured=featured)

    @router.get("/short/{short:path}")
    async def entry(request: Request) -> Response:
        view, short = View.of(request), request.path_params["short"][:TERM_LIMIT].strip()
        if not short:
            return RedirectResponse(view.link("/browse"), 303)
        page, status = entry_page(view, short)
        return _html(zlib.decompress(page), status)

    @router.api_route("/", methods=["GET", "HEAD"])
    def home(request: Request) -> Response:
        return _html(home_page(View.of(request)))

    @router.get("/search")
    def search(request: Request, q: Term = "", page: Page = 1, everything: bool = False) -> Response:
        view, q = View.of(request), one_line(q)
        if not q:
            return RedirectResponse(view.link("/"), 303)
        # A word in lower case, such as "heart", may be meant as part of a long form.
        if not (everything or q.islower()) and any(sense.short == q for sense in catalogue.senses(q)):
            return RedirectResponse(view.entry(q), 303)
        return _html(_results(view, catalogue, q, page))

    @router.get("/browse")
    def browse_from_start(request: Request) -> Response:
        return browse(request, next((initial for initial in INITIALS if initial in catalogue.initials), "a"))

    @router.get("/browse/{initial}")
    def browse(request: Request, initial: str, page: Page = 1) -> Response:
        return _html(_letter(View.of(request), catalogue, initial.lower(), page))

    @router.api_route("/expand", methods=["GET", "POST"])
    async def expand(request: Request) -> Response:
        form = await read_body(request) if request.method == "POST" else request.scope["query_string"]
        return _html(await workers.run(partial(pasted.page, View.of(request), form), len(form)))

    @router.post("/glossary.csv")
    async def glossary(request: Request) -> Response:
        form = await read_body(request)
        rows = await workers.run(partial(pasted.glossary, form), len(form))
        return Response(rows, 200, {"Content-Disposition": 'attachment; filename="glossary.csv"'}, "text/csv")

    @router.get("/docs")
    def reference(request: Request) -> Response:
        short = next(iter(catalogue.starting_with("", 1)), "ER")
        view, base = View.of(request), str(request.base_url).rstrip("/")
        return _html(view.render("docs.html", api=app.openapi(), base=base, short=short))

    app.include_router(router)


def _entry(view: View, catalogue: Catalogue, short: str) -> tuple[bytes, int]:
    senses = catalogue.entry(short)
    if not senses:
        return _results(view, catalogue, short, 1), 404
    short = senses[0].short
    page = view.render(
        "entry.html",
        short=short,
        senses=senses,
        words=catalogue.typical_words(short),
        similar=[other for other in catalogue.starting_with(short, _FEATURED) if other != short],
        initial=initial_of(short),
    )
    return page, 200


def _results(view: View, catalogue: Catalogue, q: str, page: int) -> bytes:
    if page > _SEARCH_PAGES:
        raise HTTPException(404)
    shorts = catalogue.starting_with(q, _FEATURED) if page == 1 else []
    if page == 1 and not shorts:
        shorts = list(dict.fromkeys(sense.short for sense in catalogue.senses(q)))
    senses = catalogue.with_words(q, page * _SEARCH_PAGE + 1)[(page - 1) * _SEARCH_PAGE :]
    # With no result, the short forms that share the longest start with the query.
    starts = () if shorts or senses else (catalogue.starting_with(q[:n], 6) for n in range(6, 0, -1))
    return view.render(
        "search.html",
        q=q,
        entries=[catalogue.entry(short) for short in shorts],
        senses=senses[:_SEARCH_PAGE],
        near=next(filter(None, starts), []),
        page=page,
        more=len(senses) > _SEARCH_PAGE and page < _SEARCH_PAGES,
    )


def _letter(view: View, catalogue: Catalogue, initial: str, page: int) -> bytes:
    if initial not in INITIALS:
        raise HTTPException(404)
    shorts = catalogue.under(initial)
    starts = shorts[::_BROWSE_PAGE]
    if page > max(1, len(starts)):
        raise HTTPException(404)
    return view.render(
        "browse.html",
        catalogue=catalogue,
        initials=INITIALS,
        initial=initial,
        total=len(shorts),
        entries=[catalogue.entry(short) for short in shorts[(page - 1) * _BROWSE_PAGE : page * _BROWSE_PAGE]],
        page=page,
        starts=starts,
    )


def _html(page: bytes, status: int = 200) -> Response:
    return HTMLResponse(page, status, {"Vary": "Accept-Language"})
