"""Domain names, in the one form that Scaleway stores: lower-case ASCII."""

import re
from typing import Annotated

from cluster_core.values import Reads, Refused, word

MAX_LENGTH = 253
LABEL = "[a-z0-9_-]{1,63}"

_DOMAIN = re.compile(rf"({LABEL}\.)*(?![0-9]+$){LABEL}")


def encoded(name: str) -> str:
    """In lower case, with accented labels in their `xn--` form. A name that has no such form comes back unencoded."""
    if name.isascii():
        return name.lower()
    import idna  # Few names need it, and its tables are slow to load.

    try:
        labels = idna.uts46_remap(name, std3_rules=False).split(".")
        return ".".join(label if label.isascii() else idna.alabel(label).decode() for label in labels)
    except ValueError:
        return name


def _domain(value: object) -> str:
    name = encoded(word(value)).removesuffix(".")
    if len(name) > MAX_LENGTH or not _DOMAIN.fullmatch(name):
        raise Refused("a domain name such as example.com", "Leave out any scheme, path or spaces.")
    return name


def _zone(value: object) -> str:
    name = _domain(value)
    if "." not in name:
        raise Refused("a zone's full name, such as example.com")
    return name


DomainName = Annotated[str, Reads(_domain, "domain name")]
ZoneName = Annotated[str, Reads(_zone, "domain name")]
