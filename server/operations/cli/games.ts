// `mazemind list` and `mazemind delete`
import type { Subject } from '../../../shared/engine/codes.ts';
import { formatCount } from '../../../shared/engine/count.ts';
import { cleanText } from '../../../shared/engine/text.ts';
import { mapInBatches } from '../../engine/runtime/batches.ts';
import { OperatorError } from '../../engine/runtime/operator-error.ts';
import type { StoreSettings } from '../../engine/store/open.ts';
import { getGamesIndex, readGames } from '../../services/players/dao.ts';
import { findPlayers } from '../../services/players/find.ts';
import { recordAction } from '../../services/players/operator-actions.ts';
import { isMadeByPlayers, type Operation, parseCode, resolveSubjects, runOperation } from './operate.ts';
import { createUnknownPlayerError } from './resolve-player.ts';
import { formatTable, formatTime } from './table.ts';

interface GameRow {
  kind: string;
  code: string;
  title: string;
  players: number;
  createdAt: number;
  authorId?: string;
}

export function runList(options: StoreSettings & { name?: string; json?: boolean }): Promise<void> {
  return runOperation(options, async (operation) => {
    if (options.name !== undefined) return listPlayers(operation, options.name, options.json);
    const rows = await describeGames(operation, await operation.engine.catalogue.listGames());
    console.log(options.json ? JSON.stringify(rows, null, 2) : formatGamesTable(rows));
  });
}

export function runDelete(input: string, settings: StoreSettings): Promise<void> {
  return runOperation(settings, async (operation) => {
    const { engine, storeLocation } = operation;
    const row = await findGame(operation, input);
    if (!row)
      throw new OperatorError(
        `${storeLocation} has no game with the code "${parseCode(input)}": "mazemind list" shows them all.`,
      );
    const subject = { game: row.kind, code: row.code };
    await engine.catalogue.delete(subject);
    await recordAction(engine.db, { action: 'delete', ...subject });
    console.log(`Deleted the ${row.kind} ${row.code}, "${row.title}", with ${formatCount(row.players, 'player')}.`);
  });
}

/** Only a code that no built-in game has costs a scan, for the kinds that an application adds. */
async function findGame(operation: Operation, input: string): Promise<GameRow | undefined> {
  const [builtInGame] = await describeGames(operation, resolveSubjects(operation, input));
  if (builtInGame) return builtInGame;
  const code = parseCode(input);
  const subjects = (await operation.engine.catalogue.listGames()).filter((subject) => subject.code === code);
  return (await describeGames(operation, subjects))[0];
}

async function listPlayers(operation: Operation, query: string, isJson: boolean | undefined): Promise<void> {
  const { db, bans } = operation.engine;
  const found = await findPlayers(db, query);
  if (found.length === 0) throw createUnknownPlayerError(query);
  const players = await mapInBatches(found, async ({ playerId, profile: { name, earlierNames = [], kinds = [] } }) => {
    const indexed = await Promise.all(kinds.map((kind) => readGames(db, playerId, getGamesIndex(kind))));
    return {
      playerId,
      name,
      earlierNames,
      banned: bans.has(playerId),
      games: await describeGames(operation, indexed.flat()),
    };
  });
  if (isJson) return console.log(JSON.stringify(players, null, 2));
  const sections = players.map(({ playerId, name, earlierNames, banned, games }) => {
    const earlier = earlierNames.length > 0 ? `, earlier "${earlierNames.join('", "')}"` : '';
    return `${name ? `"${name}"` : 'No name'}, id ${playerId}${earlier}${banned ? ', banned' : ''}\n${formatGamesTable(games)}`;
  });
  console.log(sections.join('\n\n'));
}

/** Describes the `subjects` that exist and that players created, newest first. */
async function describeGames(operation: Operation, subjects: Subject[]): Promise<GameRow[]> {
  const games = subjects.filter((subject) => isMadeByPlayers(operation, subject));
  const rows = await mapInBatches(games, async (subject): Promise<GameRow[]> => {
    const summary = await operation.engine.catalogue.describe(subject);
    if (!summary) return [];
    const { title, players, createdAt, authorId } = summary;
    return [{ kind: subject.game, code: subject.code, title: cleanText(title), players, createdAt, authorId }];
  });
  return rows.flat().sort((a, b) => b.createdAt - a.createdAt);
}

function formatGamesTable(rows: GameRow[]): string {
  if (rows.length === 0) return 'There are no games.';
  const cells = rows.map((row) => [
    row.code,
    row.kind,
    formatTime(row.createdAt),
    `${row.players}`,
    row.authorId ?? '',
    row.title,
  ]);
  return formatTable([['CODE', 'KIND', 'MADE (UTC)', 'PLAYERS', 'AUTHOR', 'TITLE'], ...cells]);
}
