"""Files as people save them."""

import io
import random
import sys

import pypdf
import pytest
from matplotlib.figure import Figure

from groundedcache.bundle.codec import MAX_PACKED_BYTES, MAX_UNPACKED_BYTES
from groundedcache.cli.pack import readers
from tests.packing import packed, read, run, write

TEXT = "# Café\n\nIt costs €5.\n"


def text_of(tmp_path, name, content, *flags):
    return read(packed(write(tmp_path, {name: content}), *flags).values()).texts[f"docs/{name}"]


def pdf(words, password=None):
    figure, drawn, saved = Figure(), io.BytesIO(), io.BytesIO()
    figure.text(0.1, 0.5, words)
    figure.savefig(drawn, format="pdf")
    writer = pypdf.PdfWriter(clone_from=drawn)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-256")
    writer.write(saved)
    return saved.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_marks_and_line_ends_change_nothing(tmp_path, encoding, ending):
    assert text_of(tmp_path, "MENU.MD", TEXT.replace("\n", ending).encode(encoding)) == TEXT


def test_a_page_takes_its_title_for_a_heading(tmp_path):
    assert text_of(tmp_path, "menu.htm", '<meta charset="utf-8"><title>Café</title><p>It costs\n€5.') == TEXT


def test_a_page_keeps_its_structure_and_loses_its_frame(tmp_path):
    page = """<html><head><script>track()</script></head><body><nav>Home | Shop</nav><main>
    <h1>Fees<a href="#fees">¶</a></h1><p>See <a href="../terms.html">the terms</a>.</p>
    <!-- groundedcache:keep --><ul><li>Never promise a refund.</li></ul><!-- /groundedcache:keep -->
    <table><tr><th>Plan</th><th>Fee</th></tr><tr><td>Basic</td><td>5</td></tr></table>
    <pre>pay  --all\n  --now</pre></main><footer>Cookies</footer></body></html>"""
    assert [line for line in text_of(tmp_path, "fees.html", page).splitlines() if line] == [
        *("# Fees", "See the terms.", "<!-- groundedcache:keep -->", "- Never promise a refund."),
        *("<!-- /groundedcache:keep -->", "| Plan | Fee |", "| --- | --- |", "| Basic | 5 |"),
        *("```", "pay  --all", "  --now", "```"),
    ]


def test_a_sites_header_and_footer_go_and_an_articles_stay(tmp_path):
    page = "<header>Shop</header><article><h1>Fees</h1><footer>Valid in 2026</footer></article><footer>Cookies</footer>"
    assert text_of(tmp_path, "fees.html", page).split() == ["#", "Fees", "Valid", "in", "2026"]


def test_typesetting_does_not_reach_the_text(tmp_path):
    assert text_of(tmp_path, "a.pdf", pdf("Proﬁles . . . . . . . . 24")) == "Profiles ... 24\n"


@pytest.mark.parametrize(
    ("start", "each"),
    [("", "<font>word "), ("<table><tr>", "<td colspan=1000>word"), ("<blockquote>" * 100, "word<br>")],
)
def test_odd_markup_loses_no_words_and_does_not_swell(tmp_path, start, each):
    text = text_of(tmp_path, "old.html", start + each * 1000)
    assert text.count("word") == 1000
    assert len(text) < 12_000 * len(each)


def test_sphinxs_markup_keeps_its_words_and_reads_no_other_file(tmp_path):
    (tmp_path / ".private").write_text("hunter2")
    source = f"""Retries
=======

Call :func:`~fetch` as :ref:`the guide <guide>` says.

.. function:: fetch(url, *args, **options)

   Tries **three** times.

.. code-block:: python
   :linenos:

   fetch("a")

.. include:: {tmp_path}/.private

.. raw:: html
   :file: {tmp_path}/.private
"""
    text = text_of(tmp_path, "api.rst", source)
    assert text.startswith("# Retries\n\nCall fetch as the guide says.\n\nfunction: fetch(url, *args, **options)")
    assert 'Tries **three** times.\n\n```\nfetch("a")\n```' in text
    assert "hunter2" not in text
    assert text_of(tmp_path, "note.rst", "No heading.") == "No heading.\n"


@pytest.mark.parametrize("password", [None, ""])
def test_a_pdf_is_read_if_it_opens_with_no_password(tmp_path, password):
    assert text_of(tmp_path, "terms.pdf", pdf("Refunds take five days.", password)) == "Refunds take five days.\n"


def test_a_pdf_without_the_extra_says_what_to_install(tmp_path, monkeypatch):
    write(tmp_path, {"terms.pdf": pdf("Terms")})
    monkeypatch.setitem(sys.modules, "pypdf", None)
    assert "groundedcache[pdf]" in run("pack", tmp_path, fails=True).stderr


def test_each_file_that_cannot_be_read_is_named_and_nothing_is_written(tmp_path):
    files = {
        "good.md": TEXT,
        "old/windows.txt": TEXT.encode("cp1252"),
        "old/wide.md": TEXT.encode("utf-16"),
        "old/latin.html": TEXT.encode("cp1252"),
        "old/zip.md": b"PK\3\4\0\0",
        "old/locked.pdf": pdf("Terms", "secret"),
        "old/cut.pdf": pdf("Terms")[:300],
    }
    done = run("pack", write(tmp_path, files), fails=True)
    assert not done.stdout
    for cause in (
        "windows.txt: line 1 is not UTF-8",
        "wide.md: line 1 is not UTF-8",
        "latin.html: line 1 is not UTF-8",
        "zip.md: it is not text",
        "locked.pdf: it has a pass",
        "cut.pdf: it",
    ):
        assert cause in done.stderr
    assert list(read(packed(tmp_path, "--exclude=old/").values()).texts) == ["docs/good.md"]


def test_what_is_left_out_is_said(tmp_path):
    hidden = {".git/notes.md": TEXT, "._a.md": b"\0\5", "~$a.txt": b"\0"}
    folder = write(tmp_path / "docs", {"a.md": TEXT, "logo.png": b"\0", "b.adoc": TEXT, "scan.pdf": pdf(""), **hidden})
    (folder / "outside.md").symlink_to(write(tmp_path, {"private.md": "hunter2"}) / "private.md")
    said = run("pack", folder).stderr
    assert all(name in said for name in ("1 .png", "1 .adoc", "scan.pdf", "outside.md"))
    assert list(read(packed(folder, "--include=*.adoc").values()).texts) == ["docs/a.md", "docs/b.adoc"]


@pytest.mark.slow
@pytest.mark.parametrize("command", ["pack", "show"])
@pytest.mark.parametrize("is_compressible", [True, False])
def test_a_folder_past_the_limit_is_refused_before_a_page_is_converted(tmp_path, monkeypatch, command, is_compressible):
    converted = []
    monkeypatch.setattr(readers, "page_text", converted.append)
    write(tmp_path, {"a.html": "<p>Fees", "z.txt": random.Random(0).randbytes(MAX_PACKED_BYTES + 1000).hex()})
    if is_compressible:
        with (tmp_path / "z.txt").open("wb") as file:
            file.truncate(MAX_UNPACKED_BYTES + 1)
    assert "more text than a policy holds" in run(command, tmp_path, fails=True).stderr
    assert not converted
