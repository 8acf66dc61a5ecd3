/** How many players a maze's frames follow by name. Any more are counted. */
export const SEAT_COUNT = 50;

/** How many rows of each board the frames carry. */
export const BOARD_ROW_COUNT = 20;

/** How many of the latest deaths and victories a whole frame carries. */
export const RECENT_EVENT_COUNT = 8;

/** The position that a frame gives for a room that its viewer may not see into. */
export const HIDDEN_POSITION = -1;
