"""The messages of the wire protocol, each declared once for both ends.

A request names its reply: `Request[Created]` is answered by an `ok` with the fields of `Created`.
"""

from plyground.protocol.events import *  # noqa: F403
from plyground.protocol.parts import *  # noqa: F403
from plyground.protocol.replies import *  # noqa: F403
from plyground.protocol.requests import *  # noqa: F403
