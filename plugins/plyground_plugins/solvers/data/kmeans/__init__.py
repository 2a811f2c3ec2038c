"""K-means: rows gathered around a few centres."""

from plyground_plugins.solvers.data.kmeans.lloyd import Lloyd
from plyground_plugins.solvers.data.kmeans.problem import Kmeans

__all__ = ["Kmeans", "Lloyd"]
