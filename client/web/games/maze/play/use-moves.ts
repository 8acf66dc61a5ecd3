import { useEffect, useRef, useState } from 'preact/hooks';
import type { Refusal } from '../../../../../shared/engine/refusal.ts';
import type { Direction } from '../../../../../shared/games/maze/direction.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { announce } from '../../../engine/components/announce.ts';
import { formatError } from '../../../engine/components/format-error.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { useOfflineNote } from '../../../engine/session/offline.ts';
import type { Marks } from '../map/model.ts';
import { describeWarning, formatDirections, joinSentences } from '../playfield/descriptions.ts';
import type { MoveOutcome } from '../playfield/move-effect.tsx';
import { getPlayerState, getRouteWarning, getStepRoute } from '../playfield/route.ts';
import { describeView } from './descriptions.ts';

const t = createTranslator('mazeRun');

/** The number of key presses that can be queued behind a pending move. */
const MAX_QUEUED_STEPS = 2;
/** The minimum interval between the moves of a route, so that the token can be followed. */
const MOVE_INTERVAL_MS = 180;

interface MoveStatus {
  /** The view's `step` to which this status applies. */
  step?: number;
  pendingDirection?: Direction;
  outcome?: MoveOutcome;
  /** Returns the explanation of a refused, cancelled or penalised move, in the current language. */
  getProblem?(): string;
}

interface QueuedMove {
  direction: Direction;
  /** Present if the move was queued before its room was shown, and so has not been checked for warnings. */
  marks?: Marks;
}

interface Moves extends MoveStatus {
  takeStep(direction: Direction): void;
  /** Does nothing while other moves are queued. */
  walkRoute(directions: Direction[]): void;
}

/** Sends a player's moves one at a time, and reports the outcome of the latest. */
export function useMoves({ maze, step }: MazeView, marks: Marks): Moves {
  const [lastStatus, setStatus] = useState<MoveStatus>({});
  const queue = useRef<QueuedMove[]>([]).current;
  const status = lastStatus.step === step ? lastStatus : {};
  const { pendingDirection } = status;
  useOfflineNote(pendingDirection && t('movePending', { direction: formatDirections([pendingDirection]) }));
  // Only the move in flight survives a disconnection or an unmount, so that a run never continues unseen.
  useEffect(() => client.on('status', () => queue.splice(1)), []);
  useEffect(() => () => void queue.splice(1), [maze]);

  function reportProblem(view: MazeView, getProblem: () => string): false {
    setStatus({ step: view.step, getProblem });
    announce(joinSentences(getProblem(), describeView(view)));
    return false;
  }

  /** Returns whether the run can continue with the next queued move. */
  async function sendMove({ direction, marks }: QueuedMove): Promise<boolean> {
    const before = client.view('maze', maze);
    if (before?.kind !== 'room') return false;
    const state = getPlayerState(before, before.room, before.health);
    const warning = marks && getRouteWarning(state, marks, getStepRoute(state, direction));
    if (warning) return reportProblem(before, () => joinSentences(t('stopped'), describeWarning(warning)));
    setStatus({ step: before.step, pendingDirection: direction });
    try {
      const after = await client.send('maze.move', { maze, direction, step: before.step });
      if (after.kind === 'lobby') return false;
      const isAlive = after.kind === 'room';
      const hitWall = (isAlive ? after.room : after.lastRoom).id === before.room.id;
      // The queued moves assume that this one reached the next room.
      const canContinue = isAlive && !hitWall;
      const outcome = { step: after.step, direction, hitWall, healthLost: before.health - after.health };
      const isPenalised = !!after.guessFactor && (after.you?.guessCount ?? 0) > (before.you?.guessCount ?? 0);
      const getProblem = isPenalised ? () => t('luckyGuess') : undefined;
      setStatus({
        step: after.step,
        outcome,
        getProblem,
        pendingDirection: canContinue ? queue[1]?.direction : undefined,
      });
      announce(joinSentences(getProblem?.(), describeView(after, outcome)));
      return canContinue;
    } catch (error) {
      const isStale = (error as Refusal).code === 'stale';
      return reportProblem(client.view('maze', maze) ?? before, () =>
        isStale ? t('movedElsewhere') : formatError(error),
      );
    }
  }

  async function drainQueue(intervalMs: number): Promise<void> {
    for (let move = queue[0]; move; move = queue[0]) {
      const delay = intervalMs > 0 && queue.length > 1 && new Promise((resolve) => setTimeout(resolve, intervalMs));
      if (!(await sendMove(move))) break;
      await delay;
      queue.shift();
    }
    queue.length = 0;
    setStatus((previous) => ({ ...previous, pendingDirection: undefined }));
  }

  return {
    ...status,
    takeStep(direction) {
      if (queue.length > (client.status === 'online' ? MAX_QUEUED_STEPS : 0)) return;
      const isQueued = queue.length > 0;
      queue.push({ direction, marks: isQueued ? marks : undefined });
      if (!isQueued) void drainQueue(0);
    },
    walkRoute(directions) {
      if (queue.length > 0) return;
      const allowedDirections = directions.slice(0, client.status === 'online' ? undefined : 1);
      queue.push(...allowedDirections.map((direction) => ({ direction })));
      void drainQueue(MOVE_INTERVAL_MS);
    },
  };
}
