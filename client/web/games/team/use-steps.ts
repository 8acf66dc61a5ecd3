import { useEffect, useRef, useState } from 'preact/hooks';
import type { Direction } from '../../../../shared/games/maze/direction.ts';
import { announce } from '../../engine/components/announce.ts';
import { formatError } from '../../engine/components/format-error.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';
import { describePosition, describeRoom, joinSentences } from '../maze/playfield/descriptions.ts';
import type { MoveOutcome } from '../maze/playfield/move-effect.tsx';
import { buildMapModel, hasStarted, type StartedView } from './map-model.ts';

const t = createTranslator('team');

/** The interval between the steps of a route, so that the token can be followed. */
const STEP_INTERVAL_MS = 180;

interface StepStatus {
  pendingDirection?: Direction;
  outcome?: MoveOutcome;
  hasDied?: boolean;
  error?: unknown;
}

interface Steps extends StepStatus {
  /** Does nothing while another route is being walked. */
  walkRoute(directions: Direction[]): void;
}

/** Sends the viewer's steps one at a time, and reports the outcome of the latest. */
export function useSteps(view: StartedView): Steps {
  const [status, setStatus] = useState<StepStatus>({});
  const queue = useRef<Direction[]>([]).current;
  // Only the step in flight survives a disconnection or an unmount.
  useEffect(() => client.on('status', () => queue.splice(1)), []);
  useEffect(() => () => void queue.splice(1), []);

  async function drainQueue(): Promise<void> {
    let before = view;
    for (let direction = queue[0]; direction; direction = queue[0]) {
      setStatus({ pendingDirection: direction });
      const after = await client.send('team.move', { team: view.team, direction });
      if (!hasStarted(after)) return;
      const hasDied = countOwnDeaths(after) > countOwnDeaths(before);
      const healthLost = (before.health ?? 0) - (after.health ?? 0);
      const outcome = { step: after.turn, direction, healthLost, hitWall: after.position === before.position };
      setStatus(hasDied ? { hasDied } : { outcome });
      announce(hasDied ? t('died') : describeArrival(after));
      if (hasDied) return;
      if (queue.length > 1) await new Promise((resolve) => setTimeout(resolve, STEP_INTERVAL_MS));
      before = after;
      queue.shift();
    }
  }

  function handleError(error: unknown): void {
    setStatus({ error });
    announce(formatError(error));
  }

  return {
    ...status,
    walkRoute(directions) {
      if (queue.length > 0) return;
      queue.push(...directions);
      void drainQueue()
        .catch(handleError)
        .finally(() => queue.splice(0));
    },
  };
}

function countOwnDeaths({ explorers, match }: StartedView): number {
  return explorers[match.seat ?? 0]?.deathCount ?? 0;
}

function describeArrival(view: StartedView): string {
  const { position = 0, health = 0 } = view;
  const room = buildMapModel(view).rooms[position];
  return joinSentences(describePosition(view, position), room && describeRoom(room), t('ownHealth', { health }));
}
