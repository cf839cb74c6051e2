"""A benchmark's ratio means something only while both of its programs declare the same resources."""

import importlib.util
import json
import sys

import pytest

from benchmarks.workloads import BY_HAND, MAIN_EXAMPLES, WORKLOADS
from tools.examples import EXAMPLES

PROGRAMS = {
    **{name: lambda it=it: it.component()("demo", it.args(4)) for name, it in WORKLOADS.items()},
    **{name: EXAMPLES[name] for name in MAIN_EXAMPLES},
}


def declared(deployment):
    """Each resource's type and the shape of its inputs. Text is left out, since ids and names follow from URNs."""

    def shape(value):
        if isinstance(value, dict):
            return {key: shape(item) for key, item in value.items()}
        return [shape(item) for item in value] if isinstance(value, list) else isinstance(value, str) or value

    return sorted((it.type, json.dumps(shape(it.inputs))) for it in deployment.resources if it.custom)


@pytest.mark.parametrize("program", PROGRAMS)
def test_the_hand_written_program_declares_the_same_resources(sandbox, monkeypatch, program):
    ours = sandbox.run(PROGRAMS[program])
    for file in BY_HAND.glob("*.py"):
        spec = importlib.util.spec_from_file_location(file.stem, file)
        monkeypatch.setitem(sys.modules, file.stem, importlib.util.module_from_spec(spec))
        spec.loader.exec_module(sys.modules[file.stem])
    by_hand = sandbox.run(PROGRAMS[program])
    assert not any("cluster-components" in resource.urn for resource in by_hand.resources)
    assert declared(by_hand) == declared(ours)
