import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { UPPER_RANK_COUNT } from '../../../../../shared/games/group/limits.ts';
import type { Reveal } from '../../../../../shared/games/maze/protocol.ts';
import type { PartyView, Standing } from '../../../../../shared/games/party/protocol.ts';
import { announce } from '../../../engine/components/announce.ts';
import { Countdown } from '../../../engine/components/countdown.tsx';
import { Icon } from '../../../engine/components/icon.tsx';
import { Name } from '../../../engine/components/name.tsx';
import { formatOrdinal } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { useGame } from '../../../engine/session/use-game.ts';
import { useJson } from '../../../engine/session/use-json.ts';
import { Page } from '../../../engine/shell/page.tsx';
import { Review } from '../../maze/result/review.tsx';
import { formatPoints } from '../components/format.ts';
import { Replay } from '../components/replay.tsx';
import { listPublicStandings, Standings } from '../components/standings.tsx';
import { Secret } from './race-round.tsx';
import { OwnTeamReview } from './team-round.tsx';

const t = createTranslator('partyPhone');

const LEADER_COUNT = 5;

/** The player’s rank after a round. After the last one, it is hidden until the podium is shown. */
export function RoundResult({ view, me }: { view: PartyView; me: Standing }): VNode {
  const { standings, next, podium, maze, race } = view;
  const isRankHidden = view.phase === 'over' && !podium;
  const title = podium ? t('partyOver') : t('roundOver', { round: view.round, rounds: view.rounds });
  const rank = isRankHidden ? t('rankHidden') : formatRank(me, view);
  const gain = view.round > 1 && me.scores.at(-1);
  const points = gain ? t('pointsWithGain', { count: me.points, gain }) : formatPoints(me.points);
  useEffect(() => announce([title, ...(isRankHidden ? [] : [rank]), points].join('\n')), [podium]);

  return (
    <Page key={podium} title={title} class="party-phone">
      <div class="party-hero">
        <Icon name={isRankHidden || me.points === 0 ? 'flame' : me.rank === 1 ? 'crown' : 'chest'} />
        <p class="eyebrow">{title}</p>
        <h1 class="party-place">{rank}</h1>
        <Name player={me} among={standings} />
        <p>{points}</p>
        {!podium && me.zeroReason && me.zeroReason !== 'lost' && <p class="muted">{t(`zero_${me.zeroReason}`)}</p>}
        {!next && <NextStep view={view} />}
      </div>
      {next && (
        <a class="button primary" href={`p/${next}`}>
          {t('openNextParty')}
        </a>
      )}
      {!isRankHidden && (
        <section class="card">
          <h2 class="eyebrow">{t('standings')}</h2>
          <Standings
            view={view}
            rows={listPublicStandings(view).filter((row, index) => index < LEADER_COUNT || row === me)}
            showsGain
          />
        </section>
      )}
      {maze && me.zeroReason !== 'late' && <OwnTrail maze={maze} playerId={me.playerId} />}
      {race && me.zeroReason !== 'late' && <OwnCode race={race} />}
      {view.match?.game === 'team' && <OwnTeamReview code={view.match.code} />}
      {podium && view.group && (
        <a class="button" href={`c/${view.group}`}>
          {t('backToGroup')}
        </a>
      )}
    </Page>
  );
}

function formatRank(me: Standing, view: PartyView): string {
  const { standings, count } = view;
  if (me.zeroReason === 'late' && view.phase !== 'over') return t('joinedTitle');
  if (me.points === 0) return view.phase === 'over' ? t('noPoints') : t('noPointsYet');
  if (view.hideLowerRanks && me.rank > UPPER_RANK_COUNT) return t('wellPlayed');
  const isShared = standings.some((other) => other !== me && other.bot === me.bot && other.rank === me.rank);
  const otherLeague = standings.filter(({ bot }) => bot !== me.bot);
  const parameters = { rank: formatOrdinal(me.rank), count: count - otherLeague.length };
  return isShared ? t('jointRank', parameters) : t('rank', parameters);
}

function NextStep({ view: { phase, podium, round, nextAt } }: { view: PartyView }): VNode {
  if (podium) return <p class="muted">{t('nextPartyNotice')}</p>;
  if (phase === 'over') return <p class="muted">{t('podiumNotice')}</p>;
  if (!nextAt) return <p class="muted">{t('nextRoundManual', { round: round + 1 })}</p>;
  return <p class="muted">{t.rich('nextRoundIn', { round: round + 1, time: <Countdown until={nextAt} /> })}</p>;
}

export function OwnTrail({ maze, playerId }: { maze: string; playerId: string }): VNode | null {
  const reveal = useJson<Reveal>(`api/mazes/${maze}/reveal?player=${playerId}`);
  if (!reveal) return null;
  return (
    <section class="stack">
      <h2 class="eyebrow">{t('ownTrail', { score: reveal.bestScore })}</h2>
      <Replay reveal={reveal} trails={reveal.trails} />
      <OwnReview maze={maze} />
    </section>
  );
}

export function OwnCode({ race }: { race: string }): VNode | null {
  const { view } = useGame('race', race);
  return view ? <Secret race={view} /> : null;
}

function OwnReview({ maze }: { maze: string }): VNode | null {
  const { view } = useGame('maze', maze);
  return view?.you?.trails ? <Review view={view} /> : null;
}
