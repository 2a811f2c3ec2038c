"""Exam timetabling: nobody is in two places at once, and no room is overfull."""

from plyground_plugins.solvers.timetable.problem import Timetable

__all__ = ["Timetable"]
