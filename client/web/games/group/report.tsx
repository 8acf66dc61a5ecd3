import './report.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { GroupView } from '../../../../shared/games/group/protocol.ts';
import type { GroupReport } from '../../../../shared/games/group/report.ts';
import { DownloadButton } from '../../engine/components/download-button.tsx';
import { formatNumber } from '../../engine/i18n/format.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { useJson } from '../../engine/session/use-json.ts';
import { describeParty } from './activities.tsx';
import { MemberReport } from './member-report.tsx';
import { PartyReportView } from './party-report.tsx';

const t = createTranslator('groupOwner');

type MemberRow = GroupReport['members'][number];

/** Each column's value. A count is a mean over the member's mazes or codes, and undefined without any. */
const COLUMNS = {
  points: ({ points }) => points,
  resultCount: ({ resultCount }) => resultCount,
  lives: ({ lives, mazeCount }) => getMean(lives, mazeCount),
  guessCount: ({ guessCount, mazeCount }) => getMean(guessCount, mazeCount),
  hintCount: ({ hintCount, mazeCount }) => getMean(hintCount, mazeCount),
  contradictionCount: ({ contradictionCount, codeCount }) => getMean(contradictionCount, codeCount),
} satisfies Record<string, (row: MemberRow) => number | undefined>;

type Column = keyof typeof COLUMNS;

/** A mean from which a member is taken to be struggling. */
const THRESHOLDS: Partial<Record<Column, number>> = {
  lives: 1.5,
  guessCount: 1,
  hintCount: 1,
  contradictionCount: 1.5,
};

export function Report({ view }: { view: GroupView }): VNode {
  const { party, member, round } = useLocation().query;
  if (party) return <PartyReportView key={party} view={view} party={party} memberId={member} round={Number(round)} />;
  return member ? <MemberReport view={view} memberId={member} /> : <Overview view={view} />;
}

function Overview({ view: { group, parties } }: { view: GroupView }): VNode {
  const report = useJson<GroupReport>(`api/groups/${group}/report`);
  const [sortColumn, setSortColumn] = useState<Column>('points');
  const columns = Object.keys(COLUMNS) as Column[];
  const rows = [...(report?.members ?? [])].sort(
    (a, b) => (COLUMNS[sortColumn](b) ?? -1) - (COLUMNS[sortColumn](a) ?? -1),
  );
  return (
    <>
      <div class="group-heading">
        <p class="muted">{t('reportHelp')}</p>
        <DownloadButton path={`api/groups/${group}/results.csv`} filename="mazemind-group.csv">
          {t('downloadCsv')}
        </DownloadButton>
      </div>
      <div class="card group-report">
        <table>
          <thead>
            <tr>
              <th>{t('memberName')}</th>
              {columns.map((column) => (
                <th key={column} aria-sort={column === sortColumn ? 'descending' : undefined}>
                  <button type="button" class="quiet" onClick={() => setSortColumn(column)}>
                    {t(`column_${column}`)}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.memberId}>
                <th>
                  <a href={`c/${group}?tab=report&member=${row.memberId}`}>
                    <bdi>{row.name}</bdi>
                  </a>
                </th>
                {columns.map((column) => {
                  const value = COLUMNS[column](row);
                  const text = value === undefined ? '–' : formatNumber(value, { maximumFractionDigits: 1 });
                  return (
                    <td key={column}>
                      {(value ?? 0) >= (THRESHOLDS[column] ?? Infinity) ? <mark>{text}</mark> : text}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {parties.length > 0 && <h2>{t('activitiesTitle')}</h2>}
      <div class="group-activities">
        {parties.map((party) => (
          <a key={party.party} class="card group-activity" href={`c/${group}?tab=report&party=${party.party}`}>
            {describeParty(party)}
          </a>
        ))}
      </div>
    </>
  );
}

function getMean(sum: number | undefined, count: number): number | undefined {
  return count > 0 ? (sum ?? 0) / count : undefined;
}
