import { hasRoom, listRooms } from '../../../../shared/games/maze/room-set.ts';
import { listSimpleDeductions } from '../../../../shared/games/team/deduction.ts';
import { readEvidence } from '../../../../shared/games/team/evidence.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { findClue } from '../maze/map/model.ts';
import { describeTrapClue, joinSentences } from '../maze/playfield/descriptions.ts';
import { findRoute, type PlayerState } from '../maze/playfield/route.ts';
import type { StartedView } from './map-model.ts';

const t = createTranslator('team');

export interface Advice {
  text: string;
  /** For a beginner: the clues to read, and the room that they prove. */
  clues?: number[];
  target?: { position: number; kind: 'safe' | 'risk' };
}

/** Says whether it is the player's move. It uses only their own view, and names a room only if `isBeginner`. */
export function getAdvice(view: StartedView, state: PlayerState, isBeginner: boolean): Advice {
  if (view.position === view.treasurePosition) return { text: t('adviceFinished') };
  const evidence = readEvidence(view, view.marks);
  const isSafelyReachable = (position: number): boolean =>
    !!findRoute(state, position)?.positions.every((step) => hasRoom(evidence.safe, step));
  if (isSafelyReachable(view.treasurePosition)) return { text: t('adviceTreasure') };

  const [deduction] = listSimpleDeductions(evidence);
  if (deduction && !isBeginner) return { text: t('adviceDeduce') };
  if (deduction) {
    const [position = 0] = listRooms(deduction.safe || deduction.traps);
    const clue = deduction.clues.length === 1 && findClue(state, deduction.clues[0] ?? 0);
    const premise = clue ? describeTrapClue(clue) : t(deduction.clues.length > 0 ? 'advicePair' : 'adviceTotal');
    const conclusion = deduction.safe ? t('adviceMarkSafe') : t('adviceMarkTrap');
    return {
      text: joinSentences(premise, conclusion),
      clues: deduction.clues,
      target: { position, kind: deduction.safe ? 'safe' : 'risk' },
    };
  }
  if (view.marks.some(({ mark, position }) => mark === 'safe' && isSafelyReachable(position))) {
    return { text: t('adviceWalk') };
  }
  return { text: t('adviceWait') };
}
