"""Text that stays text when it is written into markup."""

import re

_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\\": r"\textbackslash{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)
# Greek letters, primes, indices and mathematical signs, at which pdfLaTeX stops.
_SYMBOL = re.compile("[\u0370-\u03ff\u2032-\u22ff]")


def escape_latex(text: str) -> str:
    from pylatexenc.latexencode import unicode_to_latex

    return _SYMBOL.sub(
        lambda symbol: unicode_to_latex(symbol[0], unknown_char_warning=False), text.translate(_LATEX)
    )


def escape_markdown(text: str) -> str:
    return re.sub(r"[][\\`*_<|~$]|&(?=#?\w+;)", r"\\\g<0>", text)
