"""Print docs/commands.md from the commands' own help. `make reference` runs this."""

from collections.abc import Iterator

import click

from acrosense.cli.main import program


def sections(command: click.Command, name: str, parent: click.Context | None = None) -> Iterator[str]:
    context = click.Context(command, parent, name, terminal_width=100, **command.context_settings)
    if parent is None or not isinstance(command, click.Group):
        yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```"
    if isinstance(command, click.Group):
        for child in command.list_commands(context):
            yield from sections(command.get_command(context, child), child, context)


if __name__ == "__main__":
    print(
        "# Commands\n\nGenerated from `--help` by `make reference`.",
        *sections(program, "acrosense"),
        sep="\n\n",
    )
