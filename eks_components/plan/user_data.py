"""User data in the format that each operating system reads. Any change to the result replaces users' nodes."""

import base64
import email
import json
import re
import tomllib
from email.message import Message
from typing import Any, Literal, NamedTuple

from cluster_core.arguments import Args
from cluster_core.names import digest
from cluster_core.values import trimmed

from .image import family

Format = Literal["mime", "script", "cloud_config", "node_config", "toml", "powershell", "commands"]

_MARKS: dict[Format, re.Pattern[str]] = {
    "mime": re.compile(r"\A(mime-version|content-type):", re.IGNORECASE),
    "script": re.compile(r"\A#!"),
    "cloud_config": re.compile(r"\A#cloud-config"),
    "powershell": re.compile(r"\A<(powershell|script)>", re.IGNORECASE),
    "toml": re.compile(r"\A(#.*\n|\r?\n)*\[?settings[.\]]"),
    "node_config": re.compile(r"""apiVersion["']?: *["']?node\.eks\.aws/"""),
}
_CONTENT_TYPES = {"cloud_config": "text/cloud-config", "node_config": "application/node.eks.aws"}


class Join(NamedTuple):
    """What a custom image must be told in order to join, since EKS adds no user data to it."""

    name: str | None
    endpoint: str | None
    certificate_authority: str | None
    service_cidr: str | None


class Malformed(ValueError):
    """The user's document cannot be read. The message repeats none of it."""


def format_of(text: str) -> Format:
    start = trimmed(text)
    return next((name for name, mark in _MARKS.items() if mark.search(start)), "commands")


def own_text(group: Args) -> str:
    """The user's part. Whatever reads it is fussy about what comes first, and on Linux about line ends."""
    text: str = (group.user_data or "").removeprefix("\ufeff").lstrip()
    return text if family(group) in ("windows", None) else text.replace("\r\n", "\n")


def needs_join(group: Args) -> bool:
    return group.has("ami_id") and group.ami_family is not None


def document(group: Args, join: Join | None = None) -> str:
    """The whole user data; empty if there is none."""
    text = own_text(group)
    match family(group):
        case "bottlerocket":
            return _bottlerocket(text, group.max_pods, join)
        case "al2023" | "al2":
            return _amazon_linux(text, group.max_pods, join)
        case "windows" if text and format_of(text) != "powershell":
            return f"<powershell>\n{text}\n</powershell>\n"
    return text


def encoded(group: Args, join: Join | None = None) -> str | None:
    try:
        text = document(group, join)
    except Malformed:  # The rule that refuses it was skipped.
        text = own_text(group)
    return base64.b64encode(text.encode()).decode() or None


def _bottlerocket(text: str, max_pods: int | None, join: Join | None) -> str:
    ours: dict[str, object] = {} if max_pods is None else {"max-pods": max_pods}
    if join:
        ours["cluster-name"] = join.name or ""
        ours["api-server"] = join.endpoint or ""
        ours["cluster-certificate"] = join.certificate_authority or ""
    try:
        whole = tomllib.loads(text)
        if not ours:
            return text
        whole.setdefault("settings", {}).setdefault("kubernetes", {}).update(ours)
    except (ValueError, AttributeError, RecursionError):
        raise Malformed("is not TOML with tables such as [settings.kubernetes], which Bottlerocket needs") from None

    import tomlkit  # Slow to load, and seldom needed.

    return tomlkit.dumps(whole)


def _amazon_linux(text: str, max_pods: int | None, join: Join | None) -> str:
    spec: dict[str, Any] = {} if max_pods is None else {"kubelet": {"config": {"maxPods": max_pods}}}
    if join:
        spec["cluster"] = {
            "name": join.name,
            "apiServerEndpoint": join.endpoint,
            "certificateAuthority": join.certificate_authority,
            "cidr": join.service_cidr,
        }
    parts = _parts(text) if text else []
    if spec:
        node_config = {"apiVersion": "node.eks.aws/v1alpha1", "kind": "NodeConfig", "spec": spec}
        parts.append(_part(_CONTENT_TYPES["node_config"], json.dumps(node_config, sort_keys=True)))
    elif not parts or _is_multipart(text):
        return text
    whole = Message()
    whole["MIME-Version"] = "1.0"
    whole.add_header("Content-Type", "multipart/mixed", boundary=f"part-{digest(text, 12)}")
    whole.set_payload(list(parts))
    return whole.as_bytes().decode()


def _is_multipart(text: str) -> bool:
    return format_of(text) == "mime" and email.message_from_bytes(text.encode()).is_multipart()


def _parts(text: str) -> list[Message]:
    written = format_of(text)
    if written == "mime":
        message = email.message_from_bytes(text.encode())
        if message.get_content_maintype() == "multipart" and not message.is_multipart():
            raise Malformed("is a MIME document whose parts do not start with the boundary that its header names")
        return [part for part in message.walk() if not part.is_multipart()]
    if written == "commands":
        text = f"#!/bin/bash\n{text}"
    return [_part(_CONTENT_TYPES.get(written, "text/x-shellscript"), text)]


def _part(content_type: str, text: str) -> Message:
    part = Message()
    part["Content-Type"] = f'{content_type}; charset="utf-8"' if content_type.startswith("text/") else content_type
    part.set_payload(text.encode())
    return part
