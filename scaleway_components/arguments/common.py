"""Kinds of value that Kapsule and kOps share."""

from typing import Annotated

from cluster_core.values import Reads, word


def _lower(value: object) -> str:
    return word(value).lower().replace("_", "-")


def _product(value: object) -> str:
    name = word(value).upper().replace("_", "-")
    return "external" if name == "EXTERNAL" else name


LowerCase = Annotated[str, Reads(_lower, "string")]
"""A region, a zone or a tier, which Scaleway writes like `fr-par-1`."""
ProductType = Annotated[str, Reads(_product, "string")]
"""A commercial type, which Scaleway writes like `PRO2-XS`."""
