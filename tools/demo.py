"""`make demo`: takes an example through the real Pulumi CLI in the sandbox, and fails if any step surprises."""

import argparse
import re
import sys
import tempfile

import yaml

from cluster_sandbox import Result, Stack

from .examples import EXAMPLES, mistakes


def demo(stack: Stack, wrong: dict[str, object]) -> None:
    print("== 1. pulumi up. The cloud is simulated: nothing real is created.\n", flush=True)
    result = _shown(stack.run("up", check=False))
    _expect(result.ok and bool(stack.cloud.find()), "the deployment failed")

    print("== 2. pulumi up again, which must change nothing.\n", flush=True)
    result = _shown(stack.up("--expect-no-changes", check=False))
    _expect(result.ok and not result.operations, "the second run changed something")

    print(f"== 3. pulumi preview, with mistakes in the configuration:\n\n{yaml.safe_dump(wrong)}", flush=True)
    stack.configure(wrong)
    result = _shown(stack.preview(check=False))
    reported = result.text.partition("Diagnostics:")[2].count(" problems:") == 1 and "Traceback" not in result.text
    _expect(reported and not result.ok, "the mistakes did not give one clean report")

    print("== 4. pulumi destroy.\n", flush=True)
    result = _shown(stack.destroy(check=False))
    _expect(result.ok and not stack.cloud.find(), "something was left behind")


def _shown(result: Result) -> Result:
    """Print a run without the lines that only say that a step has begun."""
    print(re.sub(r"(?m)^(@ .*|.*(ing \(0s\)|running( error: .*)?) *)\n", "", result.text))
    return result


def _expect(holds: bool, otherwise: str) -> None:
    if not holds:
        sys.exit(f"The demo failed: {otherwise}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("example", choices=EXAMPLES)
    example = parser.parse_args().example
    with tempfile.TemporaryDirectory() as home:
        demo(Stack(EXAMPLES[example], home), mistakes(example))
