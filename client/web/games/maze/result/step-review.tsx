import type { VNode } from 'preact';
import type { Proof } from '../../../../../shared/games/maze/deduction.ts';
import { getPosition } from '../../../../../shared/games/maze/maze.ts';
import type { Evidence } from '../../../../../shared/games/maze/memory.ts';
import type { ReviewedStep } from '../../../../../shared/games/maze/review.ts';
import { formatNumber } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { getRoomCentre } from '../map/geometry.ts';
import type { Marks } from '../map/model.ts';
import { Outline } from '../map/outline.tsx';
import { getDisplayCoordinates, joinSentences } from '../playfield/descriptions.ts';
import { ProofMap } from '../proof/proof-map.tsx';
import { ProofText } from '../proof/proof-text.tsx';

const t = createTranslator('mazeResult');

interface StepProps {
  /** The player's whole map, including rooms that were entered after `step`. */
  evidence: Evidence;
  step: ReviewedStep;
}

/** The map before a step, with the step as an arrow and the clues that explain it. */
export function StepMap({ evidence, step }: StepProps): VNode {
  const { from, to, risk, instead } = step;
  const marks: Marks = {
    ...(instead && { [instead.position]: 'safe' }),
    ...((risk === 0 || risk === 1) && { [to]: risk ? 'trap' : 'safe' }),
  };
  const [[fromX, fromY], [toX, toY]] = [getRoomCentre(evidence, from), getRoomCentre(evidence, to)];
  const degrees = (Math.atan2(toY - fromY, toX - fromX) * 180) / Math.PI;
  const { proof } = selectExplanation(step);
  return (
    <ProofMap evidence={getEvidenceBefore(evidence, step)} proof={proof} marks={marks} label={t('stepMap')}>
      <Outline grid={evidence} position={to} kind={risk > 0 ? 'risk' : 'safe'} />
      <path
        class="review-arrow"
        d="M-13-6H0v-9L17 0 0 15V6h-13z"
        transform={`translate(${(fromX + toX) / 2} ${(fromY + toY) / 2}) rotate(${degrees})`}
      />
    </ProofMap>
  );
}

/** The explanation that accompanies a `StepMap`. */
export function StepText({ evidence, step }: StepProps): VNode {
  const { to, instead, verdict } = step;
  const { proof, position } = selectExplanation(step);
  return (
    <>
      <p class="unseen">
        {joinSentences(
          t('enteredRoom', getDisplayCoordinates(evidence, to)),
          instead && t('tickedRoom', getDisplayCoordinates(evidence, instead.position)),
        )}
      </p>
      {verdict !== 'safe' && <p>{joinSentences(describeRisk(step), t(instead ? 'hadSafeRoom' : 'hadNoSafeRoom'))}</p>}
      {proof && position === undefined && <p>{t(proof.clues.length > 0 ? 'leftUncertain' : 'noClueCovered')}</p>}
      {proof && (
        <ProofText
          evidence={getEvidenceBefore(evidence, step)}
          proof={proof}
          position={position}
          isTrap={position === to && step.wasTrap}
        />
      )}
    </>
  );
}

/** Selects the clues to show, and the room that they decide, if any. */
function selectExplanation(step: ReviewedStep): { proof?: Proof; position?: number } {
  if (step.known.includes(step.to)) return {};
  if (step.proof) return { proof: step.proof, position: step.to };
  if (step.instead && !step.wasTrap) return { proof: step.instead, position: step.instead.position };
  return { proof: { clues: step.coveringClues, usesTotal: false, usesTreasure: false } };
}

function describeRisk({ risk, wasTrap, known, to }: ReviewedStep): string {
  if (risk === 1) return t(known.includes(to) ? 'knownTrap' : 'certainTrap');
  return t(wasTrap ? 'unluckyRisk' : 'luckyRisk', { chance: formatNumber(risk, { style: 'percent' }) });
}

function getEvidenceBefore(evidence: Evidence, { known }: ReviewedStep): Evidence {
  return { ...evidence, map: evidence.map.filter((room) => known.includes(getPosition(evidence, room))) };
}
