"""The kubeconfig that each simulated cloud hands out."""

from ..wire import Properties


def kubeconfig(cluster: str, server: Properties, user: str, login: Properties, *, context: str) -> Properties:
    """One cluster, one user, and the context that joins them."""
    return {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": cluster, "cluster": server}],
        "users": [{"name": user, "user": login}],
        "contexts": [{"name": context, "context": {"cluster": cluster, "user": user}}],
        "current-context": context,
    }
