"""The tags that a resource gets."""

from cluster_core.arguments import Args

MAX_TAGS = 50


def tag_keys(section: Args) -> set[str]:
    """The keys of a section's tags and its component's."""
    return {*section.root.outline("tags"), *section.outline("tags")}
