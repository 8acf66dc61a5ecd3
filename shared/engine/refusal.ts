import type { View } from './commands.ts';

/** The error codes, in the order in which they are checked. */
export const ERRORS = {
  rate_limited: 'A rate limit was exceeded. Nothing changed; send the command again after `retryAfterMs`.',
  invalid: 'The command or its payload is malformed. The message names the fault.',
  not_found: 'No game has that code.',
  forbidden: 'This player may not do that.',
  stale: 'The `step`, `turn` or `round` is not the current one. Nothing changed; the answer has the current view.',
  not_playing: 'The game is not at a point where that can be done. The answer has the current view.',
  full: 'There is no seat left. The answer has the spectator’s view.',
  unavailable: 'The store did not answer, so the outcome is unknown. Send the same command again.',
  failed: 'The server had an internal error, and has logged it.',
} as const;
export type ErrorCode = keyof typeof ERRORS;

export type ErrorParameters = Record<string, string | number>;

export interface WireError {
  code: ErrorCode;
  /** A stable identifier of the cause, for programs and translations. */
  reason: string;
  parameters: ErrorParameters;
  /** In English. Its wording may change. */
  message: string;
  retryAfterMs?: number;
}

export type Answer<V = View> = { ok: true; view: V } | { ok: false; error: WireError; view?: View };

/** A command's error: thrown by the server's workers, and again by the client that receives the answer. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
  readonly code: ErrorCode;
  readonly reason: string;
  readonly parameters: ErrorParameters;
  readonly retryAfterMs?: number;
  readonly view?: View;

  constructor(
    code: ErrorCode,
    message: string,
    details: { reason: string; parameters?: ErrorParameters; retryAfterMs?: number; view?: View },
  ) {
    super(message);
    this.code = code;
    this.reason = details.reason;
    this.parameters = details.parameters ?? {};
    this.retryAfterMs = details.retryAfterMs;
    this.view = details.view;
  }
}

/** By reason, its error code and its English message. `{name}` in a message declares a parameter. */
export type ReasonTable = Record<string, readonly [code: ErrorCode, message: string]>;

export type ParameterName<Message> = Message extends `${string}{${infer Name}}${infer Rest}`
  ? Name | ParameterName<Rest>
  : never;

type ParameterArguments<Message> = [ParameterName<Message>] extends [never]
  ? []
  : [parameters: Record<ParameterName<Message>, string | number>];

export function createRefusal<Table extends ReasonTable, Reason extends keyof Table & string>(
  table: Table,
  reason: Reason,
  ...args: ParameterArguments<Table[Reason][1]>
): Refusal {
  const [code, template] = table[reason] as Table[Reason];
  const parameters: ErrorParameters = args[0] ?? {};
  const message = template.replace(/\{(\w+)\}/g, (_, name) => String(parameters[name]));
  return new Refusal(code, message, { reason, parameters });
}

export function toWireError({ code, reason, parameters, message, retryAfterMs }: Refusal): WireError {
  return { code, reason, parameters, message, retryAfterMs };
}

export function fromWireError(error: WireError, view?: View): Refusal {
  return new Refusal(error.code, error.message, { ...error, view });
}
