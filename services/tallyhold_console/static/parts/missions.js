/** The columns that every list of missions has. */

import { referenceLink } from "../ui/links.js";
import { badge, muted } from "../ui/widgets.js";

const TONES = { running: "info", won: "good", lost: "bad" };
/** The pauses that no player caused, and that an operator should look into. */
const TROUBLES = { ledger_behind: "waits for the ledger", fault: "stopped by a fault" };

function statusOf({ status, pause_reason: why }) {
  return TROUBLES[why] ? badge(TROUBLES[why], "warn") : badge(status, TONES[status]);
}

export const MISSION_COLUMNS = {
  "~Mission": (mission) => referenceLink(mission.id),
  Level: (mission) => [mission.level, " ", muted(mission.difficulty)],
  Status: statusOf,
};
