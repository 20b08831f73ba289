"""LaTeX source as the prose that it prints. Other files, such as those of \\input, are not opened."""

import logging
import re
from collections.abc import Iterator, Sequence

from pylatexenc import latexwalker as nodes

from acrosense.readers.builder import LINE, PARAGRAPH, SPACE, SourceBuilder
from acrosense.readers.latex_acronyms import SIGNATURES, USE, Acronyms, forms_in_options
from acrosense.readers.latex_parser import (
    DROPPED,
    VERBATIM,
    Node,
    arguments,
    own_commands,
    parse,
    rendered,
    roles,
)
from acrosense.readers.source import Source
from acrosense.records import Document

_log = logging.getLogger(__name__)
_STRUCTURE = re.compile(rf"({VERBATIM}+)|{DROPPED}+|(\n[ \t]*\n\s*)")


def documents(source: Source) -> Iterator[Document]:
    text = SourceBuilder(source.text())
    try:
        tree, commands = parse(text.source), own_commands(text.source)
        acronyms = Acronyms()
        if any(f"\\{name}" in text.source for name in SIGNATURES):
            # As for LaTeX itself, one run finds the declarations and a second which of them get spelled out.
            for _ in range(2):
                acronyms = _Reader(SourceBuilder(text.source), commands, acronyms).read_all(tree)
        _Reader(text, commands, acronyms).read_all(tree)
    except RecursionError as error:
        raise source.error(
            "the braces or environments are nested too deeply", remedy="close those left open"
        ) from error
    except nodes.LatexWalkerError as error:
        raise source.error(f"broken LaTeX ({getattr(error, 'msg', error)})") from error
    if included := re.findall(r"(?m)^[ \t]*\\(?:input|include)\{([^{}]*)\}", text.source):
        _log.info(
            "%s: the files that it includes are read only if named too: %s", source.name, ", ".join(included)
        )
    yield text.marked_up(source.name, "latex")


class _Reader:
    def __init__(self, text: SourceBuilder, commands: dict[str, str], last_run: Acronyms) -> None:
        self.text = text
        self._acronyms = Acronyms()
        self._acronyms.forms = dict(last_run.forms)
        self._will_spell_out = last_run.spelled_out
        self._own_commands = commands
        self._in_table = False
        self._notes: list[Node] = []

    def read_all(self, tree: list[Node]) -> Acronyms:
        body = next((node for node in tree if getattr(node, "environmentname", "") == "document"), None)
        for node in tree[: tree.index(body)] if body else ():
            name = getattr(node, "macroname", "")
            if name in SIGNATURES or roles().get(name) in ("heading", "byline"):
                self._command(node)
        self._read(body.nodelist if body else tree)
        self._end_paragraph()
        return self._acronyms

    def _read(self, children: Sequence[Node] | None) -> None:
        for node in children or ():
            match node:
                case nodes.LatexCharsNode():
                    self._characters(node)
                case nodes.LatexGroupNode():
                    self._read(node.nodelist)
                case nodes.LatexMacroNode():
                    self._command(node)
                case nodes.LatexEnvironmentNode():
                    self._environment(node)
                case nodes.LatexMathNode():
                    self._mathematics(node)
                case nodes.LatexSpecialsNode() if node.specials_chars == "&" and self._in_table:
                    self.text.start_cell()
                case nodes.LatexSpecialsNode():
                    self.text.put(rendered(node), node.pos)

    def _characters(self, node: Node) -> None:
        start = node.pos
        for found in _STRUCTURE.finditer(node.chars):
            self.text.copy(start, node.pos + found.start())
            start = node.pos + found.end()
            if found[1]:
                with self.text.non_prose():
                    self.text.copy(node.pos + found.start(), start, LINE)
            elif found[2]:
                self._end_paragraph()
        self.text.copy(start, node.pos + len(node.chars))

    def _end_paragraph(self) -> None:
        self.text.gap(PARAGRAPH)
        while self._notes:
            self._read([self._notes.pop(0)])
            self.text.gap(PARAGRAPH)

    def _command(self, node: Node) -> None:
        name, given = node.macroname, arguments(node)
        role, last = roles().get(name), given[-1:]
        if name in SIGNATURES:
            self._declare(node, given)
        elif USE.fullmatch(name) and name not in self._own_commands:
            for piece in self._acronyms.use(name, rendered(*last)):
                self.text.put(piece, node.pos)
        elif role in ("heading", "byline"):
            self.text.gap(PARAGRAPH)
            self.text.start_row()  # To keep it on one line.
            with self.text.non_prose(role == "byline"):
                self._read(last)
            self.text.end_row()
            self.text.gap(PARAGRAPH)
        elif role == "code":
            with self.text.non_prose():
                self._read(last)
        elif role == "note":
            self._notes += last
        elif name in ("\\", "tabularnewline") and self._in_table:
            self.text.end_row()
            self._start_row()
        elif name in ("\\", "newline", "par", "item", "bibitem", "and"):
            self.text.gap(PARAGRAPH if name == "par" else LINE)
            if name == "item" and any(given):
                self._read(given)
                self.text.gap("\t")
        elif role is None or name in self._own_commands:
            self._plain_command(node, given)

    def _plain_command(self, node: Node, given: list[Node]) -> None:
        name = node.macroname
        if name in self._own_commands:
            self.text.put(self._own_commands[name] + SPACE * bool(node.macro_post_space), node.pos)
        elif name == "textsuperscript":
            self.text.put("", node.pos)
            self.text.write_raised(rendered(*given))
        elif len(name) > 1 and given and given[-1] is not None:
            self._read(given[-1:])
        elif name != "maketitle":
            self.text.put(rendered(node), node.pos)

    def _declare(self, node: Node, given: list[Node]) -> None:
        """An acronym that no use spells out is written as a line of an abbreviation list."""
        if len(given) != len(SIGNATURES[node.macroname]) or given[-1] is None:
            return
        if len(given) == 2:
            key = rendered(given[0])
            short, long = (
                rendered(*parse(form)).strip() for form in forms_in_options(given[1].latex_verbatim()[1:-1])
            )
        else:
            key, short, long = (rendered(argument) for argument in given[-3:])
            short = short.strip("[]") or key
        self._acronyms.forms[key] = short, long
        if long and key not in self._will_spell_out:
            source, end = self.text.source, node.pos + node.len
            self.text.put_row(*((it, max(source.find(it, node.pos, end), node.pos)) for it in (short, long)))

    def _environment(self, node: Node) -> None:
        name = node.environmentname
        role, was_in_table = roles().get(name), self._in_table
        self.text.gap(PARAGRAPH)
        if name == "abstract":
            self.text.put("Abstract", node.pos)
            self.text.gap(PARAGRAPH)
        if role == "table":
            self._in_table = True
            self._start_row()
            self._read(node.nodelist)
            self.text.end_row()
        elif role != "no prose inside":
            self._in_table = False
            with self.text.non_prose(role == "not prose"):
                self._read(node.nodelist)
        self._in_table = was_in_table
        self.text.gap(PARAGRAPH)

    def _start_row(self) -> None:
        self.text.start_row()
        self.text.start_cell()

    def _mathematics(self, node: Node) -> None:
        """Indices are run on, so that CO$_2$ and TNF-$\\alpha$ read as they do in print."""
        formula = re.sub(r"[_^]", "", rendered(*node.nodelist or ()))
        with self.text.non_prose(re.search("[A-Za-z]", formula) is not None):
            self.text.put(formula if node.displaytype == "inline" else f" {formula} ", node.pos)
