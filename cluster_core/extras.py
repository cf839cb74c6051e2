"""Tells users which extra to install, before an import fails with less to say."""

from importlib.util import find_spec


def require_extra(extra: str, *modules: str) -> None:
    """Raise unless every module is installed. Imports none of them."""
    for module in modules:
        if find_spec(module) is None:
            message = f'{module} is not installed. Install cluster-components with its "{extra}" extra: '
            raise ModuleNotFoundError(f"{message}cluster-components[{extra}]", name=module)
