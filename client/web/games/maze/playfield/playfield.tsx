import './playfield.css';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { getRoutePoints } from '../map/geometry.ts';
import { MapFrame } from '../map/map-frame.tsx';
import { MazeMap, type MazeMapProps } from '../map/maze-map.tsx';
import { findClue, isKnownTrap } from '../map/model.ts';
import { Outline } from '../map/outline.tsx';
import type { MapPlayer } from '../map/tokens.tsx';
import { getDisplayCoordinates } from './descriptions.ts';
import { MoveEffect, type MoveOutcome } from './move-effect.tsx';
import { Pad } from './pad.tsx';
import { RoomButtons } from './room-buttons.tsx';
import { findRoute } from './route.ts';
import { type Tool, Tools } from './tools.tsx';
import { type MapInputOptions, useMapInput } from './use-map-input.ts';

const t = createTranslator('mazeMap');

type MapProps = Pick<MazeMapProps, 'snapshot' | 'markAuthors' | 'highlightedClues' | 'children' | 'overlay'>;

interface PlayfieldProps extends MapInputOptions, MapProps {
  player: Omit<MapPlayer, 'position' | 'health'>;
  outcome?: MoveOutcome;
  /** Shown under the map, unless the last input has feedback. */
  notice?: ComponentChildren;
  /** Adds a hint button. */
  onHint?(): void;
  /** Called when the player selects the clue at `position`. */
  onSelectClue?(position: number): void;
}

/** The map with its controls: taps, marks, the pad and the keys. It has no connection to the server. */
export function Playfield(props: PlayfieldProps): VNode {
  const { state, player, isOver, marks, markAuthors, markKinds, pendingDirection, outcome, onHint } = props;
  const { feedback, predictedPosition, clearFeedback, takeStep, walkTo, toggleMark, toggleClue } = useMapInput(props);
  const [tool, setTool] = useState<Tool>('walk');
  const [hoveredPosition, setHoveredPosition] = useState<number>();
  useLayoutEffect(() => {
    setTool('walk');
    setHoveredPosition(undefined);
    clearFeedback();
  }, [isOver]);

  /** A tap on a clue never walks, because a given clue's room may be a trap. */
  function handlePress(position: number): void {
    if (tool !== 'walk') toggleMark(position, tool);
    else if (findClue(state, position)) toggleClue(position);
    else walkTo(position);
  }

  function handleHint(): void {
    clearFeedback();
    setTool('walk');
    onHint?.();
  }

  const selectedClue = feedback?.cluePosition;
  useLayoutEffect(() => void (selectedClue !== undefined && props.onSelectClue?.(selectedClue)), [selectedClue]);
  const hoveredClue = hoveredPosition !== undefined && findClue(state, hoveredPosition) ? hoveredPosition : undefined;
  const activeClue = hoveredClue ?? selectedClue;
  const canPreview = tool === 'walk' && hoveredPosition !== undefined && hoveredClue === undefined && !pendingDirection;
  const preview = feedback?.route ?? (canPreview ? findRoute(state, hoveredPosition) : undefined);
  const room = state.rooms[state.position];
  const penalty = room?.penalty ?? 0;
  const effect = outcome && (outcome.hitWall ? 'wall' : penalty > 0 ? 'hurt' : penalty < 0 ? 'heal' : '');
  const roomButtons = (
    <RoomButtons
      state={state}
      marks={marks}
      markAuthors={markAuthors}
      onPress={handlePress}
      onWalk={(position) => (tool === 'walk' ? walkTo(position) : toggleMark(position, tool))}
      onMark={toggleMark}
      onHover={setHoveredPosition}
    />
  );

  return (
    // A CSS animation restarts only if its name changes, so two alternate.
    <div class={`playfield using-${tool} ${effect ?? ''} parity-${(outcome?.step ?? 0) % 2}`}>
      <MapFrame grid={state} follow={state.position}>
        <MazeMap
          grid={state}
          label={t('ownMap', getDisplayCoordinates(state, state.position))}
          rooms={state.rooms}
          givenClues={state.givenClues}
          marks={marks}
          markAuthors={markAuthors}
          highlightedClues={activeClue === undefined ? props.highlightedClues : [activeClue]}
          snapshot={props.snapshot}
          viewer={isOver ? undefined : { ...player, position: predictedPosition, health: state.health }}
          controls={!isOver && roomButtons}
          overlay={
            <>
              {props.overlay}
              {outcome && <MoveEffect key={outcome.step} state={state} outcome={outcome} />}
            </>
          }
        >
          {!isOver && <Outline grid={state} position={state.position} kind={isKnownTrap(room) ? 'risk' : 'here'} />}
          {selectedClue !== undefined && <Outline grid={state} position={selectedClue} kind="clue" />}
          {preview && preview.positions.length > 1 && (
            <polyline class="preview" points={getRoutePoints(state, [state.position, ...preview.positions])} />
          )}
          {props.children}
        </MazeMap>
      </MapFrame>
      <div class="map-notice">
        {feedback ? <p class={selectedClue === undefined ? 'problem' : 'strong'}>{feedback.text}</p> : props.notice}
        {feedback?.target !== undefined && (
          <button type="button" onClick={() => walkTo(feedback.target ?? state.position)}>
            {t('walkHere')}
          </button>
        )}
      </div>
      {!isOver && (
        <div class="map-controls">
          {markKinds.length > 0 && <Tools tools={['walk', ...markKinds]} selectedTool={tool} onSelect={setTool} />}
          <Pad state={state} pendingDirection={pendingDirection} onMove={takeStep} />
          {onHint && (
            <button type="button" class="hint-button" onClick={handleHint}>
              {t('hint_action')}
            </button>
          )}
        </div>
      )}
    </div>
  );
}
