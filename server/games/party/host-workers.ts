// The commands with which a host runs a party.
import { createRefusal } from '../../../shared/engine/refusal.ts';
import type { PartyView } from '../../../shared/games/party/protocol.ts';
import { PARTY_REASONS } from '../../../shared/games/party/reasons.ts';
import { COUNTDOWN_SECONDS } from '../../../shared/games/party/rounds.ts';
import type { Caller, Workers } from '../../engine/registry/game.ts';
import type { Policy } from '../../services/moderation/policy.ts';
import { type Plan, parseAuthoredPlan } from '../maze/for-hosts.ts';
import { readAttendance } from './attendance.ts';
import { FIXED_TEAMS, getMemberKey, isRemoved, type Member, releaseSeat, saveMember, takeSeat } from './dao/members.ts';
import { getLatestRound, getPhase, isRoundOpen, type Party } from './dao/party.ts';
import {
  closeRound,
  extendRound,
  findStartRefusal,
  openRound,
  scheduleNextPhase,
  type Transition,
} from './progress.ts';
import type { PartyRepository } from './repository.ts';
import type { RoundContext } from './rounds/kind.ts';
import { forEachRound } from './rounds/kinds.ts';
import { getQueuedPlanKey } from './rounds/maze.ts';
import { mergeSettings } from './settings.ts';
import { readView } from './views.ts';

type HostWorkers = Omit<Workers<'party'>, `party.${'create' | 'look' | 'join' | 'again' | 'delete'}`>;

interface RevisionPayload {
  party: string;
  revision: number;
  commandId?: string;
}

export function createHostWorkers(policy: Policy, parties: PartyRepository): HostWorkers {
  /** Applies each of `transitions` in its own commit. */
  async function runAsHost(
    caller: Caller,
    code: string,
    transitions: Transition[],
    affectsAllRounds = false,
  ): Promise<PartyView> {
    const { playerId, db } = caller;
    requireHost((await parties.read(db, code)).stored.party, caller);
    for (const transition of transitions) await parties.update(db, code, transition, { affectsAllRounds });
    return readView(parties, db, code, playerId);
  }

  /** Applies a change that is not idempotent, if `revision` is the current one. */
  function reviseParty(
    caller: Caller,
    { party: code, revision, commandId }: RevisionPayload,
    transition: Transition,
  ): Promise<PartyView> {
    const checkedTransition: Transition = async (context) => {
      const { party } = context.stored;
      if (commandId && commandId === party.commandId && revision === party.revision - 1) return party;
      if (revision !== party.revision) throw createRefusal(PARTY_REASONS, 'party_revision_conflict');
      return { ...(await transition(context)), revision: revision + 1, commandId };
    };
    return runAsHost(caller, code, [checkedTransition], true);
  }

  function reviseMember(
    caller: Caller,
    payload: RevisionPayload & { playerId: string },
    update: (member: Member, context: RoundContext) => Member | Promise<Member>,
  ): Promise<PartyView> {
    const { playerId } = payload;
    return reviseParty(caller, payload, async (context) => {
      const { tx, stored } = context;
      const [previous] = await tx.get(getMemberKey(playerId));
      if (!previous) throw createRefusal(PARTY_REASONS, 'party_member_not_found');
      const member = await update(previous, context);
      saveMember(tx, playerId, member);
      if (isRemoved(member) === isRemoved(previous)) return stored.party;
      await forEachRound(context, (kind, roundContext) => kind.setRemoved?.(roundContext, playerId, isRemoved(member)));
      return stored.party;
    });
  }

  return {
    'party.start'(caller, { party: code, round, definition, countdown }) {
      const plan = definition === undefined ? undefined : parseAuthoredPlan(policy, definition);
      const skipIfStarted = (transition: Transition): Transition => {
        return (context) => (checkNextRound(round, context.stored.party) ? transition(context) : context.stored.party);
      };
      const prepare: Transition = plan ? (context) => queueMaze(context, round, plan) : requireStartable;
      return runAsHost(caller, code, [prepare, closeRound, countdown ? startCountdown : openRound].map(skipIfStarted));
    },

    'party.end': (caller, { party: code, round }) =>
      runAsHost(caller, code, [
        (context) => (checkRoundOpen(round, context.stored.party) ? closeRound(context) : context.stored.party),
      ]),

    'party.lengthen': (caller, { party: code, round, roundSeconds }) =>
      runAsHost(caller, code, [
        ({ stored: { party } }) => {
          if (!checkRoundOpen(round, party)) throw createRefusal(PARTY_REASONS, 'party_round_ended', { round });
          return extendRound(party, roundSeconds);
        },
      ]),

    'party.queue'(caller, { round, definition, ...payload }) {
      const plan = definition === undefined ? undefined : parseAuthoredPlan(policy, definition);
      return reviseParty(caller, payload, (context) => {
        if (round <= context.round) throw createRefusal(PARTY_REASONS, 'party_round_started', { round });
        const lastRound = context.stored.party.rounds;
        if (plan && round > lastRound) throw createRefusal(PARTY_REASONS, 'party_no_such_round', { lastRound });
        return queueMaze(context, round, plan);
      });
    },

    'party.configure': (caller, { podium, teams, ...changes }) =>
      reviseParty(caller, changes, (context) => {
        const { round, now, matchGames } = context;
        const previous = context.stored.party;
        let party = { ...previous, ...mergeSettings(changes, matchGames, previous) };
        if (party.rounds < round) throw createRefusal(PARTY_REASONS, 'party_round_started', { round });
        if (party.rounds !== previous.rounds && party.next) throw createRefusal(PARTY_REASONS, 'party_finished');
        if (teams !== undefined) saveFixedTeams(context, teams);
        const hasNewPause = getPhase(party) === 'reveal' && party.pauseSeconds !== previous.pauseSeconds;
        if (hasNewPause || getPhase(party) !== getPhase(previous)) party = scheduleNextPhase(party, now.game);
        if (podium === undefined) return party;
        if (getPhase(party) !== 'over') throw createRefusal(PARTY_REASONS, 'party_not_finished');
        return { ...party, podium, podiumAt: undefined };
      }),

    'party.rename': (caller, { name, ...payload }) =>
      reviseMember(caller, payload, (member) => ({ ...member, name, isRenamed: true })),

    'party.remove': (caller, payload) =>
      reviseMember(caller, payload, (member, { tx }) => {
        releaseSeat(tx, member);
        return { ...member, seat: undefined };
      }),

    'party.readmit': (caller, payload) =>
      reviseMember(caller, payload, async (member, { db, tx, stored }) => ({
        ...member,
        seat: member.seat ?? (await takeSeat(db, tx, stored.code, stored.party)),
      })),
  };
}

