// Generates docs/reference.md from the protocol's schemas. A test checks the page, and `npm run reference` rewrites it.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import * as v from 'valibot';
import { EVENTS } from '../shared/engine/events.ts';
import { code, createUnsubscribeSchema, doc, key, name } from '../shared/engine/fields.ts';
import { LADDER_COMMANDS, LADDER_EVENTS, LadderView } from '../shared/engine/ladder.ts';
import { MatchList, MatchView, SeatRating, SeatView } from '../shared/engine/match.ts';
import { ERRORS } from '../shared/engine/refusal.ts';
import { MazeDetails } from '../shared/games/maze/protocol.ts';
import { REASONS } from '../shared/games/reasons.ts';
import { type SchemaNode, SchemaPrinter } from './schema-printer.ts';

const GAMES = new URL('../shared/games/', import.meta.url);
const protocolFiles = readdirSync(GAMES)
  .map((game) => new URL(`${game}/protocol.ts`, GAMES))
  .filter((file) => existsSync(file));

/** Every export of the games' protocol files. An export's name determines its section. */
const EXPORTS = (await Promise.all(protocolFiles.map(readExports))).flat();
const filterExports = (pattern: RegExp): [string, object][] => EXPORTS.filter(([exported]) => pattern.test(exported));
const mergeExports = (pattern: RegExp): object =>
  Object.assign({}, ...filterExports(pattern).map(([, table]) => table));

/** The match engine builds these schemas for each definition. A test compares the names with a server's. */
const MATCH_COMMANDS = {
  'GAME.create': doc('Creates a match and takes its first seat.', v.object({ name, key })),
  'GAME.find': doc('Quick match.', v.object({ name })),
  'GAME.list': doc('Answers with a `MatchList`.', v.object({})),
  'GAME.look': doc('Answers with the view.', v.object({ GAME: code })),
  'GAME.join': doc('Takes a free seat.', v.object({ GAME: code, name })),
  'GAME.start': doc('Creator only. Starts with the seats that are taken.', v.object({ GAME: code })),
  'GAME.addBot': doc('Creator only, in a game with bots.', v.object({ GAME: code, bot: v.string() })),
  'GAME.resign': doc('Leaves the match.', v.object({ GAME: code })),
  'GAME.cancel': doc('Leaves it, unless it has started.', v.object({ GAME: code })),
  'GAME.claim': doc('Removes a player who has been away for 30 s.', v.object({ GAME: code })),
  'GAME.rematch': doc('Answers with the next match.', v.object({ GAME: code })),
};

const GAME_EVENTS = { ...mergeExports(/_EVENTS$/), ...LADDER_EVENTS };
const subscribableGames = [...new Set(Object.keys(GAME_EVENTS).map(getGameName))];
export const ALL_EVENTS = { ...EVENTS, ...GAME_EVENTS };
export const COMMANDS = {
  ...mergeExports(/_COMMANDS$/),
  ...LADDER_COMMANDS,
  ...MATCH_COMMANDS,
  unsubscribe: createUnsubscribeSchema(subscribableGames),
};
export const VIEWS = { ...Object.fromEntries(filterExports(/^[A-Z]\w+View$/)), LadderView };
const PARTS = {
  ...Object.fromEntries(filterExports(/^[A-Z][a-z](?!\w*View$)/)),
  MatchView,
  SeatView,
  SeatRating,
  MatchList,
};

/** Returns the exports in the order of the file, since a module may list them in any. */
async function readExports(file: URL): Promise<[string, object][]> {
  const protocol = await import(file.href);
  const declarations = readFileSync(file, 'utf8').matchAll(/^export const (\w+)/gm);
  return [...declarations].map(([, exported = '']) => [exported, protocol[exported]]);
}

function getGameName(command: string): string {
  return command.replace(/\..*/, '');
}

function listSchemas(table: object): [string, SchemaNode][] {
  return Object.entries(table);
}

function groupBy<Item>(items: Item[], getKey: (item: Item) => string): [string, Item[]][] {
  return [...new Set(items.map(getKey))].map((group) => [group, items.filter((item) => getKey(item) === group)]);
}

function formatCodeBlock(entries: string[]): string {
  return ['```ts', ...entries, '```'].join('\n');
}

function formatCommands(): string[] {
  const commands = listSchemas(COMMANDS);
  const printer = new SchemaPrinter(commands.map(([, schema]) => schema));
  return [
    '## Commands',
    '`GAME` stands for any [game with seats](your-game.md#seats), such as `race` or `team`. A field with a game’s name is its code, in any case.',
    '### Common fields of payloads',
    formatCodeBlock([printer.formatCommonFields()]),
    ...groupBy(commands, ([command]) => getGameName(command)).flatMap(([game, entries]) => [
      `### \`${game}\``,
      formatCodeBlock(entries.map(([command, schema]) => printer.formatPayload(command, schema))),
    ]),
  ];
}

function formatViews(): string[] {
  const namedSchemas = listSchemas({ ...VIEWS, ...PARTS });
  const events = listSchemas(ALL_EVENTS);
  const schemas = [...namedSchemas, ...events].map(([, schema]) => schema);
  const printer = new SchemaPrinter(schemas, namedSchemas, { MazeDetails: MazeDetails as SchemaNode });
  const formatTypes = (table: object): string[] =>
    listSchemas(table).flatMap(([title, schema]) => [
      `### \`${title}\``,
      formatCodeBlock([printer.formatNamedType(title, schema)]),
    ]);
  return [
    '## Events',
    formatCodeBlock(events.map(([event, schema]) => printer.formatPayload(event, schema))),
    '## Views',
    'A `Time` is in milliseconds since 1970, by the server’s clock.',
    '### Common fields of views',
    formatCodeBlock([printer.formatCommonFields()]),
    ...formatTypes(VIEWS),
    '## Parts',
    ...formatTypes(PARTS),
  ];
}

/** A reason is listed with the parameters of its message. */
function formatErrors(): string[] {
  const reasons = Object.entries(REASONS);
  const formatReason = (reason: string, message: string): string => {
    const parameters = new Set(message.match(/(?<=\{)\w+/g));
    return `\`${reason}${parameters.size > 0 ? ` {${[...parameters].join(', ')}}` : ''}\``;
  };
  return [
    '## Errors',
    'An error is `{ code, reason, parameters, message, retryAfterMs? }`. Each code is listed with its reasons and their `parameters`, which are stable. The wording of `message` is not.',
    ...Object.entries(ERRORS).flatMap(([errorCode, meaning]) => [
      `### \`${errorCode}\``,
      meaning,
      reasons
        .flatMap(([reason, [own, message]]) => (own === errorCode ? formatReason(reason, message) : []))
        .join(', '),
    ]),
  ];
}

export function generateReference(): string {
  const paragraphs = [
    '# Protocol reference',
    'Generated from the schemas by `npm run reference`. [The protocol](protocol.md) explains how the parts fit. A field with `?` is optional. One without a type is among the common fields of payloads or of views. A comment that would repeat is given only the first time.',
    ...formatCommands(),
    ...formatErrors(),
    ...formatViews(),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}
