"""Commands found by module name and imported only when they run, which keeps start-up short."""

from importlib import import_module
from typing import Any

import click


class PackageGroup(click.Group):
    """A group whose commands are the modules of `package`."""

    def __init__(self, package: str, **settings: Any) -> None:
        super().__init__(**settings)
        self.package = package

    def list_commands(self, ctx: click.Context) -> list[str]:
        from pkgutil import iter_modules

        return sorted(module.name for module in iter_modules(import_module(self.package).__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        from importlib.util import find_spec

        module = f"{self.package}.{cmd_name}"
        if not cmd_name.isalpha() or find_spec(module) is None:
            return None
        command: click.Command = import_module(module).command
        return command
