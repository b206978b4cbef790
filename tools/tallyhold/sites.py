"""The pages that the gateway serves beside the API. It imports no service, so it is handed their folders."""

import tallyhold_console
import tallyhold_play

SITES = {"/console": (tallyhold_console.FOLDER, None), "/play": (tallyhold_play.FOLDER, "kingdom")}
"""By path: the folder, and the system that must be on for it to be served."""
