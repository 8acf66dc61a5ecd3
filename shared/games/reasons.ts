// Every error reason. The reference lists these, and the pages' catalogue needs a message for each.

import { MATCH_REASONS } from '../engine/match-reasons.ts';
import {
  CLIENT_REASONS,
  COMMAND_REASONS,
  CUSTOM_REASONS,
  PLAYER_REASONS,
  RATE_LIMIT_REASONS,
  TEXT_REASONS,
} from '../engine/reasons.ts';
import type { ParameterName } from '../engine/refusal.ts';
import { GROUP_REASONS } from './group/reasons.ts';
import { MAZE_REASONS } from './maze/reasons.ts';
import { PARTY_REASONS } from './party/reasons.ts';
import { RACE_REASONS } from './race/reasons.ts';
import { TEAM_REASONS } from './team/reasons.ts';

export const REASONS = {
  ...COMMAND_REASONS,
  ...RATE_LIMIT_REASONS,
  ...TEXT_REASONS,
  ...PLAYER_REASONS,
  ...CLIENT_REASONS,
  ...CUSTOM_REASONS,
  ...PARTY_REASONS,
  ...RACE_REASONS,
  ...MAZE_REASONS,
  ...MATCH_REASONS,
  ...TEAM_REASONS,
  ...GROUP_REASONS,
};

export type Reason = keyof typeof REASONS;

export type ReasonParameters<Name extends Reason> = Record<ParameterName<(typeof REASONS)[Name][1]>, string | number>;
