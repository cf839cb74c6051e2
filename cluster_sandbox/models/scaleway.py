"""Echoes every resource."""

from ..model import Package

PACKAGE = Package()
