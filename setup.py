"""Compile the hot loops: each module whose first line is a Cython directive comment.

With ACROSENSE_CHECKED=1 every index is bounds-checked, and a bad one stops the process.
"""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = os.environ.get("ACROSENSE_CHECKED") == "1"
# Cython keeps C files whose source is unchanged, whatever the directives, so each build has its folder.
BUILD = "build/checked" if CHECKED else "build/fast"
# One copy of Cython's run-time support for all the modules, which halves the build.
RUNTIME = "acrosense._cython_runtime"
# Fused multiply-add would make compiled scores differ from uncompiled ones in their last bits.
FLAGS = ["-g0", "-ffp-contract=off"]
FLAGS += ["-O0", "-fsanitize=bounds", "-fsanitize-undefined-trap-on-error"] if CHECKED else ["-O3"]

sources = {
    ".".join(path.relative_to("src").with_suffix("").parts): [path.as_posix()]
    for path in sorted(Path("src").rglob("*.py"))
    if path.read_bytes().startswith(b"# cython:")
}
extensions = cythonize(
    [
        Extension(name, files, extra_compile_args=[] if os.name == "nt" else FLAGS)
        for name, files in {RUNTIME: [], **sources}.items()
    ],
    build_dir=BUILD,
    include_path=["src"],
    shared_utility_qualified_name=RUNTIME,
    compiler_directives={"boundscheck": CHECKED, "initializedcheck": CHECKED, "wraparound": False},
)
for extension in extensions:
    extension.optional = True  # Set here because cythonize drops it.

setup(ext_modules=extensions, options={"build": {"build_base": BUILD}, "build_ext": {"parallel": True}})
