"""A user's Pulumi project, which the sandbox reads and never writes."""

from pathlib import Path
from typing import Any

import yaml

SECRET_STAND_IN = "Stand-in-for-a-secret-1"
"""Replaces each `secure:` value of a stack file, since the sandbox has no key to decrypt it with."""


class SandboxError(Exception):
    """The sandbox cannot run, and says why."""


def qualified(key: str, project: str) -> str:
    """A configuration key with its namespace."""
    return key if ":" in key else f"{project}:{key}"


def entries(node: yaml.Node | None) -> dict[str, yaml.Node]:
    """A YAML mapping's values as nodes. These keep their spelling, so the Pulumi CLI still decides what `1.30` is."""
    return {key.value: value for key, value in node.value} if isinstance(node, yaml.MappingNode) else {}


def mapping(values: dict[str, yaml.Node]) -> yaml.Node:
    return yaml.MappingNode("tag:yaml.org,2002:map", [(node_of(key), value) for key, value in values.items()])


def node_of(value: object) -> yaml.Node:
    return yaml.representer.SafeRepresenter(sort_keys=False).represent_data(value)


def value_of(node: yaml.Node | None) -> Any:
    return node and yaml.safe_load(yaml.serialize(node))


def read(path: Path) -> dict[str, yaml.Node]:
    """The top level of a YAML file; empty if there is no such file."""
    if not path.exists():
        return {}
    try:
        with path.open("rb") as file:
            return entries(yaml.compose(file, yaml.SafeLoader))
    except yaml.YAMLError as error:
        raise SandboxError(f"{path.name} is not valid YAML: {error}") from None


def _without_secrets(node: yaml.Node) -> yaml.Node:
    if list(entries(node)) == ["secure"]:
        return node_of(SECRET_STAND_IN)
    if isinstance(node, yaml.MappingNode):
        node.value = [(key, _without_secrets(value)) for key, value in node.value]
    elif isinstance(node, yaml.SequenceNode):
        node.value = [_without_secrets(item) for item in node.value]
    return node


class Project:
    """The project in `folder`, or in the nearest folder above it."""

    def __init__(self, folder: Path) -> None:
        folder = folder.resolve()
        files = (it / name for it in (folder, *folder.parents) for name in ("Pulumi.yaml", "Pulumi.yml"))
        file = next((file for file in files if file.is_file()), None) if folder.is_dir() else None
        if file is None:
            raise SandboxError(f"there is no Pulumi.yaml in {folder}. Name a Pulumi project's folder with -C.")
        self.folder = file.parent
        self.document = read(file)
        self.name = str(value_of(self.document.get("name")))
        self.main: Path = self.folder / (value_of(self.document.get("main")) or "")
        self._stack_folder: Path = self.folder / (value_of(self.document.get("stackConfigDir")) or "")
        self._suffix = file.suffix
        runtime = value_of(self.document.get("runtime"))
        if (runtime.get("name") if isinstance(runtime, dict) else runtime) != "python":
            raise SandboxError(f"{file} is not a Python project, and the sandbox runs no other kind.")

    def default_stack(self) -> str:
        """The only stack that has a file, or else `dev`."""
        files = list(self._stack_folder.glob(f"Pulumi.*{self._suffix}"))
        return files[0].stem.removeprefix("Pulumi.") if len(files) == 1 else "dev"

    def stack_config(self, stack: str) -> dict[str, yaml.Node]:
        """A stack file's configuration, with stand-ins for its secrets."""
        config = entries(read(self._stack_folder / f"Pulumi.{stack}{self._suffix}").get("config"))
        return {qualified(key, self.name): _without_secrets(value) for key, value in config.items()}

    def config(self, stack: str) -> dict[str, object]:
        """The values that a program sees: the project's, overridden by the stack's."""
        values = {}
        for key, value in (value_of(self.document.get("config")) or {}).items():
            value = value.get("value", value.get("default")) if isinstance(value, dict) else value
            if value is not None:
                values[qualified(key, self.name)] = value
        return values | {key: value_of(node) for key, node in self.stack_config(stack).items()}
