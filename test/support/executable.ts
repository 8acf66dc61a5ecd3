import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { createServeOptions } from '../../server/operations/cli/options.ts';
import { startProgram } from './program.ts';
import { findFreePort } from './scratch.ts';

export const EXECUTABLE = fileURLToPath(new URL('../../dist/mazemind.js', import.meta.url));

/** An empty variable is ignored, so the developer's environment cannot point a test at a real store. */
const CLEAN_ENV = Object.fromEntries(createServeOptions().map(({ envVar }) => [envVar, '']));

export function toStoreArgs({ redis, data }) {
  return redis ? ['--redis', redis] : ['--data', data];
}

/** Runs the built executable to its end. */
export function runMazemind(args, { env, input = '' } = {}) {
  return new Promise((resolve) => {
    const options = { env: { ...process.env, ...CLEAN_ENV, ...env }, timeout: 30_000 };
    const child = execFile(process.execPath, [EXECUTABLE, ...args.map(String)], options, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, stdout, stderr }),
    );
    child.stdin.end(input);
  });
}

/** The built server in a process of its own, which can be killed and started again on the same port. */
export async function startServerProcess(args, { env, nodeArgs = [], executable = EXECUTABLE } = {}) {
  const port = await findFreePort();
  const allArgs = [...nodeArgs, executable, 'serve', '--host', '127.0.0.1', '--port', port, ...args];
  const server = {
    port,
    url: `http://127.0.0.1:${port}`,
    program: undefined,
    async start() {
      server.program = await startProgram(process.execPath, allArgs, /is listening/, { env: { ...CLEAN_ENV, ...env } });
    },
    kill: (signal) => server.program.stop(signal),
  };
  await server.start();
  return server;
}
