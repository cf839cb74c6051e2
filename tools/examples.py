"""The example projects."""

from pathlib import Path

import yaml

ROOT = Path(__file__).parent.parent
EXAMPLES = {file.parent.name: file.parent for file in sorted(ROOT.glob("examples/*/Pulumi.yaml"))}


def mistakes(example: str) -> dict[str, object]:
    """Configuration that makes an example's preview fail."""
    return dict(yaml.safe_load((ROOT / "tools" / "demo_mistakes" / f"{example}.yaml").read_text()))
