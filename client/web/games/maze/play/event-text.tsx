import type { VNode } from 'preact';
import type { MazeDetails, MazeEvent } from '../../../../../shared/games/maze/protocol.ts';
import { Icon } from '../../../engine/components/icon.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';

const t = createTranslator('mazeRun');

const EVENT_ICONS = { death: 'grave', victory: 'chest', record: 'crown' } as const;

interface EventTextProps {
  event: MazeEvent;
  scoring: MazeDetails['scoring'];
  name: VNode;
}

/** A death, victory or record as a sentence. Where points count, a victory without points is practice. */
export function EventText({ event, scoring, name }: EventTextProps): VNode {
  const { type, points, score = 0 } = event;
  const isPractice = type === 'victory' && scoring === 'points' && points === undefined;
  return (
    <>
      <Icon name={EVENT_ICONS[type]} />{' '}
      {type === 'victory' && !isPractice
        ? t.rich('event_victory', { name, result: points ?? score })
        : t.rich(isPractice ? 'event_practice' : type === 'death' ? 'event_death' : 'event_record', { name })}
    </>
  );
}
