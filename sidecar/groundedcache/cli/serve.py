"""`groundedcache serve` runs the sidecar."""

import os
import signal
from pathlib import Path

import click

PATH = click.Path(path_type=Path)
FOLDER = click.Path(path_type=Path, file_okay=False)
PORT = click.IntRange(1, 65535)
LEVEL = click.Choice(["debug", "info", "warning", "error"], case_sensitive=False)


@click.command()
@click.option("-f", "--file", "files", type=PATH, multiple=True, help="A manifest file, or a folder of them.")
@click.argument("more_files", metavar="[FILE]...", type=PATH, nargs=-1)
@click.option("--bundle-dir", type=FOLDER, help="In a pod: the operator's bundle, in place of -f.")
@click.option("--secret-dir", type=FOLDER, help="The policy's Secret, as one file for each key.")
@click.option("--data-dir", type=FOLDER, default=".groundedcache", help="Where the embedded store lives.")
@click.option("--host", default="127.0.0.1", help="The address to listen on. :: is every IPv6 and IPv4 address.")
@click.option("--http-port", type=PORT, default=8080, help="The HTTP API, probes and metrics.")
@click.option("--grpc-port", type=PORT, default=50051, help="The gRPC API.")
@click.option("--admin-port", type=PORT, help="Probes and metrics alone, never over TLS.")
@click.option("--status-port", type=PORT, help="GetStatus and gRPC health alone, never over TLS.")
@click.option("--upstream-url", default="", help="The model server, while the policy names none or there is no policy.")
@click.option("--template-hash", default="", help="Names the model's weights. Entries made under another do not hit.")
@click.option("--log-level", type=LEVEL, default="info", help="The least severe lines to log.")
def command(
    files: tuple[Path, ...],
    more_files: tuple[Path, ...],
    bundle_dir: Path | None,
    secret_dir: Path | None,
    data_dir: Path,
    host: str,
    http_port: int,
    grpc_port: int,
    admin_port: int | None,
    status_port: int | None,
    upstream_url: str,
    template_hash: str,
    log_level: str,
) -> None:
    """Run the sidecar, from the same manifests that kubectl takes, and follow edits to them."""
    files += more_files
    if bool(files) == bool(bundle_dir):
        raise click.UsageError("give either -f FILE... or --bundle-dir")
    # A container's first process ignores a signal that it has no handler for, and starting can take minutes. Until
    # the ports are open there is nothing to finish. The handler comes before the imports, which take seconds.
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    import uvloop

    from groundedcache.answers.pod_policy import Pod
    from groundedcache.server.admin import reach_in_pod
    from groundedcache.server.lifetime import run
    from groundedcache.server.listeners import Ports
    from groundedcache.state.loading import Loader, Mounted, stamps
    from groundedcache.state.manifest_files import ManifestFiles
    from groundedcache.store.base import StoreError
    from groundedcache.telemetry import logs

    logs.configure(log_level)
    source: Loader = Mounted(bundle_dir, secret_dir) if bundle_dir else ManifestFiles(files, secret_dir, data_dir)
    control = reach_in_pod(Path("/etc/hosts")) if bundle_dir else None
    pod, ports = Pod(upstream_url, template_hash), Ports(host, http_port, grpc_port, admin_port, status_port, control)
    try:
        data_dir.mkdir(parents=True, exist_ok=True)
        seen = stamps(source.paths)
        settings = source.load()
        if files and not settings.bundle:
            raise click.ClickException(settings.faults[0].message)
        if files and settings.bundle and not (settings.bundle.spec.upstream.url or upstream_url):
            raise click.ClickException("with no cluster a targetRef finds no vLLM: set upstream.url or --upstream-url")
        uvloop.run(run(source, seen, settings, pod, ports, data_dir))
    except (OSError, StoreError) as error:
        raise click.ClickException(str(error)) from error
