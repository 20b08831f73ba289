import click

from acrosense.cli.inventory_option import inventory_option


@click.command()
@inventory_option
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one."
)
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 opens the site to the network.")
@click.option("--name", "names", multiple=True, help="A host name to answer to, behind a proxy; repeatable.")
def command(inventory: str | None, port: int, host: str, names: tuple[str, ...]) -> None:
    """Serve an inventory as a web site and a JSON API.

    \b
    acrosense serve
    acrosense serve --inventory pubmed.db --port 8080
    """
    from acrosense.web import serve

    serve(inventory, host, port, names)
