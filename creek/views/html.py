"""The Jinja2 environment that renders all of creek's HTML. It escapes every value."""

import jinja2

from creek.core.markup import Markup
from creek.core.wording import counted, percent, sentence

_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.PackageLoader("creek.views"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_ENVIRONMENT.filters.update(counted=counted, percent=percent, sentence=sentence)


def render(template: str, /, **context: object) -> Markup:
    """Render a template of `creek/views/templates`. Only `Markup` goes in unescaped."""
    return Markup(_ENVIRONMENT.get_template(template).render(context))
