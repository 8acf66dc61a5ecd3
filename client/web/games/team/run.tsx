import '../maze/play/run.css';
import './team.css';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { announce } from '../../engine/components/announce.ts';
import { formatError } from '../../engine/components/format-error.ts';
import { ICONS } from '../../engine/components/icon.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';
import { playerStorage } from '../../engine/session/identity.ts';
import { getRoomTransform } from '../maze/map/geometry.ts';
import { MapFrame } from '../maze/map/map-frame.tsx';
import { MazeMap } from '../maze/map/maze-map.tsx';
import type { Mark } from '../maze/map/model.ts';
import { Outline } from '../maze/map/outline.tsx';
import {
  describeMark,
  describePosition,
  getDisplayCoordinates,
  joinSentences,
} from '../maze/playfield/descriptions.ts';
import { Playfield } from '../maze/playfield/playfield.tsx';
import { getAdvice } from './advice.ts';
import { buildMapModel, getMapSeat, type StartedView } from './map-model.ts';
import { TeamRoster } from './roster.tsx';
import { useSteps } from './use-steps.ts';

const t = createTranslator('team');

/** The number of marks for which a new player is shown the reasoning. */
const GUIDED_MARK_COUNT = 3;
const MARK_COUNT_KEY = 'team.mark-count';

interface TeamRunProps {
  view: StartedView;
  /** Shown beside the title. */
  badge?: ComponentChildren;
  footer?: ComponentChildren;
}

export function TeamRun({ view, badge, footer }: TeamRunProps): VNode {
  const { match, position, health } = view;
  const isPlaying = position !== undefined && health !== undefined && !match.seats[match.seat ?? 0]?.left;
  return (
    <div class="team-run">
      <div class="team-heading">
        <div class="row">
          <h1>{t('title')}</h1>
          <b>{t('trapCount', { count: view.traps })}</b>
          {badge}
        </div>
        <TeamRoster match={match} explorers={view.explorers} />
        <p class="unseen">{t('treasurePosition', { ...getDisplayCoordinates(view, view.treasurePosition) })}</p>
      </div>
      {isPlaying ? (
        <SeatPlayfield view={view} position={position} health={health} />
      ) : (
        <MapFrame grid={view}>
          <MazeMap grid={view} label={t('mapLabel')} {...buildMapModel(view)} overlay={<TreasureSign view={view} />} />
        </MapFrame>
      )}
      {footer}
    </div>
  );
}

function SeatPlayfield({ view, position, health }: { view: StartedView; position: number; health: number }): VNode {
  const { team, match, rows, columns } = view;
  const { rooms, givenClues, marks, markAuthors, snapshot } = buildMapModel(view);
  const state = { rows, columns, rooms, givenClues, position, health };
  const steps = useSteps(view);
  const [markError, setMarkError] = useState<unknown>();
  const markCount = Number(playerStorage.get(MARK_COUNT_KEY) ?? 0);
  const advice = getAdvice(view, state, markCount < GUIDED_MARK_COUNT);
  useSignalAnnouncements(view);

  function handleMark(target: number, mark: Mark | undefined): void {
    const isOwnQuestion = view.questions.some(
      (question) => question.position === target && question.seat === match.seat,
    );
    const isQuestion = mark === 'question' || (!mark && marks[target] === 'question');
    if (mark && !isQuestion) playerStorage.set(MARK_COUNT_KEY, `${markCount + 1}`);
    setMarkError(undefined);
    const request = isQuestion
      ? client.send('team.ask', { team, position: isOwnQuestion ? null : target })
      : client.send('team.mark', { team, position: target, mark: mark ?? null });
    request.catch(setMarkError);
  }

  const error = steps.error ?? markError;
  const problem = error ? formatError(error) : steps.hasDied && t('died');
  return (
    <Playfield
      state={state}
      player={{ playerId: client.playerId ?? '', name: '' }}
      marks={marks}
      markAuthors={markAuthors}
      markKinds={['safe', 'trap', 'question']}
      snapshot={snapshot}
      highlightedClues={advice.clues}
      pendingDirection={steps.pendingDirection}
      outcome={steps.outcome}
      notice={<p class={problem ? 'problem' : undefined}>{problem || advice.text}</p>}
      overlay={
        <>
          <TreasureSign view={view} />
          {advice.target && <Outline grid={view} {...advice.target} />}
        </>
      }
      onMark={handleMark}
      onStep={(direction) => steps.walkRoute([direction])}
      onWalk={steps.walkRoute}
    />
  );
}

/** The chest in the treasure's room while that is unexplored. It moves to a corner if the room has a given clue. */
function TreasureSign({ view }: { view: StartedView }): VNode | null {
  const isTreasureRoom = ({ position }: { position: number }): boolean => position === view.treasurePosition;
  if (view.rooms.some(isTreasureRoom)) return null;
  const hasGivenClue = view.givenClues.some(isTreasureRoom);
  const transform = hasGivenClue ? 'translate(-44 14) scale(1.2)' : 'translate(-24 -24) scale(2)';
  return (
    <g transform={getRoomTransform(view, view.treasurePosition)}>
      {!hasGivenClue && <circle r="16" fill="#14100d" />}
      <path class="treasure team-treasure" d={ICONS.chest} transform={transform} />
    </g>
  );
}

/** Announces teammates' marks and questions, which are the only language of the game. */
function useSignalAnnouncements(view: StartedView): void {
  const signals = [...view.marks, ...view.questions.map((question) => ({ ...question, mark: 'question' as const }))];
  const keys = signals.map((signal) => JSON.stringify(signal));
  const previousKeys = useRef(keys);
  useEffect(() => {
    const added = signals.filter(
      ({ seat }, index) => seat !== view.match.seat && !previousKeys.current.includes(keys[index] ?? ''),
    );
    previousKeys.current = keys;
    const sentences = added.flatMap(({ position, mark, seat }) => [
      describePosition(view, position),
      describeMark(mark, getMapSeat(view.match, seat)),
    ]);
    if (added.length > 0) announce(joinSentences(...sentences));
  }, [keys.join()]);
}
