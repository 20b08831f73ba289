"""The acronyms of the glossaries, acronym and acro packages, printed as LaTeX would print them."""

import re

# The arguments of the commands that declare one.
SIGNATURES = {
    "newacronym": "[{{{",
    "newabbreviation": "[{{{",
    "acro": "{[{",
    "acrodef": "{[{",
    "newacro": "{[{",
    "DeclareAcronym": "{{",
    "newglossaryentry": "{{",
}
USE = re.compile(
    r"(?i)(?:(?P<short>acrshort|glsxtrshort|glsentryshort|glstext|glsentrytext|glsname|acs)"
    r"|(?P<long>acrlong|glsxtrlong|glsentrylong|acl)|(?P<full>acrfull|glsxtrfull|glsfirst|acf|acfi)|gls|ac)"
    r"(?P<plural>pl?)?"
)


class Acronyms:
    """`forms` maps each key to its short and long form. A plain glossary entry has no long form."""

    def __init__(self) -> None:
        self.forms: dict[str, tuple[str, str]] = {}
        self.spelled_out: set[str] = set()

    def use(self, command: str, key: str) -> list[str]:
        """The pieces that a command such as \\gls prints: the first time in full, and then short."""
        form = USE.fullmatch(command)
        if form is None or key not in self.forms:
            return []
        short, long = (text + "s" * bool(text and form["plural"]) for text in self.forms[key])
        if command[0].isupper():
            long = long[:1].upper() + long[1:]
        if form["long"]:
            return [long or short]
        if not long or form["short"] or (key in self.spelled_out and not form["full"]):
            return [short]
        self.spelled_out.add(key)
        return [f"{long} (", short, ")"]


def forms_in_options(options: str) -> tuple[str, str]:
    """The short and long form in the source of `short = CPU, long = {central processing unit}`."""
    values = dict(re.findall(r"([\w-]++)\s*=\s*((?:[^,{}]|\{(?:[^{}]|\{[^{}]*\})*+\})*+)", options))
    return values.get("short") or values.get("name", ""), values.get("long", "")
