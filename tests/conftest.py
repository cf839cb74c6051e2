import gc
import textwrap
from datetime import date

import pytest
from hypothesis import HealthCheck, settings

from cluster_core import versions

pytest.register_assert_rewrite("tests.support")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    # The provider SDKs hold millions of objects, which the collector would walk again and again.
    gc.freeze()
    gc.set_threshold(50_000)
    for item in items:
        if "sandbox_stack" in item.fixturenames:
            item.add_marker("cli")


@pytest.fixture(autouse=True)
def fixed_day(monkeypatch):
    """Calendar warnings would otherwise change what these tests see as the years pass."""
    monkeypatch.setattr(versions, "_today", lambda: date(2026, 12, 25))


@pytest.fixture
def stack_of(sandbox_stack, tmp_path_factory):
    """Makes a stack, on the real CLI, of a program given as text. `config` is that program's configuration."""

    def make(source, **config):
        folder = tmp_path_factory.mktemp("program")
        (folder / "Pulumi.yaml").write_text("name: test\nruntime: python\n")
        (folder / "__main__.py").write_text(textwrap.dedent(source))
        stack = sandbox_stack(folder)
        stack.configure(config)
        return stack

    return make
