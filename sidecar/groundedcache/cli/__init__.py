"""The `groundedcache` command. Each subcommand is the `command` of the module of its name, imported on use."""

from importlib import import_module

import click

COMMANDS = ("serve", "demo", "explain", "replay", "plan", "probe", "models")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="groundedcache")
def main() -> None:
    """An evidence-checked answer cache for RAG on vLLM and Anthropic."""
