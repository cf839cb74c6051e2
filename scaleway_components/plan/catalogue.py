"""Scaleway's places and Instance types. The lists grow, so a miss only ever warns."""

import re

REGIONS = ("fr-par", "nl-ams", "pl-waw", "it-mil")
ZONES = (*(f"{region}-{number}" for region in REGIONS[:3] for number in (1, 2, 3)), "it-mil-1")

REGION = re.compile("[a-z]{2}-[a-z]{3}")
ZONE = re.compile(f"{REGION.pattern}-[1-9][0-9]?")

_LOCAL_STORAGE_GB = {
    "STARDUST1-S": 10,
    "DEV1-S": 20,
    "DEV1-M": 40,
    "DEV1-L": 80,
    "DEV1-XL": 120,
    "GP1-XS": 150,
    "GP1-S": 300,
    "GP1-M": 600,
    "GP1-L": 600,
    "GP1-XL": 600,
    "RENDER-S": 400,
}
_BLOCK_ONLY = (
    "PLAY2", "PRO2", "POP2", "BASIC2", "BASIC3", "STANDARD2", "STANDARD3", "COMPUTE3", "MEMORY3", "COPARM1", "L4",
)  # fmt: skip
RETIRED_FAMILIES = ("START1", "VC1S", "VC1M", "VC1L", "X64")
FAMILIES = (*_BLOCK_ONLY, "STARDUST1", "DEV1", "GP1", "RENDER", "ENT1", "GPU", "H100", "L40S")


def family(instance_type: str) -> str:
    return instance_type.partition("-")[0]


def local_storage_gb(instance_type: str) -> int | None:
    """The largest local volume of a type, or `None` if that is not known."""
    return 0 if family(instance_type) in _BLOCK_ONLY else _LOCAL_STORAGE_GB.get(instance_type)


def region_of(place: str) -> str | None:
    """The region that a zone or a region is in, if it has the form of either."""
    return place[:6] if REGION.fullmatch(place) or ZONE.fullmatch(place) else None


def place_of(resource_id: str) -> str | None:
    """The zone or region in front of an id, if there is one."""
    place, slash, _ = resource_id.partition("/")
    return place if slash and region_of(place) else None
