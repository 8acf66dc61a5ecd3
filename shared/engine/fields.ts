// The field schemas of commands and views. No message quotes the input.

import * as v from 'valibot';
import { normaliseCode } from './codes.ts';
import { isDate } from './days.ts';
import { DESCRIPTION, NAME, parseText, type TextLimit } from './text.ts';

/** Attaches the description that the protocol reference prints. */
export function doc<Schema extends v.GenericSchema>(text: string, schema: Schema): Schema {
  return { ...schema, description: text };
}

/** A string that `parse` must accept. If it returns a `Refusal`, the command is refused with that reason. */
export function createTextSchema<Output>(
  parse: (input: string) => { value: Output } | { message: string },
): v.GenericSchema<string, Output> {
  return v.pipe(
    v.string('It must be text.'),
    v.rawTransform(({ dataset, addIssue, NEVER }) => {
      const result = parse(dataset.value);
      if ('value' in result) return result.value;
      addIssue({ message: result.message, input: result });
      return NEVER;
    }),
  );
}

export function createIntegerSchema(min: number, max?: number): v.GenericSchema<number> {
  const message = `It must be a whole number from ${min}${max === undefined ? '' : ` to ${max}`}.`;
  const atLeast = v.pipe(v.number(message), v.integer(message), v.minValue(min, message));
  return max === undefined ? atLeast : v.pipe(atLeast, v.maxValue(max, message));
}

export function createEnumSchema<const Options extends readonly string[]>(
  options: Options,
): v.GenericSchema<Options[number]> {
  return v.picklist(options, `It must be one of ${options.join(', ')}.`);
}

export function createLimitedTextSchema(limit: TextLimit): v.GenericSchema<string> {
  return createTextSchema((input) => {
    const result = parseText(input, limit);
    return result.ok ? { value: result.text } : result.refusal;
  });
}

const shortText = v.pipe(v.string('It must be text.'), v.maxLength(128, 'It can have at most 128 characters.'));

const DATE_MESSAGE = 'It must be a date, as YYYY-MM-DD.';

export const date = v.pipe(v.string(DATE_MESSAGE), v.check(isDate, DATE_MESSAGE));
export const flag = v.boolean('It must be true or false.');
export const code = doc('A code, in any case.', v.pipe(shortText, v.transform(normaliseCode)));
export const name = doc('1 to 24 visible characters.', createLimitedTextSchema(NAME));
export const description = doc('Up to 140 characters.', v.optional(createLimitedTextSchema(DESCRIPTION), ''));
export const key = doc('Any short text. The same player and key give the same game.', v.optional(shortText));
export const playerId = doc('A player’s public id.', shortText);

export const seq = doc('Rises with every change to the game. Drop a view with a lower one than you have.', v.number());
export const isBot = doc('Whether a program is playing.', v.boolean());

export function createTimestampSchema(description: string): v.GenericSchema<number> {
  return doc(`${description}, in milliseconds since 1970 by the server’s clock.`, v.number());
}

/** The schema of `unsubscribe`, on a server with these kinds of game. */
export function createUnsubscribeSchema(games: string[]): v.GenericSchema<unknown, object> {
  return doc(
    'Stops the updates of the one game that is named. Answers with no view.',
    v.pipe(
      v.object(v.entriesFromList(games, v.optional(code))),
      v.check((codes) => Object.values(codes).filter(Boolean).length === 1, `Name one of: ${games.join(', ')}.`),
    ),
  );
}
