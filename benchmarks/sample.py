"""One measurement, in a process of its own: `python -m benchmarks.sample <workload> <ours|by-hand|check> <size>`."""

import asyncio
import gc
import json
import logging
import resource
import sys
import time
from typing import Any

import pulumi

from .workloads import BY_HAND, WORKLOADS


class Echo(pulumi.runtime.Mocks):
    """The cheapest mocks, so that they hide as little of our cost as possible."""

    def new_resource(self, args: pulumi.runtime.MockResourceArgs) -> tuple[str, dict[str, Any]]:
        return f"{args.name}_id", args.inputs

    def call(self, args: pulumi.runtime.MockCallArgs) -> Any:
        return {}


def sample(name: str, variant: str, size: int) -> dict[str, float]:
    workload = WORKLOADS[name]
    args = workload.args(size)
    if variant == "check":
        check = workload.component().check
        gc.collect()  # Else the imports leave a full collection due, and only the larger run would pay for it.
        start = time.process_time()
        problems = check(args)
        seconds = time.process_time() - start
        if errors := [str(problem) for problem in problems if problem.severity == "error"]:
            sys.exit("\n".join(errors))
        return {"seconds": seconds}
    if variant == "by-hand":
        sys.path.insert(0, str(BY_HAND))
    asyncio.set_event_loop(asyncio.new_event_loop())
    pulumi.runtime.set_mocks(Echo(), preview=False)
    logging.disable(logging.WARNING)

    def program() -> None:
        workload.component()("demo", args)

    start = time.process_time()
    pulumi.runtime.test(program)()
    return {"seconds": time.process_time() - start, "memory": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss}


if __name__ == "__main__":
    print(json.dumps(sample(sys.argv[1], sys.argv[2], int(sys.argv[3]))))
