"""A walk chooses the files of a folder that are documents, and reads their text."""

import os
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from fnmatch import fnmatchcase
from itertools import chain
from multiprocessing import get_context
from pathlib import Path, PurePosixPath

from click import ClickException
from tqdm import tqdm

from groundedcache.bundle.codec import MAX_PACKED_BYTES, MAX_UNPACKED_BYTES
from groundedcache.cli.pack.readers import UnreadableError, plain, reader_of
from groundedcache.cli.terminal import printable

_IN_PARALLEL_BYTES = _PIECE_BYTES = 2**20
_NAMED = 10


def default_name(folder: Path) -> str:
    """A pack takes the folder's name, as far as Kubernetes allows it."""
    name = folder.resolve().name if folder.is_dir() else folder.stem
    return re.sub(r"[^a-z0-9]+", "-", name.lower())[:63].strip("-") or "docs"


def read_folder(
    folder: Path, include: Sequence[str] = (), exclude: Sequence[str] = ()
) -> tuple[dict[str, str], list[str]]:
    """The texts come by path, with remarks on what was left out. Any file that cannot be read stops it, by name."""
    root = folder.resolve() if folder.is_dir() else folder.absolute().parent
    files: dict[str, Path] = {}
    others, links = Counter[str](), []
    for file in _walk(root, exclude) if folder.is_dir() else [folder.absolute()]:
        # The same in any locale, and on macOS, which may hand over a name with its accents apart.
        path = unicodedata.normalize("NFC", os.fsencode(file.relative_to(root).as_posix()).decode(errors="replace"))
        if not (file.is_dir() or reader_of(path) or _matches(path, include)):
            others[file.suffix.lower() or "with no extension"] += 1
        elif folder.is_dir() and not (file.is_file() and file.resolve().is_relative_to(root)):
            links.append(path)
        elif files.setdefault(path, file) != file:
            raise ClickException(f"two files are both named {path!r}, but for their encoding: rename one")
    read = dict(_within_limits(folder, list(files.values())))
    texts = {path: text for path, file in files.items() if isinstance(text := read[file], str) and text.strip()}
    faults = [printable(f"  {path}: {read[file]}") for path, file in files.items() if not isinstance(read[file], str)]
    if faults:
        more = [f"  and {len(faults) - _NAMED} more"] * (len(faults) > _NAMED)
        raise ClickException(
            "\n".join(["mend these files, or leave them out with --exclude:", *faults[:_NAMED], *more])
        )
    kinds = [f"{count} {kind}" for kind, count in others.most_common()]
    left_out = {
        "of other kinds, which --include reads as plain text": kinds,
        "as links to a folder or to no file within this one": links,
        "for having no text (a scanned PDF needs OCR first)": [path for path in files if path not in texts],
    }
    remarks = [f"Left out, {why}: {_some(names)}" for why, names in left_out.items() if names]
    if not texts:
        raise ClickException("\n".join([f"there are no documents in {folder}", *remarks]))
    return texts, remarks


def _walk(root: Path, exclude: Sequence[str]) -> Iterator[Path]:
    """A walk yields files, and links to folders. It passes over what is hidden, and editors' lock files."""

    def refuse(error: OSError) -> None:
        raise ClickException(f"cannot read {error.filename}: {error.strerror}")

    def is_wanted(path: Path) -> bool:
        return not (path.name.startswith((".", "~$")) or _matches(path.relative_to(root).as_posix(), exclude))

    for parent, folders, names in os.walk(root, onerror=refuse):
        folders[:] = sorted(name for name in folders if is_wanted(Path(parent, name)))
        yield from filter(Path.is_symlink, (Path(parent, name) for name in folders))
        yield from filter(is_wanted, (Path(parent, name) for name in sorted(names)))


def _matches(path: str, patterns: Sequence[str]) -> bool:
    """A pattern may fit the whole path, or the last name in it."""
    wanted = [pattern.removeprefix("./").rstrip("/") for pattern in patterns]
    return any(fnmatchcase(name, pattern) for pattern in wanted for name in (path, PurePosixPath(path).name))


def _within_limits(folder: Path, files: Sequence[Path]) -> Iterator[tuple[Path, str | UnreadableError]]:
    """It stops as soon as the text is more than a policy holds. Plain text is counted first, since it costs no work."""
    texts = [file for file in files if reader_of(file.name) in (plain, None)]
    others = [file for file in files if reader_of(file.name) not in (plain, None)]
    compressor, size, packed = zlib.compressobj(), 0, 0

    def require(is_within: bool) -> None:
        if not is_within:
            limits = f"{MAX_UNPACKED_BYTES:,} bytes, and {MAX_PACKED_BYTES:,} compressed"
            raise ClickException(f"{folder} has more text than a policy holds, which is {limits}")

    require(sum(file.stat().st_size for file in texts) <= MAX_UNPACKED_BYTES)
    with closing(_converted(others)) as converted:
        for file, text in zip([*texts, *others], chain(map(_read, texts), converted), strict=True):
            data = text.encode() if isinstance(text, str) else b""
            size += len(data)
            for start in range(0, len(data), _PIECE_BYTES):
                packed += len(compressor.compress(data[start : start + _PIECE_BYTES]))
                require(size <= MAX_UNPACKED_BYTES and packed <= MAX_PACKED_BYTES)
            yield file, text
    require(packed + len(compressor.flush()) <= MAX_PACKED_BYTES)


def _converted(files: Sequence[Path]) -> Generator[str | UnreadableError]:
    if sum(file.stat().st_size for file in files) < _IN_PARALLEL_BYTES or len(files) == 1:
        yield from map(_read, files)
        return
    pool = ProcessPoolExecutor(min(os.cpu_count() or 1, 8), get_context("spawn"))
    try:
        yield from tqdm(pool.map(_read, files), total=len(files), unit="file", leave=False, disable=None)
    finally:
        pool.shutdown(cancel_futures=True)


def _read(file: Path) -> str | UnreadableError:
    try:
        if file.stat().st_size > MAX_UNPACKED_BYTES:
            return UnreadableError(f"it is larger than {MAX_UNPACKED_BYTES >> 20} MiB")
        return (reader_of(file.name) or plain)(file.read_bytes())
    except UnreadableError as error:
        return error
    except OSError as error:
        return UnreadableError(error.strerror)
    except Exception as error:  # A fault in a parser must still name the file that met it.
        return UnreadableError(f"it could not be converted: {error!r}")


def _some(names: Sequence[str]) -> str:
    return printable(", ".join(names[:_NAMED])) + (f" and {len(names) - _NAMED} more" if len(names) > _NAMED else "")
