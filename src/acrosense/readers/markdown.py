"""Markdown, without its markup. Code, mathematics and front matter stay in the text, as non-prose."""

import re
from collections.abc import Iterator
from functools import cache
from html import unescape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from acrosense.readers import limits
from acrosense.readers.builder import LINE, PARAGRAPH, SPACE, SourceBuilder
from acrosense.readers.source import Source
from acrosense.records import Document

_FRONT_MATTER = re.compile(r"(?s)---[ \t]*\n(?=\S).*?\n(?:---|\.\.\.)[ \t]*(?=\n|\Z)|\+\+\+\n.*?\n\+\+\+")
# Mathematics by Pandoc's rule, which leaves prices alone; then citation keys, note marks and attributes.
_NOTATION = re.compile(
    r"\$\$[^$]+\$\$|\$[^\s$](?:[^$]*[^\s$])?\$(?!\d)|\\\((?:[^\\]|\\[^()]){1,500}\\\)|\\\[\s(?:[^\\]|\\[^][])+\\\]"
    r"|\[-?@[^][]+\]|\[\^[^][\s]+\]:?|\[![A-Za-z]+\]|\{[#.:][^{}]*\}|\{\{[^{}]*\}\}|\{%[^{}]*%\}"
)
_CAPTION_WORDS = 4  # An image with a shorter description is a badge or a logo.
_ABBREVIATION = re.compile(r"\*\[([^][\n]+)\]: *(\S.*)")
_LINK_END = re.compile(r"\]\((?:[^()]|\([^()]*\))*\)|\]\[[^][]*\]|\]")
_HTML = re.compile(
    r"(?is)<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)|<(/?)([a-z][\w-]*+)[^<>]*+>|(&#?\w{1,30};)"
)


def documents(source: Source) -> Iterator[Document]:
    text = SourceBuilder(source.text())
    body = text.source
    if front := _FRONT_MATTER.match(body):
        with text.non_prose():
            text.copy(*front.span(), LINE)
        body = "\n" * front[0].count("\n") + body[front.end() :]
    reader = _Reader(text)
    for token in _parser().parse(body):
        if token.level >= limits.MARKDOWN_DEPTH - 1:
            raise source.error(f"lists or quotations are nested more than {limits.MARKDOWN_DEPTH // 2} deep")
        reader.block(token)
    yield text.marked_up(source.name, "markdown")


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": limits.MARKDOWN_DEPTH}).enable(
        ["table", "strikethrough"]
    )
    parser.inline.ruler.before("escape", "notation", _notation)
    # Unjoined, each piece of text is a piece of the source.
    parser.disable("text_join")
    parser.parse("")  # The rules are put in order on first use, which threads must not race to do.
    return parser


def _notation(state: StateInline, silent: bool) -> bool:
    if found := _ABBREVIATION.match(state.src, state.pos, state.posMax):
        kind = "abbreviation"
    elif found := _NOTATION.match(state.src, state.pos, state.posMax):
        kind = "code_inline"
    else:
        return False
    if not silent:
        state.push(kind, "", 0).content = found[0]
    state.pos = found.end()
    return True


class _Reader:
    """Tokens know only their block's lines, so each piece is looked for in those, from left to right."""

    def __init__(self, text: SourceBuilder) -> None:
        self.text = text
        self._in_html_code = False

    def block(self, token: Token) -> None:
        text = self.text
        if token.map:
            start, self.text.end = (text.line_starts[min(n, len(text.line_starts) - 1)] for n in token.map)
            self.text.cursor = max(self.text.cursor, start)
        match token.type:
            case "inline":
                self._inline(token.children or [])
            case "fence" | "code_block":
                text.gap(PARAGRAPH)
                if token.type == "fence":
                    self.text.cursor = text.line_starts[token.map[0] + 1] if token.map else self.text.cursor
                self._code(token.content, LINE)
            case "html_block":
                text.gap(PARAGRAPH)
                self._html(self.text.cursor, min(self.text.end, len(text.source)))
            case "tr_open":
                text.start_row()
            case "th_open" | "td_open":
                text.start_cell()
            case "tr_close":
                text.end_row()
            case "paragraph_open" | "heading_open" | "table_open" | "bullet_list_open" | "ordered_list_open":
                text.gap(LINE if token.hidden else PARAGRAPH)
                self._in_html_code = False

    def _inline(self, tokens: list[Token]) -> None:
        autolink = False
        for token in tokens:
            match token.type:
                case "text":
                    with self.text.non_prose(autolink or self._in_html_code):
                        self.text.put(token.content, self.text.find(token.content))
                case "text_special":
                    self.text.put(token.content, self.text.find(token.markup))
                case "code_inline":
                    self._code(token.content, SPACE)
                case "abbreviation":
                    forms = token.content[2:].split("]:", 1)
                    self.text.put_row(*((form, self.text.find(form)) for form in forms))
                case "html_inline":
                    self._html(self.text.find(token.content), self.text.cursor)
                case "softbreak" | "hardbreak":
                    self.text.gap(SPACE if token.type == "softbreak" else LINE)
                case "link_open":
                    autolink = token.markup == "autolink"
                case "link_close" if autolink:
                    autolink = False
                case "link_close" | "image":
                    with self.text.non_prose(len(token.content.split()) < _CAPTION_WORDS):
                        self._inline(token.children or [])
                    if end := _LINK_END.search(self.text.source, self.text.cursor, self.text.end):
                        self.text.cursor = end.end()

    def _code(self, content: str, line_break: str) -> None:
        with self.text.non_prose():
            # A span's line breaks have become spaces, so it is looked for word by word.
            for number, line in enumerate(content.split() if line_break == SPACE else content.split("\n")):
                if number:
                    self.text.gap(line_break)
                self.text.put(line, self.text.find(line))

    def _html(self, start: int, end: int) -> None:
        for markup in _HTML.finditer(self.text.source, start, end):
            with self.text.non_prose(self._in_html_code):
                self.text.copy(start, markup.start())
            start = markup.end()
            closing, tag, entity = markup[2], (markup[3] or "").lower(), markup[4]
            if entity:
                self.text.put(unescape(entity), markup.start())
            elif tag in ("code", "pre", "kbd", "samp", "tt"):
                self._in_html_code = not closing
            elif tag in ("br", "p", "div", "li", "tr", "td", "th", "summary"):
                self.text.gap("\t" if tag in ("td", "th") else LINE)
        with self.text.non_prose(self._in_html_code):
            self.text.copy(start, end)
