import { LEAGUES } from '../../../shared/engine/league.ts';
import { Refusal } from '../../../shared/engine/refusal.ts';
import { BOARD_ROW_COUNT, RECENT_EVENT_COUNT } from '../../../shared/games/maze/limits.ts';
import type { MazeEvent } from '../../../shared/games/maze/protocol.ts';
import type { Topic } from '../../engine/broadcast/topic.ts';
import type { Range } from '../../engine/store/core/contract.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { IndexEntry } from '../../engine/transactions/records.ts';
import { countMembers, parseDistribution } from '../../services/leaderboards/leaderboard.ts';
import { buildTopRows } from './board.ts';
import { getMinute, readPlayer, VICTORIES_MEMBER } from './dao.ts';
import type { MazeKeys, Plan } from './keys.ts';
import { readActivePlayers } from './paging.ts';
import type { PlanCache } from './plans.ts';
import type { Player } from './player.ts';
import { IDLE_TIMEOUT_MS, MazeProjection } from './projection.ts';
import { type ListedPlayer, readMaze } from './query.ts';
import type { ActivePlayer } from './seat-table.ts';
import { getSharedVisibility, getVisibleRooms, VisibilityCache } from './visibility.ts';

export function createMazeTopic(db: Database, plans: PlanCache, keys: MazeKeys): Topic {
  const visibility = new VisibilityCache((playerId) => readPlayer(db, keys, playerId));

  async function loadProjection(): Promise<MazeProjection> {
    const idleSince = db.now().wall - IDLE_TIMEOUT_MS;
    const activeRange = { index: keys.lastSteps, count: { above: getMinute(idleSince) - 1, below: Number.MAX_VALUE } };
    const { seq, record, status, players, counts } = await readMaze(db, keys, {
      players: [
        { index: keys.recentEndings, skip: 0, take: RECENT_EVENT_COUNT },
        ...LEAGUES.map((league) => keys.getBoard(league).getPageRange({ take: BOARD_ROW_COUNT })),
      ],
      counts: [
        activeRange,
        getEndingsRange(keys),
        ...LEAGUES.map((league) => keys.getBoard(league).getDistributionRange()),
      ],
    });
    const [recentPlayers = [], people = [], bots = []] = players;
    const [activeCount = [], endings = [], peopleTally = [], botsTally = []] = counts;
    const { players: activePlayers, seq: laterSeq } = await readActivePlayers(db, keys, activeRange, activeCount);
    const visibleRooms = getSharedVisibility(record, status);
    if (visibleRooms === undefined)
      for (const { playerId, player } of activePlayers) visibility.addVisibleRooms(playerId, getVisibleRooms(player));
    return new MazeProjection(
      {
        keys,
        seq,
        closed: status.closed,
        maxBoardRows: status.maxBoardRows,
        visibility: visibleRooms ?? visibility,
        activePlayers: activePlayers.filter(({ player }) => player.at > idleSince).flatMap(toActivePlayer),
        readLater: {
          seq: laterSeq,
          profiles: new Map(activePlayers.map(({ playerId, player }) => [playerId, getProfile(player)])),
        },
        graves: getDeathCounts(await plans.read(db, keys, record), endings),
        victories: getEndingCount(endings, VICTORIES_MEMBER),
        recent: listRecentEvents(recentPlayers),
        boards: { people: buildTopRows(people, 'people'), bots: buildTopRows(bots, 'bots') },
        ranked: {
          people: countMembers(parseDistribution(peopleTally)),
          bots: countMembers(parseDistribution(botsTally)),
        },
      },
      db,
    );
  }

  return {
    partition: keys.partition,
    event: 'maze.frame',
    load: () =>
      loadProjection().catch((error) => {
        if (error instanceof Refusal && error.code === 'not_found') return undefined;
        throw error;
      }),
  };
}

export function getEndingsRange(keys: MazeKeys): Range {
  return { index: keys.endings, min: 0 };
}

export function getDeathCounts({ maze }: Plan, endings: IndexEntry<unknown>[]): number[] {
  return maze.rooms.map((_, position) => getEndingCount(endings, String(position)));
}

function getEndingCount(endings: IndexEntry<unknown>[], ending: string): number {
  return endings.find(({ member }) => member === ending)?.score ?? 0;
}

function toActivePlayer({ playerId, player }: ListedPlayer): ActivePlayer[] {
  const { run, at } = player;
  if (run?.kind !== 'room') return [];
  return [{ playerId, profile: getProfile(player), position: run.position, health: run.health, at }];
}

function getProfile({ name, description, bot, lives }: Player): ActivePlayer['profile'] {
  return { name, description, bot, lives };
}

function listRecentEvents(players: ListedPlayer[]): MazeEvent[] {
  const timedEvents = players.flatMap(({ playerId, player: { name, bot, endings = [] } }) =>
    endings.map(([at, position, score, points]) => {
      const type = score === undefined ? 'death' : 'victory';
      return { at, event: { type, playerId, name, position, score, points, bot: bot || undefined } as const };
    }),
  );
  return timedEvents
    .sort((a, b) => a.at - b.at)
    .slice(-RECENT_EVENT_COUNT)
    .map(({ event }) => event);
}
