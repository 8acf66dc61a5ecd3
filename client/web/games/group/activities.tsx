import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { formatDate } from '../../../../shared/engine/days.ts';
import type { GroupParty, GroupView } from '../../../../shared/games/group/protocol.ts';
import { lazy } from '../../engine/components/lazy.tsx';
import { useAction } from '../../engine/components/use-action.tsx';
import { formatDay, formatTime } from '../../engine/i18n/format.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';
import { OwnerJoinForm } from './owner-join-form.tsx';

const t = createTranslator('group');

const AssignmentDialog = lazy(async () => (await import('./assignment-dialog.tsx')).AssignmentDialog);

const LISTED_PARTY_COUNT = 8;
const DATE_AND_TIME = { weekday: 'short', day: 'numeric', month: 'short', hour: 'numeric', minute: '2-digit' } as const;

/** What there is to play: the daily puzzles, open assignments and the latest parties. */
export function Activities({ view }: { view: GroupView }): VNode {
  const { group, isOwner, memberId } = view;
  const { route } = useLocation();
  const { run, isBusy, errorNotice } = useAction();
  const [isAssigning, setAssigning] = useState(false);

  const isOpen = ({ dueAt = 0 }: GroupParty): boolean => dueAt > client.now();
  const parties = view.parties.filter(({ date }) => !date);
  const listed = [...parties.filter(isOpen), ...parties.filter((party) => !isOpen(party)).slice(0, LISTED_PARTY_COUNT)];

  /** Friends play the public puzzles, if the server has any. */
  async function openDaily(): Promise<void> {
    const { policy } = await client.send('player.look', { days: 1 });
    if (!view.isRosterMember && !policy.groupsOnly) return route('./');
    const { parties: latest } = await client.send('group.daily', { group });
    route(`p/${latest.find(({ date }) => date === formatDate(client.now()))?.party}`);
  }

  return (
    <section class="stack">
      {memberId && (
        <button
          type="button"
          class={parties.some(isOpen) ? undefined : 'primary'}
          aria-disabled={isBusy}
          onClick={() => run(openDaily)}
        >
          {t('playDaily')}
        </button>
      )}
      {isOwner && (
        <div class="row fill">
          <button
            type="button"
            aria-disabled={isBusy}
            onClick={() => run(async () => route(`p/${(await client.send('party.create', { group })).party}`))}
          >
            {t('hostParty')}
          </button>
          <button type="button" onClick={() => setAssigning(true)}>
            {t('newAssignment')}
          </button>
        </div>
      )}
      {errorNotice}
      {listed.map((party) => (
        <a
          key={party.party}
          class={isOpen(party) ? 'card group-activity open' : 'card group-activity'}
          href={getPartyPath(view, party)}
        >
          {describeParty(party)}
        </a>
      ))}
      <OwnerJoinForm view={view} />
      {isAssigning && <AssignmentDialog group={group} onClose={() => setAssigning(false)} />}
    </section>
  );
}

/** An owner who does not play opens an assignment's report. */
function getPartyPath({ group, memberId }: GroupView, { party, dueAt }: GroupParty): string {
  return dueAt && !memberId ? `c/${group}?tab=report&party=${party}` : `p/${party}`;
}

export function describeParty({ createdAt, dueAt, date }: GroupParty): string {
  if (date) return t('dailyOf', { date: formatDay(date) });
  if (!dueAt) return t('partyOf', { time: formatTime(createdAt, DATE_AND_TIME) });
  const time = formatTime(dueAt, DATE_AND_TIME);
  return dueAt > client.now() ? t('assignmentDue', { time }) : t('assignmentClosed', { time });
}
