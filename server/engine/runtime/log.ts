import { type DestinationStream, destination, type Logger, pino, stdTimeFunctions } from 'pino';

/** Characters that JSON does not escape and a terminal interprets: C1 controls, direction overrides, line separators. */
const TERMINAL_CONTROLS = /[\u007f-\u009f\u2028\u2029\p{Bidi_Control}]/gu;

/** One JSON object a line, by default on standard error, with control characters escaped. */
export function createJsonLogger(stream: DestinationStream = destination({ fd: 2, sync: true })): Logger {
  return pino(
    {
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      hooks: { streamWrite: (line) => line.replace(TERMINAL_CONTROLS, escapeCharacter) },
    },
    stream,
  );
}

function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
