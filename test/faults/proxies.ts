// The proxies that the docs show, from the files in deploy/, on loopback only.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findProgram } from '../../scripts/find-program.mjs';
import { startProgram } from '../support/program.ts';
import { createTempDirectory, findFreePort } from '../support/scratch.ts';
import { readDeployFile } from './deploy.ts';
import { waitUntil } from './players.ts';

const CADDYFILE = fileURLToPath(new URL('../../deploy/Caddyfile', import.meta.url));

/** With no admin endpoint and no certificates. */
export async function startCaddy(servers) {
  const directory = createTempDirectory();
  const url = `http://127.0.0.1:${await findFreePort()}`;
  const config = join(directory.path, 'Caddyfile');
  writeFileSync(config, `{\n\tadmin off\n\tauto_https off\n\tdefault_bind 127.0.0.1\n}\n\nimport "${CADDYFILE}"\n`);
  const env = {
    SITE: url.replace('127.0.0.1', ''),
    SERVERS: servers.map(({ port }) => `127.0.0.1:${port}`).join(' '),
    XDG_CONFIG_HOME: directory.path,
    XDG_DATA_HOME: directory.path,
  };
  const program = await startProgram(findProgram('caddy'), ['run', '--config', config], /serving initial/, { env });
  return {
    url,
    hasFoundUnhealthy: (port) => new RegExp(`status code out of tolerances.*:${port}"`).test(program.stderr),
    stop: () => program.stop().then(directory.remove),
  };
}

/** For two servers. `changes` are made to the documented file first. */
export async function startNginx([first, second], port, changes = {}) {
  const directory = createTempDirectory();
  const site = readDeployFile('nginx.conf', {
    ...changes,
    ':3001;': `:${first.port};`,
    ':3002;': `:${second.port};`,
    'listen 80': `listen 127.0.0.1:${port}`,
  });
  const directories = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`);
  const config = join(directory.path, 'nginx.conf');
  const main = 'daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}';
  writeFileSync(config, `${main}\nhttp { access_log off; ${directories.join(' ')}\n${site}}\n`);
  const program = await startProgram(findProgram('nginx'), ['-p', directory.path, '-c', config], /nginx\/\d/);
  const url = `http://127.0.0.1:${port}`;
  await waitUntil('nginx', () => fetch(url, { method: 'HEAD' }).catch(() => false));
  return { url, stop: () => program.stop().then(directory.remove) };
}
