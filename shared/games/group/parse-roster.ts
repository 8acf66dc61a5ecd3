// Reads a list of names as it is pasted from a document or a spreadsheet.
import Papa from 'papaparse';
import { cleanText } from '../../engine/text.ts';

const LIST_MARKER = /^(\p{Nd}+\s*[.):、．-]|\p{Nd}+(?=\s)|[-*•–·])\s*/u;
/** A title or two may come before a header. */
const MAX_HEADER_ROW = 3;
const NOT_A_NAME = /@|^\P{L}*$/u;

/** Column headings in the pages' languages. */
const GIVEN_NAME_HEADING = /^((first|given) ?names?|forename|nombre|nome|prénom|vorname|名|الاسم الأول)$/i;
const FAMILY_NAME_HEADING =
  /^((last|family) ?names?|surname|apellidos?|sobrenome|apelido|nom( de famille)?|nachname|姓|اسم العائلة)$/i;
const FULL_NAME_HEADING =
  /^((full |student |pupil )?names?|(student|pupil)s?|alumn[oa]s?|alun[oa]s?|élèves?|schüler(in|innen)?|名前|氏名|الاسم)$/i;

/** Returns one name for each row of `text`. Under a header, only the name columns are used. */
export function parseRoster(text: string): string[] {
  const rows = parseRows(text, chooseDelimiter(text));
  const headerIndex = rows.slice(0, MAX_HEADER_ROW).findIndex((row) => row.some(isNameHeading));
  const header = rows[headerIndex];
  const columns = header && listNameColumns(header);
  return rows
    .slice(headerIndex + 1)
    .map((row) => columns?.map((column) => row[column] ?? '') ?? row)
    .map((cells) =>
      cells
        .filter((cell) => !NOT_A_NAME.test(cell))
        .join(' ')
        .replace(LIST_MARKER, ''),
    )
    .filter(Boolean);
}

/** A comma separates columns only under a header, since "Ruiz, Ana" is one name. */
function chooseDelimiter(text: string): string {
  const hasCommaHeader = parseRows(text, ',').some((row) => row.length > 1 && row.some(isNameHeading));
  return ['\t', ';'].find((delimiter) => text.includes(delimiter)) ?? (hasCommaHeader ? ',' : '\t');
}

function parseRows(text: string, delimiter: string): string[][] {
  // Line by line, so that a stray quote damages no other row. Such a line is taken as it is.
  return text
    .split(/[\r\n]+/)
    .filter(cleanText)
    .map((line) => {
      const { data, errors } = Papa.parse<string[]>(line, { delimiter });
      return ((errors.length === 0 && data[0]) || line.split(delimiter)).map(cleanText);
    });
}

function isNameHeading(cell: string): boolean {
  return [GIVEN_NAME_HEADING, FAMILY_NAME_HEADING, FULL_NAME_HEADING].some((heading) => heading.test(cell));
}

/** The given name comes first, except in Japanese. */
function listNameColumns(header: string[]): number[] {
  const columns = header.flatMap((cell, column) => (isNameHeading(cell) ? column : []));
  const isFirst = (column: number): number =>
    Number(GIVEN_NAME_HEADING.test(header[column] ?? '') && header[column] !== '名');
  return columns.sort((a, b) => isFirst(b) - isFirst(a));
}
