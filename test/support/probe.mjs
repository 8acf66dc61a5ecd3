// Preloaded into a server's process. On SIGUSR2 it prints the process's memory and resource counts.
import { createHook } from 'node:async_hooks';

// Node itself lists only the timers that keep a process alive.
const timers = new Set();
createHook({
  init: (id, type) => void (type === 'Timeout' && timers.add(id)),
  destroy: (id) => void timers.delete(id),
}).enable();

process.on('SIGUSR2', () => {
  gc();
  gc();
  const countResources = (kind) => process.getActiveResourcesInfo().filter((each) => each === kind).length;
  const usage = {
    heap: process.memoryUsage().heapUsed,
    external: process.memoryUsage().external,
    timers: timers.size,
    sockets: countResources('TCPSocketWrap'),
    listeners: countResources('TCPServerWrap'),
  };
  console.log(`holds ${JSON.stringify(usage)}`);
});
