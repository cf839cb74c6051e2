import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cluster_core.addresses import overlapping, prefix_holding, within
from cluster_core.extras import require_extra
from cluster_core.names import digest, fitted


def test_ranges_overlap_and_nest_within_one_family_only():
    assert overlapping("172.16.0.0/12", ["::/0", "10.0.0.0/8", "172.30.0.0/16"]) == "172.30.0.0/16"
    assert overlapping("10.0.0.0/24", ["10.0.1.0/24"]) is None
    assert within("10.1.0.0/16", ["::/0", "10.0.0.0/8"])
    assert not within("10.0.0.0/7", ["10.0.0.0/8"])


@given(st.integers(1, 2**32))
def test_the_prefix_that_holds_some_addresses_is_the_longest_one(addresses):
    assert 2 ** (31 - prefix_holding(addresses)) < addresses <= 2 ** (32 - prefix_holding(addresses))


def test_derived_names_never_change_since_live_resources_bear_them():
    assert digest({"b": 1, "a": ["x"]}, 6) == digest({"a": ["x"], "b": 1}, 6) == "j69r3k"
    assert [fitted(name, 12) for name in ("prod-eu", "prod_eu", "production-europe", "é")] == [
        "prod-eu",
        "prod-i1u2xr",
        "produ-j50non",
        "ryic42",
    ]


@given(st.text(), st.integers(8, 60))
def test_any_name_can_be_fitted(name, limit):
    assert re.fullmatch(rf"(?=.{{1,{limit}}}$)[A-Za-z0-9]+(-[A-Za-z0-9]+)*", fitted(name, limit))


def test_a_missing_sdk_names_the_extra():
    with pytest.raises(ModuleNotFoundError, match=r"cluster-components\[aks\]"):
        require_extra("aks", "json", "no_such_sdk")
