"""The pages that the gateway serves beside the API. It imports no service, so it is handed their folders."""

import tallyhold_play

SITES = {"/play": tallyhold_play.FOLDER}
