"""The same for native code. It stands apart because it imports Numba."""

from plyground.kernel import calls
from plyground.kernel.intrinsics import prefetch
from plyground.kernel.storing import stored

__all__ = ["calls", "prefetch", "stored"]
