import type { VNode } from 'preact';
import type { RaceView } from '../../../../shared/games/race/protocol.ts';
import { Countdown, useSecondsLeft } from '../../engine/components/countdown.tsx';
import { sortOwnPlayerFirst } from './players.ts';

const WARNING_SECONDS = 30;

/** The viewer's own clock, or else the one that they are waiting for. */
export function RaceClock({ view }: { view: RaceView }): VNode | null {
  const endsAt = sortOwnPlayerFirst(view).find((player) => player.endsAt)?.endsAt;
  return endsAt && view.phase === 'playing' ? <Clock endsAt={endsAt} /> : null;
}

function Clock({ endsAt }: { endsAt: number }): VNode {
  return (
    <b class={useSecondsLeft(endsAt) > WARNING_SECONDS ? 'race-clock' : 'race-clock problem'}>
      <Countdown until={endsAt} />
    </b>
  );
}
