import { beforeEach, expect, test } from 'vitest';
import { formatError } from '../../../../../client/web/engine/components/format-error.ts';
import { Refusal } from '../../../../../shared/engine/refusal.ts';
import { loadEnglishMessages } from '../../../../support/messages.ts';

beforeEach(loadEnglishMessages);

const createError = (code, details) => new Refusal(code, 'For a program.', { reason: 'unlisted', ...details });

test.each([
  ['a stale step', createError('stale'), /^The game had already moved on/],
  ['an unknown reason', createError('invalid'), /^That was not accepted/],
  ['a rate limit', createError('rate_limited', { retryAfterMs: 4200 }), /Try again in 5 seconds\.$/],
  [
    'a reason with parameters',
    createError('invalid', { reason: 'text_too_long', parameters: { field: 'name', max: 24 } }),
    /^A name can have at most 24 characters\.$/,
  ],
  ['a bug in the page', new TypeError('x is undefined'), /^Something went wrong/],
])('formats %s from the catalogue, and never from the error’s message', (_, error, expected) => {
  expect(formatError(error)).toMatch(expected);
});
