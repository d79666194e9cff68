"""docutils turns reStructuredText into HTML.

Most of it is written for Sphinx, whose directives and roles docutils does not know and would drop with their text. So
each of those gets a stand-in that keeps the words. Nothing is read from another file or from the network.
"""

import re
from typing import Any

from docutils import nodes
from docutils.core import publish_doctree, publish_from_doctree
from docutils.parsers.rst import Directive, directives, roles

_SETTINGS = {
    "_disable_config": True,
    "file_insertion_enabled": False,
    "report_level": 5,
    "halt_level": 5,
    "line_length_limit": 10**9,
    "doctitle_xform": False,
    "docinfo_xform": False,
    "initial_header_level": 1,
    "stylesheet_path": [],
    "math_output": "LaTeX",
    "output_encoding": "unicode",
}
_DIRECTIVE = re.compile(r"\.\. +(\w[-\w:.+]{0,63}?) ?::")
_ROLE = re.compile(r":(\w[-\w:.+]{0,63}):`")
_OPTION = re.compile(r":[-\w]+:(\s|$)")
_TARGET = re.compile(r"(?<=\S)\s*<[^<>]*>$")
_BY_DOCUTILS = {"table", "list-table", "csv-table", "image", "figure", "replace", "unicode", "rubric", "raw"}
_CODE = {"code", "code-block", "sourcecode", "doctest", "testcode", "testoutput", "math", "productionlist"}
_UNREAD = {"toctree", "contents", "index", "highlight", "currentmodule", "meta", "role", "default-role", "sectnum"}


class _AnyDirective(Directive):
    """It gives its name and arguments on a line, such as "versionadded: 3.2", and then its content."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        name, content = self.name.lower(), self.content
        has_arguments = bool(self.block_text.partition("\n")[0].partition("::")[2].strip())
        end = next((at for at, line in enumerate(content) if not line.strip() or _OPTION.match(line)), len(content))
        arguments, content = (list(content[:end]), content[end:]) if has_arguments else ([], content)
        while content and _OPTION.match(content[0]):
            content = content[1:]
        if name in _CODE:
            code = "\n".join(content).strip("\n") or "\n".join(arguments)
            return [nodes.literal_block(code, code)]
        if name in _UNREAD:
            return []
        label = f"{name.rpartition(':')[2]}: {' '.join(arguments)}".strip()
        # A signature is not markup: its asterisks and backslashes stay.
        words = [nodes.Text(label)] if "`" not in label else self.state.inline_text(label, self.lineno)[0]
        holder = nodes.container("", nodes.paragraph("", "", *words))
        self.state.nested_parse(content, self.content_offset, holder)
        return [holder]


def _any_role(name: str, raw: str, text: str, *_: Any, **__: Any) -> tuple[list[nodes.Node], list[nodes.Node]]:
    return [nodes.Text(_TARGET.sub("", text).lstrip("~!") or text)], []


def to_html(text: str) -> str:
    for name in {name.lower() for name in _DIRECTIVE.findall(text)} - _BY_DOCUTILS:
        directives.register_directive(name, _AnyDirective)
    for name in {name.lower() for name in _ROLE.findall(text)} - {"sub", "sup", "code", "literal"}:
        roles.register_local_role(name, _any_role)  # type: ignore[arg-type]
    tree = publish_doctree(text, settings_overrides=_SETTINGS)
    for message in list(tree.findall(nodes.system_message)):
        # What docutils could not parse is quoted in its complaint. That text is kept as it was written.
        quoted = list(message.findall(nodes.literal_block)) if message["level"] > 2 else []
        message.parent.replace(message, quoted)
    tree["title"] = " "  # Else docutils names it "<string>", and a page with no heading gets that for one.
    return str(publish_from_doctree(tree, writer="html5", settings_overrides=_SETTINGS))
