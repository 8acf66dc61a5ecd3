import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cleanText, DESCRIPTION, NAME, parseText } from '../../../shared/engine/text.ts';

const FAMILY = '👨\u200d👩\u200d👧\u200d👦';
const WALES = '🏴\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}';
const KEYCAP = '7\ufe0f\u20e3';
const RAINBOW = '🏳\ufe0f\u200d🌈';

test.each([
  ...['李雷', 'محمد', "O'Brien", '0', 'علی\u200cرضا', 'ශ්\u200dරී', '葛\u{e0100}', '👍🏽', '🇳🇿'],
  ...['രാഹുല്\u200d', 'രാഹുല്\u200d നായര്\u200d', 'ರಾಜ್\u200c'],
  ...[FAMILY, WALES, KEYCAP, RAINBOW, '<img src=x onerror=f()>', '=1+1', '__proto__'],
])('the name %s is kept as it is', (name) => {
  expect(parseText(name, NAME)).toEqual({ ok: true, text: name });
});

test.each([
  ['spaces around it', '  Zo\u00eb  ', 'Zo\u00eb'],
  ['a separate accent', '  Zoe\u0308  ', 'Zo\u00eb'],
  ['a direction override', '\u202eSam', 'Sam'],
  ['control characters', 'S\u0000a\u001bm\u007f', 'Sam'],
  ['line breaks and odd spaces', 'Sam\r\n\t\u00a0Lee', 'Sam Lee'],
  ['invisible padding', '\u3164\u2800Sam\u200b\ufeff\u{e0041}', 'Sam'],
  ['a great deal of padding', `Sam${'\u200b '.repeat(2000)}`, 'Sam'],
  ['joiners that join nothing', '\u200dS\u200da\u200cm\u200d', 'Sam'],
  ['a joiner behind a stray selector', '\ufe0f\u200d李', '李'],
  ['a Persian joiner typed twice', 'علی\u200c\u200cرضا', 'علی\u200cرضا'],
  ['a final joiner typed twice', 'ല്\u200d\u200d', 'ല്\u200d'],
  ['half an emoji', 'Sam\ud83d', 'Sam'],
  ['a tower of accents', `x${'\u0301'.repeat(200)}`, `x${'\u0301'.repeat(30)}`],
])('a name with %s is normalised', (_, input, text) => {
  expect(parseText(input, NAME)).toEqual({ ok: true, text });
});

test.each(['', '   ', '\u200b', '\u200d', '\u3164', '\u2800', '\u0301', '\ufe0f'])(
  '%j has nothing visible',
  (input) => {
    expect(parseText(input, NAME)).toMatchObject({
      ok: false,
      refusal: { reason: 'text_empty', message: 'A name needs at least one visible character.' },
    });
  },
);

test.each(['a', '李', 'e\u0301', '🇳🇿', FAMILY, WALES, KEYCAP, RAINBOW])('%s counts as one of 24 characters', (one) => {
  expect(parseText(one.repeat(24), NAME).ok).toBe(true);
  expect(parseText(one.repeat(25), NAME)).toMatchObject({
    ok: false,
    refusal: {
      reason: 'text_too_long',
      parameters: { field: 'name', max: 24 },
      message: 'A name can have at most 24 characters.',
    },
  });
});

test('a name over 1 kB is refused, however few its characters', () => {
  expect(parseText(`x${'\u0301'.repeat(512)}`, NAME).ok).toBe(false);
});

test('a description has 0 to 140 characters', () => {
  expect([0, 140, 141].map((length) => parseText('a'.repeat(length), DESCRIPTION).ok)).toEqual([true, true, false]);
});

test('cleaned text is safe to show, and cleaning it again changes nothing', () => {
  const tricky = fc.constantFrom(...' \nae李ر്🏴\u0301\u0958\u200b\u200c\u200d\u202e\ufe0f\u{e0067}\u{e007f}', '\ud83d');
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: tricky }), fc.string({ unit: 'binary' })), (input) => {
      const text = cleanText(input);
      expect(text).not.toMatch(/[\p{Cc}\p{Cs}\p{Bidi_Control}]|^[\s\u200c\u200d]|\s$|\P{M}[\u200c\u200d]$/u);
      expect(cleanText(text)).toBe(text);
      expect(parseText(text, NAME)).toEqual(parseText(input, NAME));
    }),
    { seed: 24, numRuns: 3000 },
  );
});