export function requireHost(party: Party, { playerId }: Caller): void {
  if (playerId !== party.hostId) throw createRefusal(PARTY_REASONS, 'party_host_only');
}

async function requireStartable(context: RoundContext): Promise<Party> {
  const refusal = findStartRefusal(context, (await readAttendance(context.db, context.stored)).present);
  if (refusal) throw refusal;
  return context.stored.party;
}

function saveFixedTeams({ tx, stored }: RoundContext, teams: string[][] | null): void {
  const playerIds = teams?.flat() ?? [];
  if (!playerIds.every((playerId) => stored.members.has(playerId))) {
    throw createRefusal(PARTY_REASONS, 'party_member_not_found');
  }
  if (new Set(playerIds).size < playerIds.length) throw createRefusal(PARTY_REASONS, 'party_member_in_two_teams');
  tx.put(FIXED_TEAMS, teams ?? undefined);
}

/** Without `plan`, drops the maze that is queued for `round`. */
function queueMaze({ tx, stored: { party } }: RoundContext, round: number, plan: Plan | undefined): Party {
  tx.put(getQueuedPlanKey(round), plan);
  const otherMazes = party.ownMazes.filter((ownMaze) => ownMaze.round !== round);
  const ownMazes = plan ? [...otherMazes, { round, title: plan.maze.title }] : otherMazes;
  return { ...party, ownMazes: ownMazes.sort((a, b) => a.round - b.round) };
}

/** A repeated command does not postpone the start. */
function startCountdown({ stored: { party }, now }: RoundContext): Party {
  const nextAt = now.game + COUNTDOWN_SECONDS * 1000;
  return nextAt < (party.nextAt ?? Infinity) ? { ...party, nextAt } : party;
}

/** Returns false if `round` has started. Throws if it cannot be the next one. */
function checkNextRound(round: number, party: Party): boolean {
  const nextRound = getLatestRound(party) + 1;
  if (round > nextRound) throw createRefusal(PARTY_REASONS, 'party_round_not_next', { nextRound });
  if (round < nextRound) return false;
  if (round > party.rounds) throw createRefusal(PARTY_REASONS, party.open ? 'party_last_round' : 'party_finished');
  return true;
}

/** Returns false if `round` has ended. Throws if it has not started. */
function checkRoundOpen(round: number, party: Party): boolean {
  if (round > getLatestRound(party)) throw createRefusal(PARTY_REASONS, 'party_round_not_started', { round });
  return isRoundOpen(party, round);
}
