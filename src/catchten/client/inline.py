"""What stands in every page itself, so that no failed request can take it away."""

import base64
import hashlib
import re

from markupsafe import Markup

from catchten.client.tree import STATIC

_FILES = {"deck": "cards/deck", "face": "cards/faces", "icon": "core/icons"}


def _sprite(file: str, prefix: str) -> str:
    """Return an SVG file's definitions, under ids that cannot clash with the page's."""
    text = (STATIC / file).read_text("utf-8")
    text = re.sub(r"<!--.*?-->|\n\s*", "", text[text.index("<defs>") : text.index("</svg>")])
    return re.sub(r'\b(id="|href="#(?!deck-))', rf"\1{prefix}-", text)


def policy_source(text: str) -> str:
    """Return the hash by which a content security policy names an inline script or style."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


SPRITES = {name: Markup(_sprite(f"{file}.svg", name)) for name, file in _FILES.items()}
BOOT = Markup((STATIC / "core/boot.js").read_text("utf-8"))
