/** The server pings a connection from which it has received no packet for this long. */
export const PING_AFTER_MS = 3000;

/** Either end closes a connection that is idle for this long, which leaves 5 s to answer a ping. */
export const IDLE_TIMEOUT_MS = 8000;
