// The team maze, on the public match API alone.
import { createRefusal } from '../../../shared/engine/refusal.ts';
import { chooseBotMove } from '../../../shared/games/team/bot.ts';
import { MAX_TEAM_SEATS, MIN_TEAM_SEATS } from '../../../shared/games/team/limits.ts';
import { askAboutRoom, markRoom, moveExplorer } from '../../../shared/games/team/moves.ts';
import { TEAM_INPUTS } from '../../../shared/games/team/protocol.ts';
import { TEAM_REASONS } from '../../../shared/games/team/reasons.ts';
import { listSeatScores } from '../../../shared/games/team/result.ts';
import {
  createTeamState,
  expireAbsences,
  getAbsenceDeadline,
  getExplorer,
  leaveTeam,
  type TeamState,
  updatePresence,
} from '../../../shared/games/team/state.ts';
import { buildTeamBoard } from '../../../shared/games/team/view.ts';
import { defineGame } from '../../matches/index.ts';
import { generateTeamMazeInWorker } from './generate.ts';

/** A bot marks slowly enough for a person to follow, and walks at a person's pace. */
const BOT_SIGNAL_DELAY_MS = 900;
const BOT_STEP_DELAY_MS = 350;

export const teamDefinition = defineGame({
  name: 'team',
  codePrefix: 'T',
  seats: { min: MIN_TEAM_SEATS, max: MAX_TEAM_SEATS },
  rated: false,
  creators: {
    create: {
      input: TEAM_INPUTS.create,
      run({ seatCount, botCount }) {
        if (botCount >= seatCount) throw createRefusal(TEAM_REASONS, 'team_too_many_bots');
        return { seatCount, bots: Array(botCount).fill('scout') };
      },
    },
    find: { input: TEAM_INPUTS.find, run: ({ seatCount }) => ({ seatCount }) },
  },
  async setup({ seats, random }): Promise<TeamState> {
    const state = createTeamState(
      await generateTeamMazeInWorker(seats.length, `${random()} ${random()}`),
      seats.length,
    );
    updatePresence(state, seats);
    return state;
  },
  moves: {
    move: {
      input: TEAM_INPUTS.move,
      run(state, { direction }, { seat }) {
        if (getExplorer(state, seat).score !== undefined) throw createRefusal(TEAM_REASONS, 'team_already_finished');
        moveExplorer(state, seat, direction);
      },
    },
    mark: {
      input: TEAM_INPUTS.mark,
      idempotent: true,
      run: (state, { position, mark }, { seat }) => markRoom(state, seat, position, mark),
    },
    ask: {
      input: TEAM_INPUTS.ask,
      idempotent: true,
      run: (state, { position }, { seat }) => askAboutRoom(state, seat, position),
    },
  },
  view: (state, _playerId, { seat, match }) => buildTeamBoard(state, seat, match.status === 'over'),
  getResult(state) {
    const scores = listSeatScores(state);
    return scores && { scores };
  },
  deadline: { at: getAbsenceDeadline, run: (state, { now }) => expireAbsences(state, now) },
  // The passing of a seat's clues does not change what a step means.
  getEpoch: () => 0,
  onPresence: (state, { match }) => updatePresence(state, match.seats),
  onLeave: (state, { seat }) => leaveTeam(state, seat),
  bots: {
    scout: {
      getDelayMs(view, { seat }) {
        const next = chooseBotMove(view, seat);
        return next && (next.move === 'move' ? BOT_STEP_DELAY_MS : BOT_SIGNAL_DELAY_MS);
      },
      play: (view, { seat }) => chooseBotMove(view, seat),
    },
  },
  getPageUrl: (code) => `t/${code}`,
});
