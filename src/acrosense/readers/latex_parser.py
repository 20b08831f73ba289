"""LaTeX source as pylatexenc's nodes, and the arguments of the commands that matter here."""

import re
from functools import cache
from typing import Any

from pylatexenc import latexwalker
from pylatexenc.latex2text import LatexNodes2Text
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from acrosense.readers.latex_acronyms import SIGNATURES, USE
from acrosense.readers.word_lists import word_lists

Node = Any


def _group(depth: int) -> str:
    """The pattern of a group in braces, with others inside it to this depth."""
    return r"\{(?:[^{}\\%]++|\\(?s:.)|%.*+" + (f"|{_group(depth - 1)}" if depth else "") + r")*+\}"


# What TeX does not parse where it stands: comments, verbatim text, links, and the definitions of commands,
# which may open an environment that they never close.
_UNPARSED = re.compile(
    r"\\begin\{(?P<name>[vV]erbatim\*?|lstlisting|minted|alltt|comment)\}"
    r"(?P<block>(?s:.*?))(?:\\end\{(?P=name)\}|\Z)"
    r"|\\(?:verb\*?|lstinline)(?P<mark>[^\w\s{\[])(?P<inline>.{0,1000}?)(?P=mark)"
    r"|(?<=\\url\{)(?P<url>[^{}]+)|(?<=\\href\{)(?P<target>[^{}]+)"
    r"|\\(?:(?:(?:re)?new|provide|DeclareRobust)command\*?|[gex]?def)\s*\{?\\(?P<command>[A-Za-z@]++)\}?"
    rf"(?P<parameters>[^{{}}\n]{{0,80}})\s*(?P<meaning>{_group(8)})"
    rf"|\\(?:(?:re)?newenvironment|newcolumntype)\*?\{{[^{{}}]*\}}[^{{}}\n]{{0,80}}(?:\s*{_group(8)}){{1,2}}"
    r"|\\iffalse\b(?s:.*?)(?:\\fi\b|\\else\b|\Z)|(?P<kept>\\[\\%]|%.*)"
)
_ARGUMENTS = {
    "heading": "*[{",
    "byline": "*[{",
    "code": "[{",
    "note": "[{",
    "reference": "*[[{",
    "no text": "*[{",
    "first argument is no text": "[{",
    "two arguments are no text": "*[{{",
}
_OTHER_ARGUMENTS = {"textsuperscript": "{", "printglossary": "[", "printacronyms": "["}
_ENVIRONMENT_ARGUMENTS = {
    **dict.fromkeys(
        ("tabular", "longtable", "supertabular", "minipage", "subfigure", "thebibliography"), "[{"
    ),
    **dict.fromkeys(("tabular*", "tabularx", "tabulary", "xltabular", "wrapfigure", "wraptable"), "[{{"),
    **dict.fromkeys(("multicols", "spacing", "otherlanguage"), "{"),
    **dict.fromkeys(("acronym", "algorithm", "algorithmic", "sidewaystable"), "["),
}
VERBATIM, DROPPED = "\0", "\1"


@cache
def roles() -> dict[str, str]:
    """What each command and environment is for."""
    return {name: role for role, names in word_lists("latex_commands").items() for name in names}


def own_commands(source: str) -> dict[str, str]:
    """The text of each command without parameters that `source` defines, such as the name of a method."""
    return {
        found["command"]: rendered(*parse(found["meaning"])) if len(found["meaning"]) < 200 else ""
        for found in _UNPARSED.finditer(source)
        if found["command"] and not found["parameters"].strip()
    }


def parse(source: str) -> list[Node]:
    """The nodes of `source`, in which verbatim text has become VERBATIM and its delimiters DROPPED."""
    context = latexwalker.get_default_latex_context_db()
    macros = {name: _ARGUMENTS[role] for name, role in roles().items() if role in _ARGUMENTS}
    macros |= SIGNATURES | _OTHER_ARGUMENTS
    macros |= {name: "*[{" for name in set(re.findall(r"\\([A-Za-z]+)", source)) if USE.fullmatch(name)}
    context.add_context_category(
        "prose",
        macros=[MacroSpec(name, arguments) for name, arguments in macros.items()],
        environments=[EnvironmentSpec(name, arguments) for name, arguments in _ENVIRONMENT_ARGUMENTS.items()],
        prepend=True,
    )
    masked = _UNPARSED.sub(_mask, source)
    # The body is parsed apart, so that nothing left open in the preamble can swallow it.
    begin = re.search(r"(?m)^[^%\n]*?(\\begin\{document\})", masked)
    start = begin.start(1) if begin else 0
    preamble = latexwalker.LatexWalker(masked[:start], context, tolerant_parsing=True).get_latex_nodes()[0]
    body = latexwalker.LatexWalker(masked, context, tolerant_parsing=True).get_latex_nodes(start)[0]
    return [*preamble, *body]


def arguments(node: Node) -> list[Node]:
    """A command's arguments, with None for each optional one that it was not given."""
    return list(getattr(node.nodeargd, "argnlist", None) or [])


def rendered(*nodes: Node) -> str:
    """The nodes as plain text, with accents and symbols as their characters."""
    try:
        text: str = _renderer().nodelist_to_text([node for node in nodes if node is not None])
    except (AttributeError, IndexError, KeyError, TypeError, ValueError):  # A command without its arguments.
        return ""
    return text


@cache
def _renderer() -> LatexNodes2Text:
    return LatexNodes2Text(math_mode="text")


def _mask(found: re.Match[str]) -> str:
    """As many characters as the match has, so that offsets hold."""
    if found["kept"]:
        return found[0]
    part = next((name for name in ("block", "inline", "url", "target") if found[name]), None)
    if part is None or found["name"] == "comment":
        return DROPPED * len(found[0])
    return (
        DROPPED * (found.start(part) - found.start())
        + VERBATIM * len(found[part])
        + DROPPED * (found.end() - found.end(part))
    )
