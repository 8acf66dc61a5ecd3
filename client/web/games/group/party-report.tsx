import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { findCommonMistake } from '../../../../shared/games/group/mistakes.ts';
import type { GroupView } from '../../../../shared/games/group/protocol.ts';
import type { MemberRun, PartyReport } from '../../../../shared/games/group/report.ts';
import { countContradictions } from '../../../../shared/games/race/code.ts';
import { Dialog } from '../../engine/components/dialog.tsx';
import { formatNumber } from '../../engine/i18n/format.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { useJson } from '../../engine/session/use-json.ts';
import { formatGameName } from '../party/components/format.ts';
import { describeParty } from './activities.tsx';
import { CodeRunReview, MazeRunReview, StepReview } from './run-review.tsx';

const t = createTranslator('groupOwner');

type Round = PartyReport['rounds'][number];

interface PartyReportProps {
  view: GroupView;
  party: string;
  /** With `round`, the run whose review is open at first. */
  memberId?: string;
  round: number;
}

/** Each member's progress in one party or assignment, and each round's commonest mistake. */
export function PartyReportView({ view, party, memberId, round }: PartyReportProps): VNode {
  const report = useJson<PartyReport>(`api/groups/${view.group}/party?party=${party}`);
  const [selected, setSelected] = useState(memberId ? { memberId, round } : undefined);
  const listed = view.parties.find((other) => other.party === party);
  const { members = [], rounds = [] } = report ?? {};
  const findRun = ({ runs }: Round, id: string): MemberRun | undefined => runs.find((run) => run.memberId === id);
  const selectedRound = rounds.find((other) => other.round === selected?.round);
  const selectedRun = selectedRound && selected && findRun(selectedRound, selected.memberId);
  return (
    <>
      {listed && <h2>{describeParty(listed)}</h2>}
      <div class="card group-report">
        <table>
          <thead>
            <tr>
              <th>{t('memberName')}</th>
              <th>{t('column_status')}</th>
              {rounds.map((other) => (
                <th key={other.round}>{formatRoundTitle(other)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {members.map(({ memberId: id, name, status }) => (
              <tr key={id}>
                <th>
                  <bdi>{name}</bdi>
                </th>
                <td class={`status-${status}`}>{t(`status_${status}`)}</td>
                {rounds.map((other) => {
                  const run = findRun(other, id);
                  const text = run?.points === undefined ? t('status_tried') : formatNumber(run.points);
                  const hasReview = run?.maze ?? run?.guesses;
                  return (
                    <td key={other.round}>
                      {hasReview ? (
                        <button type="button" onClick={() => setSelected({ memberId: id, round: other.round })}>
                          {text}
                        </button>
                      ) : run ? (
                        text
                      ) : (
                        '–'
                      )}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="group-activities">
        {rounds.map(
          (other) =>
            (other.plan || other.runs.some(({ guesses }) => guesses)) && (
              <RoundSummary key={other.round} round={other} />
            ),
        )}
      </div>
      {selectedRun && (
        <Dialog
          title={t('reviewTitle', {
            name: members.find((member) => member.memberId === selectedRun.memberId)?.name ?? '',
          })}
          onClose={() => setSelected(undefined)}
        >
          {selectedRound.plan && selectedRun.maze && <MazeRunReview plan={selectedRound.plan} run={selectedRun.maze} />}
          {selectedRun.guesses && <CodeRunReview guesses={selectedRun.guesses} />}
        </Dialog>
      )}
    </>
  );
}

function formatRoundTitle({ round, game }: Round): string {
  return t('roundTitle', { round, game: formatGameName(game) });
}

function RoundSummary({ round }: { round: Round }): VNode {
  const { plan, runs } = round;
  const mistake = useMemo(() => plan && findCommonMistake(plan, runs), [round]);
  const total = runs.length;
  const contradictingCount = runs.filter(({ guesses = [] }) => countContradictions(guesses) > 0).length;
  return (
    <section class="card">
      <h2>{formatRoundTitle(round)}</h2>
      {!plan && <p>{t('contradictionSummary', { count: contradictingCount, total })}</p>}
      {plan && (
        <p class="strong">{mistake ? t('commonMistake', { count: mistake.memberCount, total }) : t('noMistakes')}</p>
      )}
      {mistake && <StepReview evidence={mistake.evidence} step={mistake.step} />}
    </section>
  );
}
