// The maze's interface to the services: listing and deleting stored mazes, and reading a player's daily result.
import { CLASSIC_CODE } from '../../../shared/games/maze/codes.ts';
import type { GameSummary, Participation, StoredGames } from '../../engine/registry/stored-games.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { toScore } from './board.ts';
import { erasePlayer, readPlayer } from './dao.ts';
import { MazeKeys } from './keys.ts';
import { listPlayers } from './paging.ts';
import { getBestRun, getBoardLeague } from './player.ts';
import { removeName } from './remove.ts';
import type { MazeRepository } from './repository.ts';

export function createStoredMazes(db: Database, mazes: MazeRepository): StoredGames {
  return {
    describe: (db, code) => describeMaze(db, mazes, new MazeKeys(code)),
    listPlayers: (code) => listParticipations(db, new MazeKeys(code)),
    async forget(code, playerId) {
      const keys = new MazeKeys(code);
      await db.transact(keys.partition, (tx) => erasePlayer(tx, keys, playerId));
    },
    async delete(code) {
      const keys = new MazeKeys(code);
      await db.transact(keys.partition, async (tx) => {
        if ((await tx.get(keys.record))[0]) tx.erase();
      });
    },
    async removeName(code, matches) {
      const keys = new MazeKeys(mazes.getKeys(code).code);
      const [record] = (await db.read(keys.partition, [keys.record])).values;
      return record && removeName(db, keys, matches);
    },
  };
}

async function describeMaze(db: Database, { plans }: MazeRepository, keys: MazeKeys): Promise<GameSummary | undefined> {
  const { values, lists } = await db.read(
    keys.partition,
    [keys.record],
    [
      { index: keys.lastSteps, count: { above: -1, below: Number.MAX_VALUE } },
      { index: keys.lastSteps, skip: 0, take: 1 },
    ],
  );
  const [record] = values;
  if (!record) return undefined;
  const [[count], [latest]] = lists;
  const { authorId, createdAt = keys.date ? Date.parse(keys.date) : 0 } = record;
  return {
    title: (await plans.read(db, keys, record)).maze.title,
    players: count?.score ?? 0,
    createdAt,
    activeAt: Math.max(createdAt, (latest?.score ?? 0) * 60_000),
    authorId,
    isPermanent: authorId !== undefined || keys.code === CLASSIC_CODE,
  };
}

async function listParticipations(db: Database, keys: MazeKeys): Promise<Participation[]> {
  const [{ authorId, createdAt = 0 } = {}] = (await db.read(keys.partition, [keys.record])).values;
  const participations = new Map<string, Participation>(
    authorId ? [[authorId, { playerId: authorId, at: createdAt, owns: true }]] : [],
  );
  for await (const { playerId, player } of listPlayers(db, keys)) {
    const { name, description, at } = player;
    const profile = name ? { name, description } : {};
    participations.set(playerId, { ...participations.get(playerId), playerId, ...profile, at, day: keys.date });
  }
  return [...participations.values()];
}

/** A player's result in one day's maze, and its rank on that day's board. */
export interface DailyResult {
  maze: string;
  /** Used up to the victory that counts, or so far. */
  lives: number;
  /** On a day that ranked best scores, the score. */
  points?: number;
  score?: number;
  ms?: number;
  rank?: number;
  of?: number;
}

/** `code` is a dated code. Returns undefined if the player never entered. */
export async function readDailyResult(db: Database, code: string, playerId: string): Promise<DailyResult | undefined> {
  const keys = new MazeKeys(code);
  const player = await readPlayer(db, keys, playerId);
  const best = player && getBestRun(player);
  if (!player || !best) return player && { maze: code, lives: player.lives };
  const { rank, memberCount } = await keys
    .getBoard(getBoardLeague(player))
    .readStanding(db, keys.partition, toScore(best));
  const { lives, score, points = score, ms } = best;
  return { maze: code, lives, points, score, ms, rank, of: memberCount };
}
