"""`groundedcache models` fetches the local models ahead of their use."""

import click

from groundedcache.cli.terminal import reported
from groundedcache.models.folder import MODELS, ModelError, ensure


@click.group(name="models")
def command() -> None:
    """Manage the local models.

    They live in the folder that GROUNDEDCACHE_MODELS names, by default ~/.cache/groundedcache/models.
    """


@command.command()
@click.argument("names", nargs=-1, type=click.Choice(list(MODELS), case_sensitive=False))
@reported(ModelError)
def download(names: tuple[str, ...]) -> None:
    """Fetch and convert the models named, or all of them, so that serving needs no network."""
    for name in names or MODELS:
        click.echo(f"{name}: {ensure(MODELS[name])}")
