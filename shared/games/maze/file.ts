import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { type ParsedMaze, parseMaze } from './definition.ts';
import { createFailure, createFault, type Fault, formatValue, joinPath } from './fault.ts';
import type { Maze } from './maze.ts';

export const MAX_FILE_BYTES = 1_000_000;
/** The depth of `rooms[2].doors[0]`. */
const MAX_PATH_DEPTH = 4;

const SYNTAX_REASONS = {
  InvalidSymbol: 'json_invalid_symbol',
  PropertyNameExpected: 'json_field_expected',
  ValueExpected: 'json_value_expected',
  ColonExpected: 'json_colon_expected',
  CommaExpected: 'json_comma_expected',
  EndOfFileExpected: 'json_trailing_content',
  InvalidCommentToken: 'json_comment',
  UnexpectedEndOfComment: 'json_comment',
  UnexpectedEndOfString: 'json_unclosed_text',
  InvalidCharacter: 'json_control_character',
  InvalidEscapeCharacter: 'json_invalid_escape',
  InvalidNumberFormat: 'json_invalid_literal',
  UnexpectedEndOfNumber: 'json_invalid_literal',
  InvalidUnicode: 'json_invalid_literal',
  '<unknown ParseErrorCode>': 'json_invalid_literal',
} as const;

/** Decodes `bytes` as UTF-8, and parses them as `readMazeFile` does. */
export function readMazeBytes(bytes: Uint8Array): ParsedMaze {
  if (bytes.length > MAX_FILE_BYTES) return createFailure([createFault('', 'file_too_large')]);
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return createFailure([createFault('', 'file_not_utf8')]);
  }
  return readMazeFile(text);
}

/** As `parseMaze` for a file's text. The faults have a `line`, and are sorted by it. */
export function readMazeFile(content: string): ParsedMaze {
  // Node's `readFile` keeps a byte-order mark, and text copied from a web page has no-break spaces.
  const text = content.replace(/^\ufeff/, '').replaceAll('\u00a0', ' ');
  if (text.includes('\0')) return createFailure([createFault('', 'file_not_utf8')]);
  if (text.trim() === '') return createFailure([createFault('', 'file_empty')]);
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(text, errors, { disallowComments: true });
  } catch {
    // The parser recurses, so thousands of open brackets overflow the stack.
    return createFailure([createFault('', 'file_too_deep')]);
  }
  // Later syntax errors mostly follow from the first.
  const [error] = errors;
  if (error) return createFailure([{ ...toSyntaxFault(text, error), line: getLineNumber(text, error.offset) }]);

  const { offsets, duplicates } = indexTree(root);
  const parsed = parseMaze(JSON.parse(text));
  if (parsed.ok && duplicates.length === 0) return parsed;
  const faults = createFailure([...duplicates, ...(parsed.ok ? [] : parsed.faults)]).faults.map((fault) => {
    // A missing field has the offset of its parent.
    const offset = offsets.get(fault.place) ?? offsets.get(fault.place.replace(/\.\w+$/, ''));
    return offset === undefined ? fault : { ...fault, line: getLineNumber(text, offset) };
  });
  const getSortKey = (fault: Fault): number => fault.line ?? text.length;
  return { ok: false, faults: faults.sort((a, b) => getSortKey(a) - getSortKey(b)) };
}

/** Writes one room on each line, and omits default ids. */
export function writeMazeFile({ title, description, rows, columns, clues, rooms }: Maze): string {
  const header = formatFields({
    title,
    description: description || undefined,
    rows,
    columns,
    clues: clues || undefined,
  });
  const lines = rooms.map(({ id, description, penalty, doors, treasure, dark, region, given }, position) => {
    const room = {
      id: id === position + 1 ? undefined : id,
      description,
      penalty,
      doors,
      treasure,
      dark,
      region,
      given,
    };
    return `    { ${formatFields(room).join(', ')} }`;
  });
  return `{\n  ${header.join(',\n  ')},\n  "rooms": [\n${lines.join(',\n')}\n  ]\n}\n`;
}

function formatFields(fields: Record<string, unknown>): string[] {
  const formatJson = (value: unknown): string =>
    Array.isArray(value) ? `[${value.map(formatJson).join(', ')}]` : JSON.stringify(value);
  return Object.entries(fields).flatMap(([name, value]) =>
    value === undefined ? [] : `"${name}": ${formatJson(value)}`,
  );
}

function toSyntaxFault(text: string, { error, offset, length }: ParseError): Fault {
  const token = text.slice(offset, offset + length);
  const kind = printParseErrorCode(error);
  if (kind === 'CloseBraceExpected') return createFault('', 'json_unclosed', { bracket: '}' });
  if (kind === 'CloseBracketExpected') return createFault('', 'json_unclosed', { bracket: ']' });
  if (token === '') return createFault('', 'json_truncated');
  const reason = token.startsWith('```') ? 'json_markdown_fence' : SYNTAX_REASONS[kind];
  return createFault('', reason, { found: formatValue(token.replaceAll('"', '')) });
}

/** Returns the offset of each path, and a fault for each duplicate field, of which `JSON.parse` silently keeps the last. */
function indexTree(root: Node | undefined): { offsets: Map<string, number>; duplicates: Fault[] } {
  const offsets = new Map<string, number>();
  const duplicates: Fault[] = [];
  const queue = root ? [{ node: root, path: '', depth: 0 }] : [];
  for (const { node, path: parentPath, depth } of queue) {
    if (depth === MAX_PATH_DEPTH) break;
    const keys = new Set<string | number>();
    for (const [index, child] of (node.children ?? []).entries()) {
      const [name, value = child] = child.type === 'property' ? (child.children ?? []) : [];
      const key: string | number = name?.value ?? index;
      const path = joinPath(parentPath, key);
      if (keys.has(key)) duplicates.push(createFault(path, 'field_repeated', { found: formatValue(key) }));
      keys.add(key);
      offsets.set(path, child.offset);
      queue.push({ node: value, path, depth: depth + 1 });
    }
  }
  return { offsets, duplicates };
}

function getLineNumber(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}
