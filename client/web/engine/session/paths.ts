/** The path that the site is mounted at, with no slash at its end: empty, or such as `/games`. */
export const BASE_PATH = new URL(document.baseURI).pathname.replace(/\/$/, '');

/** The site's own address, which is also the one to `connect()` to. */
export const SITE_URL = location.origin + BASE_PATH;

/** The open page's path within the site, such as `m/classic`. The front page's is empty. */
export function getCurrentPath(): string {
  const path = `${location.pathname}/`;
  // A server whose proxy adds the base path can also be visited directly, without it.
  return path.slice(path.startsWith(`${BASE_PATH}/`) ? BASE_PATH.length : 0).replace(/^\/|\/+$/g, '');
}
