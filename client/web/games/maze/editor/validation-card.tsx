import type { VNode } from 'preact';
import { Icon } from '../../../engine/components/icon.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import type { Draft } from './draft.ts';
import { describeFairness, describeRoute } from './labels.ts';
import { formatProblem, type Validation } from './validation.ts';

const t = createTranslator('editor');

export function ValidationCard({ draft, validation }: { draft: Draft; validation: Validation }): VNode {
  const { problems, solution, fairness, depth } = validation;
  const [first, ...others] = problems;
  return (
    <div class={first ? 'card editor-validation' : 'card editor-validation ready'} role="status">
      <Icon name={solution ? 'chest' : 'grave'} />
      <div>
        <h2>{solution ? t('winnable', { score: solution.bestScore }) : t('notWinnable')}</h2>
        {first && (
          <p>
            {formatProblem(draft, first)} {others.length > 0 && t('moreProblems', { count: others.length })}
          </p>
        )}
        {!first && solution && (
          <p>
            {solution.route
              ? t('route', { count: solution.route.length, route: describeRoute(solution.route) })
              : t('emptyRoute')}
          </p>
        )}
        {fairness && (
          <p class={fairness.fair ? 'editor-fairness' : 'editor-fairness unfair'}>
            <b>{t(fairness.fair ? 'fair' : 'unfair')}</b> {describeFairness(draft, fairness)}
          </p>
        )}
        {depth !== undefined && <p>{t('depth', { depth })}</p>}
      </div>
    </div>
  );
}
