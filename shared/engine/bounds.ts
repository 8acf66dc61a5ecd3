export const PROTOCOL_VERSION = 1;
export const TOKEN_PATTERN = /^[A-Za-z0-9_-]{21,64}$/;

/** A payload over either of these is refused as `invalid`. The length is that of its JSON. */
export const MAX_PAYLOAD_LENGTH = 64_000;
export const MAX_PAYLOAD_DEPTH = 8;
