import type { VNode } from 'preact';
import { getWeekStart } from '../../../../shared/games/group/periods.ts';
import type { GroupView } from '../../../../shared/games/group/protocol.ts';
import { addCounts, COUNT_NAMES, type Counts, type MemberResult } from '../../../../shared/games/group/report.ts';
import { formatDay, formatNumber, formatTime } from '../../engine/i18n/format.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { useJson } from '../../engine/session/use-json.ts';
import { formatGameName } from '../party/components/format.ts';

const t = createTranslator('groupOwner');

const SHORT_DATE = { day: 'numeric', month: 'short' } as const;

/** One member's season, week by week. Each result leads to its review. */
export function MemberReport({ view, memberId }: { view: GroupView; memberId: string }): VNode {
  const { group, season } = view;
  const { results = [] } = useJson<{ results: MemberResult[] }>(`api/groups/${group}/results?member=${memberId}`) ?? {};
  const weeks = new Map<string, MemberResult[]>();
  for (const result of results) {
    const week = getWeekStart(result.at);
    if (result.season === season) weeks.set(week, [...(weeks.get(week) ?? []), result]);
  }
  return (
    <div class="card group-report">
      <h2 dir="auto">{view.members?.find((member) => member.memberId === memberId)?.name}</h2>
      <table>
        <thead>
          <tr>
            <th>{t('column_puzzle')}</th>
            {(['points', ...COUNT_NAMES] as const).map((column) => (
              <th key={column}>{t(`column_${column}`)}</th>
            ))}
          </tr>
        </thead>
        {[...weeks].map(([week, weekResults]) => (
          <tbody key={week}>
            <tr class="group-week">
              <th>{t('week', { date: formatDay(week, SHORT_DATE) })}</th>
              <Cells
                points={weekResults.reduce((sum, { points }) => sum + points, 0)}
                counts={weekResults.reduce<Counts>((sum, result) => addCounts(sum, result, 1), {})}
              />
            </tr>
            {weekResults.map((result, index) => {
              const { at, game, source, party, round } = result;
              const label = t(`result_${source}`, {
                date: formatTime(at, { ...SHORT_DATE, timeZone: 'UTC' }),
                game: formatGameName(game),
              });
              return (
                <tr key={index}>
                  <th>
                    {party ? (
                      <a href={`c/${group}?tab=report&party=${party}&round=${round}&member=${memberId}`}>{label}</a>
                    ) : (
                      label
                    )}
                  </th>
                  <Cells points={result.points} counts={result} />
                </tr>
              );
            })}
          </tbody>
        ))}
      </table>
    </div>
  );
}

function Cells({ points, counts }: { points: number; counts: Counts }): VNode {
  return (
    <>
      {[points, ...COUNT_NAMES.map((name) => counts[name])].map((value, index) => (
        <td key={index}>{value === undefined ? '–' : formatNumber(value)}</td>
      ))}
    </>
  );
}
