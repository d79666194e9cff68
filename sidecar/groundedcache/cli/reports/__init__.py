"""A report is one HTML file with no script and nothing to fetch. Its template escapes all that it is given."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined


def render(name: str, **values: Any) -> str:
    templates = Environment(loader=PackageLoader(__package__, ""), autoescape=True, undefined=StrictUndefined)
    return templates.get_template(name).render(**values)
