import { connect } from '../../../connect.ts';
import { token } from './identity.ts';
import { SITE_URL } from './paths.ts';

/** The page's one connection. */
export const client = connect(SITE_URL, { token });

const RELEASE = document.querySelector<HTMLMetaElement>('meta[name=release]')?.content;
const RELEASE_CHECK_MS = 5000;

let releaseCheck: ReturnType<typeof setInterval> | undefined;
client.on('hello', ({ release }) => {
  clearInterval(releaseCheck);
  if (release === RELEASE) return;
  // During a rolling upgrade, the page may be served by another release than the socket's.
  const reloadOnceServed = (): Promise<unknown> =>
    fetch('./')
      .then(async (page) => (await page.text()).includes(release) && location.reload())
      .catch(() => undefined);
  releaseCheck = setInterval(reloadOnceServed, RELEASE_CHECK_MS);
  void reloadOnceServed();
});

// A suspended page misses events, and so does a window whose player continued in another.
document.addEventListener('visibilitychange', () => document.hidden || client.resync());
addEventListener('focus', () => client.resync());
