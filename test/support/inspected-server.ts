import { onTestFinished, vi } from 'vitest';
import { startServerProcess } from './executable.ts';

const PROBE = new URL('probe.mjs', import.meta.url).href;

/** A server process that reports its heap after garbage collection, and its timers and sockets. */
export async function startInspectedServer(args) {
  const server = await startServerProcess(args, { nodeArgs: ['--expose-gc', '--import', PROBE] });
  onTestFinished(() => server.kill());
  const listReports = () => server.program.stdout.match(/(?<=^holds ).*(?=\n)/gm) ?? [];
  async function measure() {
    const reportIndex = listReports().length;
    server.program.signal('SIGUSR2');
    return JSON.parse(await vi.waitUntil(() => listReports()[reportIndex], { timeout: 15_000, interval: 10 }));
  }
  return { ...server, measure };
}
