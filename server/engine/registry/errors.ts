import type { Logger } from 'pino';
import QuickLRU from 'quick-lru';
import { COMMAND_REASONS } from '../../../shared/engine/reasons.ts';
import { createRefusal, Refusal } from '../../../shared/engine/refusal.ts';
import { getErrorMessage } from '../runtime/operator-error.ts';
import { StoreUnavailable } from '../store/core/contract.ts';

const LOG_INTERVAL_MS = 10_000;
const MAX_TRACKED_ERRORS = 100;

/** `context` adds fields to the log line, such as `game` and `code`. */
export type ErrorReporter = (error: unknown, context?: object) => void;

/** Converts a thrown value to the error that the player receives. Anything but a `Refusal` is reported. */
export function toRefusal(error: unknown, report: ErrorReporter): Refusal {
  if (error instanceof Refusal) return error;
  report(error);
  return createRefusal(COMMAND_REASONS, error instanceof StoreUnavailable ? 'store_unavailable' : 'internal_error');
}

/** Logs identical errors at most once per `LOG_INTERVAL_MS`, because an outage fails thousands of commands alike. */
export function createErrorReporter(log: Logger): ErrorReporter {
  const loggedKeys = new QuickLRU<string, true>({ maxSize: MAX_TRACKED_ERRORS, maxAge: LOG_INTERVAL_MS });
  return (error, context) => {
    const key = error instanceof StoreUnavailable ? 'store' : JSON.stringify([getErrorMessage(error), context]);
    if (loggedKeys.has(key)) return;
    loggedKeys.set(key, true);
    if (error instanceof StoreUnavailable) log.warn({ reason: error.message }, 'store unavailable');
    else log.error({ ...context, err: error }, 'unexpected error');
  };
}
