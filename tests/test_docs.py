"""The manual's examples run, and what it shows as their output is their output."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=name)
def test_examples_run(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

    def run(*command):
        return subprocess.run(
            command, cwd=tmp_path, env=environment, input="", capture_output=True, encoding="utf-8"
        )

    program = ""
    for language, block in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            program += block
            continue
        for command, shown in COMMAND.findall(block):
            done = run("bash", "-c", command)
            assert done.returncode == 0 or (shown and "Traceback" not in done.stderr), (command, done.stderr)
            outputs = done.stdout, done.stdout + done.stderr, done.stderr + done.stdout
            same = any(doctest.OutputChecker().check_output(shown, output, LOOSELY) for output in outputs)
            assert same or not shown, f"$ {command}\n{outputs[1]}"
    (tmp_path / "example.py").write_text(program, encoding="utf-8")
    done = run(sys.executable, "example.py")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_command_reference_is_current():
    generated = subprocess.check_output(
        [sys.executable, ROOT / "scripts/command_reference.py"], encoding="utf-8"
    )
    assert (ROOT / "docs/commands.md").read_text("utf-8") == generated, "run make reference"
