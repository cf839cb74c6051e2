"""The tags that a resource gets."""

from typing import Any

from cluster_core.arguments import Args

MAX_TAGS = 50


def tags(section: Args) -> dict[str, Any] | None:
    """A section's tags laid over its component's, as a provider's input."""
    return {**(section.root.send("tags") or {}), **(section.send("tags") or {})} or None


def tag_keys(section: Args) -> set[str]:
    """The keys of those tags."""
    return {*section.root.outline("tags"), *section.outline("tags")}
