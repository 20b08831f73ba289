"""Which inventory a command reads."""

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from acrosense.inventory import Inventory

inventory_option = click.option(
    "--inventory",
    "-i",
    metavar="FILE",
    help="An inventory made by 'acrosense mine'.  [default: the starter inventories]",
)
min_count_option = click.option(
    "--min-count",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Leave out senses that were defined fewer than N times.",
)


def inventories(path: str | None, lang: str | None) -> list["Inventory"]:
    """The inventory at `path`, or else the starter inventory of `lang`, or else all of them."""
    from acrosense.inventory import Inventory

    if path is not None:
        return [Inventory(path)]

    from acrosense.expansion import starter_inventories
    from acrosense.languages import pack

    starters = starter_inventories()
    if lang and pack(lang).code not in starters:
        raise click.UsageError(f"There are starter inventories for {' and '.join(starters)}, not for {lang}.")
    return [starters[pack(lang).code]] if lang else list(starters.values())
