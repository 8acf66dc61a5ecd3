import './proof.css';
import type { VNode } from 'preact';
import type { Proof } from '../../../../../shared/games/maze/deduction.ts';
import type { Evidence } from '../../../../../shared/games/maze/memory.ts';
import { countRooms } from '../../../../../shared/games/maze/room-set.ts';
import { formatList } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { ClueIcon } from '../map/clue-badge.tsx';
import { describePosition, joinSentences } from '../playfield/descriptions.ts';
import { findDecidingFact, findRefutation, listProofFacts, type ProofFact } from './reasoning.ts';

const t = createTranslator('mazeProof');

interface ProofTextProps {
  evidence: Evidence;
  proof: Proof;
  /** The room that `proof` decides. Without it, only the facts are listed. */
  position?: number;
  isTrap?: boolean;
}

/** The facts of a proof, labelled as on its `ProofMap`, and the conclusion. */
export function ProofText({ evidence, proof, position, isTrap = false }: ProofTextProps): VNode {
  const facts = listProofFacts(evidence, proof);
  return (
    <div class="proof-text">
      <ul>
        {facts.map(({ label, clue, rooms, trapCount }) => (
          <li key={label}>
            <b translate={false}>{label}</b>
            {clue && <ClueIcon clue={clue} />}
            {clue && <span class="unseen">{describePosition(evidence, clue.position)}</span>}
            <span>{t(clue ? 'clueFact' : 'totalFact', { trapCount, roomCount: countRooms(rooms) })}</span>
          </li>
        ))}
        {proof.usesTreasure && <li>{t('treasureFact')}</li>}
      </ul>
      {position !== undefined && <p>{describeConclusion(facts, position, isTrap)}</p>}
    </div>
  );
}

/** Prefers a chain of inferences about single facts, except where two facts decide the room by their overlap. */
function describeConclusion(facts: ProofFact[], position: number, isTrap: boolean): string {
  const kind = isTrap ? 'trap' : 'safe';
  const refutation = findRefutation(facts, position, isTrap);
  const decidingFact = facts.length > 2 && refutation ? undefined : findDecidingFact(facts, position, isTrap);
  if (decidingFact) {
    const { label, trapCount } = decidingFact;
    const otherLabels = facts.map((fact) => fact.label).filter((other) => other !== label);
    if (otherLabels.length === 0) return t(`${kind}ByOne`, { label });
    return t(`${kind}ByOverlap`, { label, trapCount, others: formatList(otherLabels) });
  }
  if (!refutation) return t(`${kind}ByElimination`);
  const inferences = refutation.map((inference) => t(`inference_${inference.kind}`, { label: inference.fact.label }));
  return joinSentences(t(`${kind}Assumption`), ...inferences, t(`${kind}Conclusion`));
}
