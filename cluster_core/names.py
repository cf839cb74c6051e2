"""Names derived from what users wrote. They end up in live resources, so their results must never change."""

import hashlib
import json
import re

_ALPHABET = "0123456789abcdefghijklmnopqrstuvwxyz"


def digest(value: object, length: int) -> str:
    """Lower-case letters and digits that stand for some JSON data, whatever the order of its keys."""
    number = int.from_bytes(hashlib.sha256(json.dumps(value, sort_keys=True).encode()).digest())
    return "".join(_ALPHABET[number // 36**place % 36] for place in range(length))


def fitted(name: str, limit: int) -> str:
    """`name` as at most `limit` letters, digits and inner hyphens. If that alters it, a digest keeps it distinct."""
    clean = re.sub("[^A-Za-z0-9]+", "-", name).strip("-")
    if clean == name and 0 < len(name) <= limit:
        return name
    return f"{clean[: limit - 7].rstrip('-')}-{digest(name, 6)}".lstrip("-")
