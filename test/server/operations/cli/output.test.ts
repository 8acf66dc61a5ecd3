import { encode } from 'uqr';
import { expect, test } from 'vitest';
import { createJsonLogger } from '../../../../server/engine/runtime/log.ts';
import { formatBanner } from '../../../../server/operations/cli/banner.ts';

const ESC = '\x1b';
const LAN = { host: '192.168.1.20' };

/** Which half-cells a terminal would paint dark, in the lines that hold the code. */
function renderCells(text, theme) {
  return text
    .split('\n')
    .filter((line) => line.includes('█'))
    .flatMap((line) => {
      const forced = new RegExp(`${ESC}\\[38;5;231;48;5;16m(.*)${ESC}\\[0m$`).exec(line);
      const isInkDark = !forced && theme === 'light';
      const cells = [...(forced?.[1] ?? line.slice(2))];
      return ['█▀', '█▄'].map((inked) => cells.map((cell) => inked.includes(cell) === isInkDark));
    });
}

test.each(['dark', 'light'])('on a %s terminal the QR code is dark on light, with its whole quiet zone', (theme) => {
  const { data } = encode('http://192.168.1.20:3000', { border: 4 });
  expect(renderCells(formatBanner(LAN, 3000, '/data', true), theme).slice(0, data.length - 1)).toEqual(
    data.slice(0, -1),
  );
});

test('the banner has no colour codes in a file, and no QR code when no phone could join', () => {
  expect(formatBanner(LAN, 3000, '/data', false)).not.toContain(ESC);
  expect(formatBanner({ host: '127.0.0.1' }, 3000, '/data', true)).not.toMatch(/phones|█/);
});

test('any text in the log is one line of JSON that does nothing to a terminal', () => {
  const lines = [];
  const text = `Zoë\n{"level":"fatal"}${ESC}[2J\u009b2J\u202e\u2028\u007f`;
  createJsonLogger({ write: (line) => lines.push(line) }).error({ err: new Error(text) }, text);
  expect(lines).toEqual([expect.stringMatching(/^[ -~ë]+\n$/)]);
  expect(JSON.parse(lines[0])).toMatchObject({ level: 'error', msg: text, err: { message: text } });
});
