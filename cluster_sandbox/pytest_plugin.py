"""The `sandbox` and `sandbox_stack` fixtures. Pulumi is not imported until a test uses one."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from . import Sandbox, Stack


@pytest.fixture
def sandbox() -> "Sandbox":
    """Runs a program under Pulumi mocks, against simulated clouds."""
    from . import Sandbox

    return Sandbox()


@pytest.fixture
def sandbox_stack(tmp_path_factory: pytest.TempPathFactory) -> Callable[[str | Path], "Stack"]:
    """Makes a fresh stack of the project in a folder, for the real Pulumi CLI to deploy to simulated clouds."""
    from . import Stack

    return lambda project: Stack(project, home=tmp_path_factory.mktemp("sandbox"))
