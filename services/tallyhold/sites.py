"""The pages that the gateway serves beside the API. It imports no service, so it is handed their folders."""

import tallyhold_console
import tallyhold_play

SITES = {"/console": tallyhold_console.FOLDER, "/play": tallyhold_play.FOLDER}
