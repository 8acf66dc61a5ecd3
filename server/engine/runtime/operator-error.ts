/** An error that the operator can fix. Only its message is printed, so the message must name the fix. */
export class OperatorError extends Error {}

export function getErrorMessage(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.message || (error as NodeJS.ErrnoException).code || error.name;
}
