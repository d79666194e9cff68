"""This package is the `groundedcache` command.

Each subcommand has a module or a package, with the logic that only it uses. It is imported on use, so that `serve`
never pays for the libraries that draw plots or write reports.
"""

from importlib import import_module

import click

COMMANDS = {
    "serve": "serve",
    "demo": "demo.command",
    "explain": "explain.command",
    "learn": "learn.command",
    "replay": "replay.command",
    "pack": "pack.command",
    "show": "show.command",
    "status": "status",
    "entries": "entries",
    "purge": "purge",
    "record": "saving:record",
    "warm": "warm.command",
    "export": "saving:export",
    "plan": "plan",
    "probe": "probe",
    "exam": "exam",
    "models": "models",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, _, name = COMMANDS[cmd_name].partition(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), name or "command")
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="groundedcache")
def main() -> None:
    """An evidence-checked answer cache for RAG on vLLM and Anthropic."""
