import { type Random, shuffleItems } from '../../engine/random.ts';

export interface TeamRequest {
  playerIds: readonly string[];
  /** The allowed team sizes. */
  seats: { min: number; max: number };
  /** The teams of all earlier rounds. */
  previousTeams: readonly (readonly string[])[];
  /** The teams that the host has fixed. They may name absent players. */
  fixedTeams: readonly (readonly string[])[];
}

/** Returns how often `playerId` has been in a team with the others of `team`, in total. */
type CountRepeats = (playerId: string, team: readonly string[]) => number;

/**
 * Deals `playerIds` into teams: the fixed teams first, then the others in teams whose sizes differ by at most one, with
 * few repeated partners. A player is left out only if no allowed sizes add up to the player count.
 */
export function dealTeams({ playerIds, seats, previousTeams, fixedTeams }: TeamRequest, random: Random): string[][] {
  const present = new Set(playerIds);
  const teams = fixedTeams
    .map((team) => team.filter((playerId) => present.has(playerId)).slice(0, seats.max))
    .filter((team) => team.length >= seats.min);
  const assigned = new Set(teams.flat());
  const unassigned = shuffleItems(random, playerIds).filter((playerId) => !assigned.has(playerId));

  // Players who are too few for a team of their own join the smallest fixed team, which is split if it is full.
  while (teams.length > 0 && sum(getTeamSizes(unassigned.length, seats)) < unassigned.length) {
    const smallest = teams.reduce((best, team) => (team.length <= best.length ? team : best));
    if (smallest.length < seats.max) smallest.push(...unassigned.splice(-1));
    else unassigned.push(...teams.splice(teams.indexOf(smallest), 1).flat());
  }

  const dealt = getTeamSizes(unassigned.length, seats).map((size) => unassigned.splice(0, size));
  separatePreviousPartners(dealt, createRepeatCounter(previousTeams));
  return [...teams, ...dealt];
}

/** Returns the sizes of as few teams as possible. */
function getTeamSizes(playerCount: number, { min, max }: TeamRequest['seats']): number[] {
  const teamCount = Math.min(Math.ceil(playerCount / max), Math.floor(playerCount / min));
  return Array.from({ length: teamCount }, (_, index) => Math.min(max, Math.ceil((playerCount - index) / teamCount)));
}

function createRepeatCounter(previousTeams: TeamRequest['previousTeams']): CountRepeats {
  const partnerCounts = new Map<string, Map<string, number>>();
  for (const team of previousTeams) {
    for (const playerId of team) {
      const counts = partnerCounts.get(playerId) ?? new Map<string, number>();
      for (const partnerId of team) if (partnerId !== playerId) counts.set(partnerId, (counts.get(partnerId) ?? 0) + 1);
      partnerCounts.set(playerId, counts);
    }
  }
  return (playerId, team) => sum(team.map((partnerId) => partnerCounts.get(playerId)?.get(partnerId) ?? 0));
}

/** Swaps players between teams in place, until no swap reduces the number of repeated partners. */
function separatePreviousPartners(teams: string[][], countRepeats: CountRepeats): void {
  function trySwap(team: string[], seat: number): boolean {
    const playerId = team[seat] as string;
    const repeatCount = countRepeats(playerId, team);
    if (repeatCount === 0) return false;
    const partners = team.toSpliced(seat, 1);
    for (const otherTeam of teams.filter((candidate) => candidate !== team)) {
      const otherSeat = otherTeam.findIndex((otherId, index) => {
        const swappedCount = countRepeats(otherId, partners) + countRepeats(playerId, otherTeam.toSpliced(index, 1));
        return swappedCount < repeatCount + countRepeats(otherId, otherTeam);
      });
      if (otherSeat === -1) continue;
      [team[seat], otherTeam[otherSeat]] = [otherTeam[otherSeat] as string, playerId];
      return true;
    }
    return false;
  }

  for (let hasSwapped = true; hasSwapped; ) {
    hasSwapped = false;
    for (const team of teams) for (const seat of team.keys()) if (trySwap(team, seat)) hasSwapped = true;
  }
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
