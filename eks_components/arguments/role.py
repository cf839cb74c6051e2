"""What every IAM role takes."""

from typing import TypedDict

from pulumi import Input


class RoleArgs(TypedDict, total=False):
    """The settings of an IAM role."""

    name: Input[str]
    """The role's exact name. If omitted, one is generated."""
    path: Input[str]
    """The role's path, such as `/platform/`. If omitted, it is `/`."""
    description: Input[str]
    """The role's description. If omitted, it has none."""
    permissions_boundary: Input[str]
    """The ARN of the policy that limits the role. If omitted, none does."""
    max_session_duration: int
    """The longest session, in seconds. If omitted, it is an hour."""
