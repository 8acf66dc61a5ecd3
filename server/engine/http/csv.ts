import type { ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { stringify } from 'csv-stringify';
import { formatDate } from '../../../shared/engine/days.ts';
import type { Table } from '../registry/route.ts';

const MONTH =
  '(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)';

/** Text that a spreadsheet set to English would convert to a number, date or boolean. */
const AUTO_CONVERTED_PATTERNS = [
  /^(?!(0|[1-9]\d{0,10})$)[\d.(\p{Sc}][\d\s.,:/%eE+()\p{Sc}-]*$/u, // 007, 1e5, 3/4, 12:30, €5
  new RegExp(String.raw`^(?=.*\d)[\d\s/-]*${MONTH}[\d\s,/-]*$`, 'i'), // Mar 3, 3-March
  /^[\d:]+ [ap]m?$/i, // 3 pm
  /^(true|false|#n\/a|#[\w/]+[!?])$/i,
];

/**
 * Where a formula would begin in a spreadsheet that splits lines on semicolons or tabs, as German and French ones do.
 * Quoting does not help there, since the quote is not at the start of the cell as that spreadsheet parses it.
 */
const INNER_FORMULA = /[;\t\r\n](?=[\s"]*[=+@＝＋－＠-])/g;

/** The byte-order mark is what makes Excel read UTF-8, and a leading apostrophe is what keeps `=1+1` text. */
export async function sendCsv(response: ServerResponse, { filename, rows }: Table): Promise<void> {
  response.setHeader('Content-Type', 'text/csv; charset=utf-8');
  response.setHeader('Content-Disposition', `attachment; filename="${filename}"`);
  const csv = stringify({
    bom: true,
    record_delimiter: 'windows',
    escape_formulas: true,
    quoted_match: /[;\t]/,
    cast: { string: escapeCell, date: (date) => formatDate(date.getTime()) },
  });
  await pipeline(Readable.from(rows), csv, response);
}

function escapeCell(text: string): string {
  return AUTO_CONVERTED_PATTERNS.some((pattern) => pattern.test(text))
    ? `'${text}`
    : text.replace(INNER_FORMULA, "$&'");
}
