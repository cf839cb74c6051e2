"""What released programs and live stacks rely on."""

import difflib

import pytest

from tools import api, snapshots
from tools.examples import EXAMPLES


def assert_unchanged(file, now, warning):
    recorded = (snapshots.FOLDER / file).read_text(encoding="utf-8")
    difference = "".join(difflib.unified_diff(recorded.splitlines(True), now.splitlines(True), "released", "now"))
    assert not difference, f"{warning}\n\n{difference}"


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_upgrade_previews_as_no_change(example):
    assert_unchanged(
        f"{example}.yaml",
        snapshots.resources(example),
        "This change would alter users' live stacks: a different URN, input or option can update or replace their "
        "clusters. Keep the old result, or move the resource with an alias. Run `make snapshots` only if you changed "
        "the example itself, or the difference previews as no change.",
    )


def test_the_public_api_stays():
    assert_unchanged(
        "api.txt",
        snapshots.public_api(),
        "A removed or changed line would break users' programs, and a changed default would alter their live stacks. "
        "If you only added something, run `make snapshots`.",
    )


@pytest.mark.parametrize("component", api.components(), ids=lambda component: component.__name__)
def test_every_section_of_the_arguments_can_be_imported(component):
    public = [*api.exported(component.__module__.partition(".")[0]).values(), *api.exported("cluster_core").values()]
    assert [section.__name__ for section in api.sections(component._arguments) if section not in public] == []
