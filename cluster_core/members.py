"""A pool or an add-on is either a section of its cluster's arguments, or a component with a `cluster` argument."""

from typing import Any

from .arguments import Args


def stands_alone(member: Args) -> bool:
    """Whether it is a component of its own."""
    return member is member.root


def cluster_of(member: Args) -> Args:
    """The section that describes its cluster."""
    cluster: Args = member.cluster if stands_alone(member) else member.root
    return cluster


def holder(member: Args, name: str) -> Args:
    """The member if it sets this argument, or else the cluster from which it inherits it."""
    return member if member.has(name) else cluster_of(member)


def merged_tags(member: Args) -> dict[str, Any] | None:
    """Its mapping of tags laid over its component's, as a provider's input."""
    return {**(member.root.send("tags") or {}), **(member.send("tags") or {})} or None
