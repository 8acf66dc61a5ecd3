import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { formatList } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { useGame } from '../../../engine/session/use-game.ts';
import { LoadingPage, Page } from '../../../engine/shell/page.tsx';
import { hasStarted } from '../../team/map-model.ts';
import { TeamReview } from '../../team/review.tsx';
import { TeamRules } from '../../team/rules.tsx';
import { TeamRun } from '../../team/run.tsx';
import { RoundClock } from '../components/clock.tsx';
import { formatRound, formatUniqueName } from '../components/format.ts';
import { TeamEmblem } from '../components/team-emblem.tsx';
import { RoundProgress } from './progress.tsx';

const t = createTranslator('partyPhone');

interface TeamRoundProps {
  view: PartyView;
  code: string;
  team: NonNullable<PartyView['team']>;
}

/** First whom to find, then the team's maze, then its review. */
export function TeamRound({ view, code, team }: TeamRoundProps): VNode {
  const { view: match, refusal } = useGame('team', code);
  const [hasFoundTeam, setFoundTeam] = useState(false);
  if (!match || !hasStarted(match)) return <LoadingPage refusal={refusal} />;
  const title = formatRound(view);
  const clock = <RoundClock endsAt={view.endsAt} />;
  if (match.match.status === 'over') {
    return (
      <Page key="review" title={title}>
        <TeamReview view={match} action={<RoundProgress view={view} />} />
      </Page>
    );
  }
  if (hasFoundTeam || match.turn > 0 || match.marks.some(({ seat }) => seat === match.match.seat)) {
    const badge = (
      <>
        <TeamEmblem number={team.number} />
        {clock}
      </>
    );
    return (
      <Page key="run" title={title} class="party-team-run">
        <TeamRun view={match} badge={badge} />
      </Page>
    );
  }
  const teammates = team.members.filter(({ playerId }) => playerId !== client.playerId);
  return (
    <Page key="find" title={title} class="party-phone">
      <div class="party-hero party-find-team">
        <TeamEmblem number={team.number} />
        <h1>{t('teamTitle', { number: team.number })}</h1>
        <p class="strong">
          {t('findTeam', { names: formatList(teammates.map((member) => formatUniqueName(member, view.standings))) })}
        </p>
        {clock}
      </div>
      <button type="button" class="primary" onClick={() => setFoundTeam(true)}>
        {t('enterTeamMaze')}
      </button>
      <TeamRules />
    </Page>
  );
}

export function OwnTeamReview({ code }: { code: string }): VNode | null {
  const { view } = useGame('team', code);
  return view && hasStarted(view) ? <TeamReview view={view} isEmbedded /> : null;
}
