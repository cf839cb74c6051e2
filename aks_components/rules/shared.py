"""What the rules of several topics use."""

from collections.abc import Iterator
from contextlib import suppress

from cluster_core.arguments import Args, Unreadable
from cluster_core.problems import quoted
from cluster_core.rules import Findings

from ..plan.words import resource_id


def page(name: str) -> str:
    """A page of the AKS documentation."""
    return f"https://learn.microsoft.com/azure/aks/{name}"


def given(section: Args, *names: str) -> Iterator[str]:
    """The paths of those arguments that were given, as Outputs too. An empty list counts as omitted."""
    for name in names:
        with suppress(Unreadable):
            if section.has(name) and not _is_empty(section, name):
                yield section.at(name)


def _is_empty(section: Args, name: str) -> bool:
    try:
        return bool(getattr(section, name) == [])
    except Unreadable:
        return False


def wrong_ids(section: Args, name: str, kind: str) -> Findings:
    """Report ids that are not of a `kind` such as `Microsoft.Network/virtualNetworks/subnets`."""
    for path, text in section.each(name):
        parts = resource_id(text)
        if not parts or "/".join(filter(None, (parts.type, parts.child_type))).lower() != kind.lower():
            provider, *types = kind.split("/")
            form = "".join(f"/{it}/<name>" for it in types)
            yield (
                path,
                (
                    f"{quoted(text)} is not the id that is needed here. "
                    f"Use /subscriptions/<id>/resourceGroups/<group>/providers/{provider}{form}."
                ),
            )
