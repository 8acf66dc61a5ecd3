// The files in deploy/, filled in as an operator would.
import { readFileSync } from 'node:fs';

export function readDeployFile(name, replacements = {}) {
  const text = readFileSync(new URL(`../../deploy/${name}`, import.meta.url), 'utf8');
  return Object.entries(replacements).reduce((filled, [search, replacement]) => {
    if (!filled.includes(search)) throw new Error(`${name} no longer has "${search}".`);
    return filled.replaceAll(search, String(replacement));
  }, text);
}

export const PASSWORD = 'open/sesame#%@';
export const LOGIN = `mazemind:${encodeURIComponent(PASSWORD)}`;

/** Mazemind's user in redis.conf, as arguments to redis-server. */
export const ACL_USER =
  `--${/^user mazemind .*/m.exec(readDeployFile('redis.conf', { MAZEMIND_PASSWORD: PASSWORD }))[0]}`.split(' ');
