import { COMMAND_REASONS } from '../../../shared/engine/reasons.ts';
import { createRefusal, Refusal } from '../../../shared/engine/refusal.ts';

export interface ValidationIssue {
  /** The dotted path of the field. */
  field: string;
  message: string;
  /** A `Refusal` if the issue came from `createTextSchema` and has a reason of its own. */
  input?: unknown;
}

/** The message lists all `issues`. The reason is the first specific one among them, or else `invalid_field`. */
export function createValidationRefusal(issues: ValidationIssue[]): Refusal {
  const { reason, parameters } =
    issues.map(({ input }) => input).find((input) => input instanceof Refusal) ??
    createRefusal(COMMAND_REASONS, 'invalid_field', { field: issues[0]?.field ?? '' });
  return new Refusal('invalid', issues.map(({ message }) => message).join(' '), { reason, parameters });
}
