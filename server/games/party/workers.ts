// The commands that create, join, read and delete a party. Those that run it are in host-workers.ts.
import { createRefusal } from '../../../shared/engine/refusal.ts';
import { PARTY_REASONS } from '../../../shared/games/party/reasons.ts';
import type { Workers } from '../../engine/registry/game.ts';
import { deriveSeed } from '../../engine/transactions/create.ts';
import type { Policy } from '../../services/moderation/policy.ts';
import { requireMembership, requireOwner } from '../group-records/dao.ts';
import { createParty } from './creation.ts';
import { isShortCode } from './dao/join-codes.ts';
import { getPhase } from './dao/party.ts';
import { createHostWorkers, requireHost } from './host-workers.ts';
import { joinParty } from './joining.ts';
import type { PartyRepository } from './repository.ts';
import { mergeSettings } from './settings.ts';
import { buildJoinView, readView } from './views.ts';

export function createPartyWorkers(policy: Policy, parties: PartyRepository): Workers<'party'> {
  const { matchGames } = parties;
  return {
    ...createHostWorkers(policy, parties),

    async 'party.create'({ playerId, token, db }, { key, seed, group, dueAt, ...settings }) {
      const owned = group === undefined ? undefined : (await requireMembership(db, group, playerId)).group;
      if (owned) requireOwner(owned, playerId);
      const hideLowerRanks = settings.hideLowerRanks ?? owned?.hideLowerRanks;
      const fields = {
        ...mergeSettings({ ...settings, hideLowerRanks }, matchGames),
        seed,
        hostId: playerId,
        group,
        dueAt,
      };
      return readView(parties, db, await createParty(db, matchGames, deriveSeed(token, key), fields), playerId);
    },

    async 'party.look'({ playerId, db }, { party: code }) {
      const target = isShortCode(code) ? await parties.findByJoinCode(db, code, playerId) : undefined;
      if (!target) return readView(parties, db, code, playerId);
      const { code: partyCode, party, members } = target.stored;
      const isKnown = playerId === party.hostId || members.has(playerId);
      return isKnown ? readView(parties, db, partyCode, playerId) : buildJoinView(code, target);
    },

    async 'party.join'(caller, { party: code, ...request }) {
      const { db, playerId } = caller;
      const target = isShortCode(code) ? await parties.findByJoinCode(db, code, playerId) : undefined;
      const { stored } = target ?? (await parties.read(db, code));
      await joinParty(parties, caller, stored, request);
      return readView(parties, db, stored.code, playerId);
    },

    async 'party.again'(caller, { party: code }) {
      const { playerId: hostId, token, db } = caller;
      const { stored } = await parties.read(db, code);
      const { party } = stored;
      requireHost(party, caller);
      if (getPhase(party) !== 'over') throw createRefusal(PARTY_REASONS, 'party_not_finished');
      if (party.next && (await parties.reader.read(db, party.next))) return readView(parties, db, party.next, hostId);
      // A deleted successor stays deleted: its replacement gets another code.
      const seed = deriveSeed(token, 'again', code, party.next ?? '');
      const fields = { ...mergeSettings({}, matchGames, party), hostId, group: party.group };
      const next = await createParty(db, matchGames, seed, fields, stored);
      await parties.update(db, code, ({ stored: { party } }) => (party.next === next ? party : { ...party, next }));
      return readView(parties, db, next, hostId);
    },

    async 'party.delete'(caller, { party: code }) {
      await parties.deleteIf(caller.db, code, ({ stored }) => {
        requireHost(stored.party, caller);
        return true;
      });
      return undefined;
    },
  };
}
