"""What the cloud packages share. Programs need only the names exported here."""

from .pools import Autoscaling, Taint
from .problems import Problem, ValidationError

__all__ = ["Autoscaling", "Problem", "Taint", "ValidationError"]
