export const MIN_TEAM_SEATS = 2;
export const MAX_TEAM_SEATS = 4;

/** After this long away, a seat's clues pass to a teammate and the team no longer waits for it. */
export const ABSENCE_TIMEOUT_MS = 30_000;
