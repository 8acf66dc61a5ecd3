import { createRefusal } from '../../../shared/engine/refusal.ts';
import type { MazeView } from '../../../shared/games/maze/protocol.ts';
import { MAZE_REASONS } from '../../../shared/games/maze/reasons.ts';
import type { Walking } from '../../../shared/games/maze/run.ts';
import type { Caller, Workers } from '../../engine/registry/game.ts';
import type { Outcome } from '../../engine/transactions/transact.ts';
import { createMaze, deleteMaze, reviseMaze } from './authoring.ts';
import { runMazeCommand } from './command.ts';
import {
  applyEnter,
  applyHint,
  applyLeave,
  applyMove,
  EMPTY_PROFILE,
  getActiveHint,
  getBestRun,
  type Player,
} from './player.ts';
import type { MazeRepository } from './repository.ts';
import { buildFullView, buildHistory, buildRoomView, canHint, type PlayerContext } from './views.ts';

export function createMazeWorkers(mazes: MazeRepository): Workers<'maze'> {
  async function readView(caller: Caller, code: string): Promise<MazeView> {
    return buildFullView(caller, await runMazeCommand(mazes, caller, code));
  }

  return {
    'maze.create': async (caller, payload) => readView(caller, await createMaze(mazes, caller, payload)),

    async 'maze.revise'(caller, payload) {
      await reviseMaze(mazes, caller, payload);
      return readView(caller, payload.maze);
    },

    'maze.delete': (caller, { maze }) => deleteMaze(mazes, caller, maze),

    'maze.look': (caller, { maze }) => readView(caller, maze),

    async 'maze.enter'(caller, { maze, name, description, step }) {
      const outcome = await runMazeCommand(mazes, caller, maze, (context, stepContext) => {
        const { player, profile } = context;
        if (player.run?.kind === 'room') return player;
        requireOpenMaze(context, step ?? player.step);
        const storedProfile = profile ? EMPTY_PROFILE : { name, description };
        return applyEnter(player, stepContext, { ...storedProfile, bot: caller.bot || profile?.bot === true });
      });
      const { player, before } = outcome.value;
      // A player with points needs the full view, for their rank.
      const isRetry = player !== before && before.lives > 0 && getBestRun(player)?.points === undefined;
      return player.run?.kind === 'room' && isRetry
        ? { ...buildRoomView(outcome, player.run), you: buildHistory(outcome.value) }
        : buildFullView(caller, outcome);
    },

    'maze.move': (caller, { maze, direction, step }) =>
      runMazeCommand(mazes, caller, maze, (context, stepContext) =>
        applyMove(context.player, stepContext, requireActiveRun(context, step), direction, caller.bot),
      ).then((outcome) => buildMoveView(caller, outcome)),

    async 'maze.hint'(caller, { maze, step }) {
      const outcome = await runMazeCommand(mazes, caller, maze, (context, stepContext) => {
        const run = requireActiveRun(context, step);
        if (!canHint(context)) throw createRefusal(MAZE_REASONS, 'maze_hints_unavailable');
        const player = applyHint(context.player, stepContext, run);
        if (!player) throw createRefusal(MAZE_REASONS, 'maze_no_safe_room');
        return player;
      });
      return buildFullView(caller, outcome);
    },

    async 'maze.leave'(caller, { maze, step }) {
      const outcome = await runMazeCommand(mazes, caller, maze, ({ player }, stepContext) => {
        requireStep(player, step);
        if (!player.run) throw createRefusal(MAZE_REASONS, 'maze_not_entered');
        return applyLeave(player, stepContext);
      });
      return buildFullView(caller, outcome);
    },
  };
}

/** Returns the short view unless the move changed something that a client cannot derive from it. */
function buildMoveView(caller: Caller, outcome: Outcome<PlayerContext>): MazeView | Promise<MazeView> {
  const { player, before } = outcome.value;
  const hasNewDetails =
    player.memory.felt !== before.memory.felt ||
    player.guessCount !== before.guessCount ||
    getActiveHint(player) !== getActiveHint(before);
  return player.run?.kind === 'room' && !hasNewDetails
    ? buildRoomView(outcome, player.run)
    : buildFullView(caller, outcome);
}

function requireStep(player: Player, step: number): void {
  if (step !== player.step) throw createRefusal(MAZE_REASONS, 'maze_stale_step', { step, currentStep: player.step });
}

function requireOpenMaze({ status, player }: PlayerContext, step: number): void {
  requireStep(player, step);
  if (!status.acceptsMoves) throw createRefusal(MAZE_REASONS, 'maze_closed');
}

function requireActiveRun(context: PlayerContext, step: number): Walking {
  requireOpenMaze(context, step);
  const { run } = context.player;
  if (run?.kind !== 'room') throw createRefusal(MAZE_REASONS, 'maze_not_entered');
  return run;
}
