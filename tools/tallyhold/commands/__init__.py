"""What each command does. `tallyhold.cli` imports one only when it is run.

None runs beside a system that does not load, or that clashes with another.
"""

from tallyhold_gateway.routes import refuse_clashing_routes

refuse_clashing_routes()
