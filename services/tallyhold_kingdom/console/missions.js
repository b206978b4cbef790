/** A player's missions, and the columns that every list of missions has. */

import { badge, empty, listPanel, muted, referenceLink } from "tallyhold/console";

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

export function missionsPanel(player) {
  const list = {
    path: "/v1/kingdom/missions",
    query: { limit: 5 },
    player,
    columns: MISSION_COLUMNS,
    none: () => empty("No missions"),
  };
  return listPanel({ title: "Missions" }, list);
}
