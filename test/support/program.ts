import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Nothing that a test starts outlives this, even if the test itself is killed halfway. */
const PROGRAM_TIMEOUT_MS = 20 * 60_000;

/** Starts a program and resolves once its output matches `ready`. */
export async function startProgram(command, args, ready, options = {}) {
  const child = spawn(command, args.map(String), {
    timeout: PROGRAM_TIMEOUT_MS,
    killSignal: 'SIGKILL',
    ...options,
    env: { ...process.env, ...options.env },
  });
  const killOnExit = () => child.kill('SIGKILL');
  process.setMaxListeners(process.getMaxListeners() + 1).once('exit', killOnExit);
  const closed = once(child, 'close').finally(() => {
    process.off('exit', killOnExit).setMaxListeners(process.getMaxListeners() - 1);
  });
  const program = {
    pid: child.pid,
    stdout: '',
    stderr: '',
    /** Resolves to its exit code and signal. */
    closed,
    signal: (signal) => child.kill(signal),
    endInput() {
      child.stdin.end();
      return closed;
    },
    stop(signal = 'SIGKILL') {
      child.kill(signal);
      return closed;
    },
  };
  await new Promise((resolve, reject) => {
    let isReady = false;
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (text) => {
        program[stream] += text;
        isReady ||= ready.test(program[stream]);
        if (isReady) resolve();
      });
    }
    closed.then(() => reject(new Error(`${command} ended early:\n${program.stdout}${program.stderr}`)), reject);
  });
  return program;
}
