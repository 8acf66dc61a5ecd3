// The error reasons that belong to no game. The tables are separate so that a page bundles only those it throws.
import type { ReasonTable } from './refusal.ts';

export const COMMAND_REASONS = {
  invalid_token: ['invalid', 'Connect with an auth.token of 21 to 64 random characters of A-Za-z0-9_-.'],
  not_authenticated: ['forbidden', 'Sign in to play.'],
  unknown_command: ['invalid', 'There is no such command. There are: {commands}.'],
  missing_acknowledgement: ['invalid', 'A command needs an acknowledgement: socket.emit(name, payload, ack).'],
  payload_not_object: ['invalid', 'The payload must be an object.'],
  payload_not_json: ['invalid', 'A payload must be JSON, with no binary parts.'],
  payload_too_deep: ['invalid', 'A payload can be nested at most {max} deep.'],
  invalid_field: ['invalid', '"{field}" is missing or invalid.'],
  game_not_found: ['not_found', 'No {game} has that code.'],
  path_not_found: ['not_found', 'There is nothing at that path.'],
  server_stopping: ['unavailable', 'This server is stopping. Send it again.'],
  store_unavailable: ['unavailable', 'The server cannot reach its store. Send it again.'],
  internal_error: ['failed', 'The server had an internal error, and has logged it.'],
} as const satisfies ReasonTable;

/** When the address's limit is the one exceeded, the message also says so. */
export const RATE_LIMIT_REASONS = {
  too_many_commands: ['rate_limited', 'Too many commands. Try again in {seconds} s.'],
  too_many_pending_commands: ['rate_limited', 'Too many commands are waiting for answers. Try again in {seconds} s.'],
  too_many_large_answers: ['rate_limited', 'Too many large answers. Try again in {seconds} s.'],
  too_much_stored: ['rate_limited', 'Too much has been stored. Try again in {seconds} s.'],
  too_many_new_games: ['rate_limited', 'Too many new games. Try again in {seconds} s.'],
  too_many_wrong_codes: ['rate_limited', 'Too many wrong codes. Try again in {seconds} s.'],
  too_many_new_connections: ['rate_limited', 'Too many new connections. Try again in {seconds} s.'],
  too_many_connections: ['rate_limited', 'Too many open connections. Try again in {seconds} s.'],
  too_many_requests: ['rate_limited', 'Too many requests. Try again in {seconds} s.'],
  too_many_large_downloads: ['rate_limited', 'Too many large downloads. Try again in {seconds} s.'],
  server_busy: ['rate_limited', 'The server is busy. Try again in {seconds} s.'],
} as const satisfies ReasonTable;

/** `field` is `name`, `description` or `title`. */
export const TEXT_REASONS = {
  text_too_long: ['invalid', 'A {field} can have at most {max} characters.'],
  text_empty: ['invalid', 'A {field} needs at least one visible character.'],
} as const satisfies ReasonTable;

export const PLAYER_REASONS = {
  profanity: ['invalid', 'That {field} has a word that is not allowed here: “{word}”.'],
  player_banned: ['forbidden', 'You have been banned from playing on this server.'],
  player_being_deleted: ['unavailable', 'A player’s data is being deleted. Send it again.'],
} as const satisfies ReasonTable;

/** Thrown by `connect()` itself. The server also checks `payload_too_long`. */
export const CLIENT_REASONS = {
  payload_too_long: ['invalid', 'A command can have at most {max} characters.'],
  command_cancelled: ['unavailable', 'That was cancelled before it was sent.'],
  connection_closed: ['unavailable', 'The connection was closed.'],
} as const satisfies ReasonTable;

/** From `refuse(message, code)` in an application's own game, which chooses both. Show `message` as it is. */
export const CUSTOM_REASONS = {
  refused_by_game: ['invalid', '{message}'],
} as const satisfies ReasonTable;
