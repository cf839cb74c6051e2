"""IAM policy documents."""

import json
from collections.abc import Mapping


def policy_document(*statements: Mapping[str, object]) -> str:
    return json.dumps({"Version": "2012-10-17", "Statement": statements})


def service_trust(service: str, action: str | list[str]) -> str:
    """The trust policy of a role that an AWS service assumes."""
    return policy_document({"Effect": "Allow", "Principal": {"Service": service}, "Action": action})
