import type { VNode } from 'preact';
import type { NamedPlayer } from '../../../../../shared/engine/namesakes.ts';
import { splitGraphemes } from '../../../../../shared/engine/text.ts';
import { CLASSIC_CODE, parseDailyDate } from '../../../../../shared/games/maze/codes.ts';
import type { MazeSnapshot } from '../../../../../shared/games/maze/snapshot.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { MapFrame } from '../map/map-frame.tsx';
import { MazeMap } from '../map/maze-map.tsx';
import { getPlanRooms } from '../map/model.ts';
import { listNamedPlayers, Roster } from '../play/roster.tsx';
import { Yesterday } from './yesterday.tsx';

const t = createTranslator('mazeBoard');

const CAPTION_LENGTH = 9;
/** As many names as fit on a projector: in place of the map, and under it. */
const VISIBLE_NAME_COUNTS = { alone: 22, underMap: 4 };

/** Up to this many names are shown in large type. */
const MAX_LARGE_NAMES = 7;

/** The middle of the board: the live map, or the players' health where the map is secret, or yesterday's best runs. */
export function Arena({ view, snapshot }: { view: MazeView; snapshot: MazeSnapshot }): VNode {
  const { maze, closed, hidden, plan } = view;
  const { inside } = snapshot;
  const map = (
    <MapFrame grid={view}>
      <MazeMap
        grid={view}
        label={t('mapLabel', { inside })}
        rooms={closed && plan ? getPlanRooms(plan) : undefined}
        snapshot={hidden ? undefined : snapshot}
        getCaption={getCaption}
      />
    </MapFrame>
  );
  const isPublic = maze === CLASSIC_CODE || !!parseDailyDate(maze);
  if (inside === 0) return isPublic && !closed ? <Yesterday fallback={map} /> : map;
  if (!hidden) {
    return (
      <div class="live-map">
        {map}
        <ActivePlayers snapshot={snapshot} visibleCount={VISIBLE_NAME_COUNTS.underMap} />
      </div>
    );
  }
  return (
    <section class={inside > MAX_LARGE_NAMES ? 'card contest' : 'card contest few'}>
      <h2 class="eyebrow">{t('inMazeNow')}</h2>
      <ActivePlayers snapshot={snapshot} visibleCount={VISIBLE_NAME_COUNTS.alone} />
      <p class="muted">{t('positionsHidden')}</p>
    </section>
  );
}

function ActivePlayers({ snapshot, visibleCount }: { snapshot: MazeSnapshot; visibleCount: number }): VNode {
  const players = snapshot.players.slice(0, visibleCount);
  return (
    <>
      <Roster players={players} among={listNamedPlayers(snapshot)} />
      {snapshot.hidden && snapshot.inside > players.length && (
        <p>{t('moreInside', { count: snapshot.inside - players.length })}</p>
      )}
    </>
  );
}

function getCaption({ name }: NamedPlayer): string {
  const graphemes = [...splitGraphemes(name)];
  return graphemes.length > CAPTION_LENGTH ? `${graphemes.slice(0, CAPTION_LENGTH - 1).join('')}…` : name;
}
