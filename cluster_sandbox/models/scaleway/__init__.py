"""Scaleway, as the Terraform provider behind pulumiverse-scaleway presents it."""

from ...model import Package
from . import dns, instances, kapsule, load_balancers, network

PACKAGE = Package(models=[*dns.MODELS, *network.MODELS, *kapsule.MODELS, *instances.MODELS, *load_balancers.MODELS])
