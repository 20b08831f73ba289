import json
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import acrosense

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cli():
    """Run the real program: cli("find", path, stdin="..."). The result's `rows` is its JSON Lines output."""

    class Result(subprocess.CompletedProcess):
        @property
        def rows(self):
            assert self.returncode in (0, 1), self.stderr
            return [json.loads(line) for line in self.stdout.split("\n") if line]

    def run(*arguments, stdin="", **options):
        command = [sys.executable, "-m", "acrosense", *map(str, arguments)]
        data = stdin.encode() if isinstance(stdin, str) else stdin
        done = subprocess.run(command, input=data, capture_output=True, **options)
        assert b"Traceback" not in done.stderr, done.stderr.decode()
        return Result(command, done.returncode, done.stdout.decode(), done.stderr.decode())

    return run


@pytest.fixture(scope="session")
def uncompiled(tmp_path_factory):
    """Call a function in a copy of the package with no compiled code, once for each tuple of arguments.

    uncompiled("acrosense:find", [("one text",), ("another",)]) returns the list of results.
    """
    root = tmp_path_factory.mktemp("uncompiled")
    ignore = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    shutil.copytree(Path(acrosense.__file__).parent, root / "acrosense", ignore=ignore)
    program = (
        "import pickle, pkgutil, sys, acrosense\n"
        "assert acrosense.__file__.startswith(sys.argv[2])\n"
        "function = pkgutil.resolve_name(sys.argv[1])\n"
        "pickle.dump([function(*call) for call in pickle.load(sys.stdin.buffer)], sys.stdout.buffer)"
    )

    def run(function, calls):
        done = subprocess.run(
            [sys.executable, "-c", program, function, str(root)],
            input=pickle.dumps(list(calls)),
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": str(root)},
            check=True,
        )
        return pickle.loads(done.stdout)

    return run


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    return _fail_if_skipped(report)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    return _fail_if_skipped(report)


def _fail_if_skipped(report):
    """CI installs everything, so a skip there means that something went untested."""
    if report.skipped and os.environ.get("ACROSENSE_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"skipped, which is not allowed here: {report.longrepr}"
    return report


def pytest_make_parametrize_id(val, argname):
    """Compressed bytes hold the time of day, and every worker must give a test the same name."""
    return argname if isinstance(val, bytes) else None
