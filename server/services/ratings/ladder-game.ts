import { LADDER_COMMANDS, type LadderView } from '../../../shared/engine/ladder.ts';
import type { Projection } from '../../engine/broadcast/topic.ts';
import { createViewProjection } from '../../engine/broadcast/topic.ts';
import { type Caller, createNotFoundRefusal, type Engine, type Game } from '../../engine/registry/game.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { rankRows } from '../leaderboards/leaderboard.ts';
import {
  getLadderPartition,
  getRatingScore,
  LADDER,
  LEADERBOARD,
  LIVE_INDEX,
  LIVE_MATCHES,
  RATED_PLAYERS,
} from './dao.ts';
import { toSeatRating } from './rating.ts';
import { createStoredLadders } from './stored.ts';

const LADDER_ROW_COUNT = 100;
const LIVE_ROW_COUNT = 20;
const MIN_RELOAD_MS = 500;

/** A backup can hold a match's start without the match, whose end would then never take it off the list. */
const MAX_LIVE_AGE_MS = 60 * 60_000;

/** Serves `ladder.look` for those of `games` that have a ladder. The first is the default. */
export function createLadderGame({ db }: Engine, games: { name: string; ladder?: string }[]): Game {
  const gameNames = new Map<string, string>();
  for (const { name, ladder } of games) {
    if (ladder === undefined) continue;
    if (gameNames.has(ladder)) throw new RangeError(`Two games have the ladder "${ladder}". Give one another.`);
    gameNames.set(ladder, name);
  }
  const [defaultLadder = ''] = gameNames.keys();

  async function readView(db: Database, ladder: string): Promise<LadderView> {
    const game = gameNames.get(ladder);
    if (!game) throw createNotFoundRefusal(LADDER);
    const ranges = [
      LEADERBOARD.getPageRange({ join: RATED_PLAYERS, take: LADDER_ROW_COUNT }),
      { index: LIVE_INDEX, join: LIVE_MATCHES, skip: 0, take: LIVE_ROW_COUNT },
    ] as const;
    const { seq, lists } = await db.read(getLadderPartition(ladder), [], ranges);
    const [players, matches] = lists;
    const rows = rankRows(players, ({ value }) => getRatingScore(value.rating)).map(
      ({ rank, member: playerId, value: { name = '', rating } }) => ({
        rank,
        playerId,
        name,
        ...toSeatRating(rating),
        games: rating.games,
      }),
    );
    const live = matches
      .filter(({ score: startedAt }) => startedAt + MAX_LIVE_AGE_MS > db.now().game)
      .map(({ member: code, value }) => ({ [game]: code, code, players: value }));
    return { kind: LADDER, ladder, seq, rows, live };
  }

  async function loadProjection(ladder: string): Promise<Projection> {
    const view = await readView(db, ladder);
    return { ...createViewProjection(view.seq, () => view), minReloadMs: MIN_RELOAD_MS };
  }

  return {
    name: LADDER,
    commands: LADDER_COMMANDS,
    workers: {
      'ladder.look': (caller: Caller, { ladder = defaultLadder }: { ladder?: string }) => readView(caller.db, ladder),
    },
    topic: (ladder) => ({
      partition: getLadderPartition(ladder),
      event: 'ladder.update',
      load: () => loadProjection(ladder),
    }),
    stored: createStoredLadders(db),
  };
}
