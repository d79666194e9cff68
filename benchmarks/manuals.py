"""Real manuals, read from a folder, and model-written questions about them in plain words.

The manuals are not kept here. On Debian 12, unpack them into one folder:

    pip download --no-deps --no-binary pip,pytest,flask,celery pip==25.2 pytest==8.3.4 flask==3.1.0 celery==5.4.0
    for archive in *.tar.gz; do tar xf $archive; done
    apt-get download borgbackup-doc=1.2.4-1 debian-faq=11.1 developers-reference=12.18 maint-guide{,-de,-es,-ja}=1.2.53
    apt-get download installation-guide-amd64=20230508+deb12u1
    for package in *.deb; do dpkg -x $package .; done

pip's documentation is by the pip developers (MIT), Borg's by the Borg Collective (BSD-3-Clause), pytest's by Holger
Krekel and others (MIT), Flask's by Pallets (BSD-3-Clause) and Celery's by Ask Solem (CC BY-SA 4.0). Debian's New
Maintainers' Guide is by Josip Rodin, Osamu Aoki and its translators, and its Developer's Reference and Installation
Guide are by their teams (all GPL). Its FAQ is by Software in the Public Interest and its authors, under the terms in
its copyright file.

A passage is a paragraph. They were drawn at random, and a model wrote and labelled a question for each that said
anything, avoiding its words. A model also made the translations. The ranking's weights were fitted to
`manual_questions.tsv` and `more_questions.tsv`. None was fitted to `held_back_questions.tsv`, which is on four other
manuals, but its totals at several lengths of route confirmed the default length.
"""

import gzip
import re
from pathlib import Path
from typing import NamedTuple

from groundedcache.domain.digest import digest

FILES = {
    "pip": ("pip-25.2/docs/html", r"(topics|reference|cli|development)/.*|user_guide.rst|installation.md|getting-.*"),
    "borg": ("usr/share/doc/borgbackup/html/_sources", r"(?!changes).*"),
    "debian": ("usr/share/doc/debian/FAQ", r"debian-faq.en.txt.gz"),
    "flask": ("flask-3.1.0/docs", r"(?!api|changes).*"),
    "developers": ("usr/share/developers-reference", r"developers-reference.txt.gz"),
    "celery": ("celery-5.4.0/docs", r"(userguide/(?!configuration)|getting-started/|faq).*"),
    "install": ("usr/share/doc/installation-guide-amd64/en", r"install.en.txt.gz"),
    "pytest": ("pytest-8.3.4/doc/en", r"(how-to|explanation)/.*"),
    "maint": ("usr/share/doc/maint-guide", r"maint-guide.en.txt.gz"),
    **{f"maint-{code}": (f"usr/share/doc/maint-guide-{code}", r"maint-guide.*txt.gz") for code in ("de", "es", "ja")},
}


class Question(NamedTuple):
    manual: str
    passage: str
    text: str
    language: str = ""
    """The question's, where it is not the manual's."""


def documents(folder, manual):
    """By key, as plain text or Markdown."""
    root, wanted = folder / FILES[manual][0], FILES[manual][1]
    found = {}
    for path in sorted(root.rglob("*")):
        name = path.relative_to(root).as_posix()
        if path.is_file() and re.fullmatch(wanted, name) and path.suffix in (".md", ".rst", ".txt", ".gz"):
            data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
            key = name.partition(".")[0].replace("/", "-") + (".md" if path.suffix == ".md" else ".txt")
            found[f"{manual}/{key}"] = data.decode()
    if not found:
        raise SystemExit(f"{root} holds no manual. {__doc__}")
    return found


def passages(texts):
    """Every paragraph, by its digest."""
    paragraphs = (" ".join(part.split()) for text in texts.values() for part in re.split(r"\n\s*\n", text))
    return {digest(paragraph)[:6]: paragraph for paragraph in paragraphs}


def questions(name):
    lines = Path(__file__).with_name(f"{name}_questions.tsv").read_text("utf-8").splitlines()
    return [Question(*line.split("\t")) for line in lines]
