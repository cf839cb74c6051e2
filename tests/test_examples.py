import pytest

from tools.demo import demo
from tools.examples import EXAMPLES, mistakes


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_demo_passes(sandbox_stack, example):
    """One `up` works, the next changes nothing, mistakes give one report, and destroy leaves nothing."""
    stack = sandbox_stack(EXAMPLES[example])
    demo(stack, mistakes(example))
    created = [operation.id for operation in stack.cloud.operations if operation.verb == "create"]
    deleted = [operation.id for operation in stack.cloud.operations if operation.verb == "delete"]
    assert sorted(created) == sorted(deleted) != []


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_is_an_ordinary_project_that_raises_no_warning(sandbox, example):
    assert "sandbox" not in (EXAMPLES[example] / "__main__.py").read_text()
    assert sandbox.run(EXAMPLES[example], preview=True).warnings == []
    assert sandbox.run(EXAMPLES[example]).warnings == []
