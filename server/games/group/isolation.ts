// Keeps the members of a roster apart from strangers, and enforces `groupsOnly`. Anything not listed here is refused.
import { formatDate } from '../../../shared/engine/days.ts';
import { createRefusal, type Refusal } from '../../../shared/engine/refusal.ts';
import { GROUP_REASONS } from '../../../shared/games/group/reasons.ts';
import { DAILY_CODE, getDailyCode } from '../../../shared/games/maze/codes.ts';
import { parseRoundCode } from '../../../shared/games/party/codes.ts';
import type { Caller, Game } from '../../engine/registry/game.ts';
import { derivePlayerId } from '../../engine/runtime/player-id.ts';
import { getBindingKey, getGroupPartition, getGroupPartyKey, requireMembership } from '../group-records/dao.ts';
import type { GroupParties } from '../party/for-groups.ts';
import type { Rosters } from './rosters.ts';

type Payload = Record<string, unknown>;
type Work = (caller: Caller, payload: never) => Promise<object | undefined>;

export interface IsolationOptions {
  rosters: Rosters;
  parties: GroupParties;
  /** The games whose matches are confined to their creator's pool. */
  pooledGames: string[];
}

/** Games that show a player nothing but their own data, or that check membership themselves. */
const UNRESTRICTED_GAMES = ['player', 'group', 'login'];
const PUBLIC_GAMES = ['ladder', 'puzzle'];
const PUBLIC_COMMAND = /^race\.daily$|\.(find|list)$/;
/** A public maze's code is a word. */
const PUBLIC_CODE = /^[a-z]/;

export function isolateRosters(game: Game, options: IsolationOptions): Game {
  if (UNRESTRICTED_GAMES.includes(game.name)) return game;
  const { rosters } = options;
  return mapWorkers(game, (work, command) => {
    async function runChecked(caller: Caller, payload: Payload): Promise<object | undefined> {
      const group = await rosters.findGroup(caller);
      if (!group) return work(caller, payload as never);
      const [confinedCommand, confinedPayload] = await confineCommand(
        options,
        { game: game.name, command, group },
        caller,
        payload,
      );
      return game.workers[confinedCommand]?.(caller, confinedPayload as never);
    }
    return (caller, payload) =>
      rosters.isKnownToBePublic(caller) ? work(caller, payload) : runChecked(caller, payload);
  });
}

/** Returns the command and payload to run for a member of `group`'s roster, or throws. */
async function confineCommand(
  { parties, pooledGames }: IsolationOptions,
  { game, command, group }: { game: string; command: string; group: string },
  caller: Caller,
  payload: Payload,
): Promise<[command: string, payload: Payload]> {
  const { db } = caller;
  const playerId = derivePlayerId(caller.token);
  const code = String(payload[game] ?? '');
  const party = game === 'party' ? code : parseRoundCode(code)?.party;
  const { values } = await db.read(getGroupPartition(group), [getBindingKey(playerId), getGroupPartyKey(party ?? '')]);
  const [memberId, groupParty] = values;
  if (!memberId) throw createRefusal(GROUP_REASONS, 'group_login_revoked');
  if (groupParty) return [command, payload];

  const membership = await requireMembership(db, group, playerId);
  const { wall } = db.now();
  const isDailyMaze = game === 'maze' && [DAILY_CODE, getDailyCode(wall)].includes(code);
  const isDailyCode = command === 'race.daily' && (payload.date ?? formatDate(wall)) === formatDate(wall);
  if (isDailyMaze || isDailyCode) {
    const { maze, race } = await parties.joinDaily({ ...caller, playerId }, group, membership.group);
    return isDailyMaze ? [command, { ...payload, maze }] : ['race.look', { race }];
  }
  if (party !== undefined || !pooledGames.includes(game)) throw createRefusal(GROUP_REASONS, 'group_public_play');
  return [command, 'name' in payload ? { ...payload, name: membership.member?.name } : payload];
}

/** For `groupsOnly`: refuses the public boards, the public puzzles and matching with strangers. */
export function disablePublicPlay(game: Game, rosters: Rosters): Game {
  const isPublic = (code: unknown): boolean =>
    PUBLIC_GAMES.includes(game.name) || (game.name === 'maze' && PUBLIC_CODE.test(String(code ?? '')));
  const createServerRefusal = (): Refusal => createRefusal(GROUP_REASONS, 'group_only_server');
  const restricted = mapWorkers(game, (work, command) => async (caller, payload: Payload) => {
    const isPooled = PUBLIC_COMMAND.test(command) && (await rosters.findGroup(caller));
    if (isPublic(payload[game.name]) || (PUBLIC_COMMAND.test(command) && !isPooled)) throw createServerRefusal();
    return work(caller, payload as never);
  });
  const routes = game.routes?.map((route) => ({
    ...route,
    answer: (call: Parameters<typeof route.answer>[0]) =>
      isPublic(call.code) ? Promise.reject(createServerRefusal()) : route.answer(call),
  }));
  return { ...restricted, routes };
}

function mapWorkers(game: Game, wrap: (work: Work, command: string) => Work): Game {
  const workers = Object.entries(game.workers).map(([command, work]) => [command, wrap(work, command)]);
  return { ...game, workers: Object.fromEntries(workers) };
}
