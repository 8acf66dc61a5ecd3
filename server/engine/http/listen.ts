import { once } from 'node:events';
import type { Server } from 'node:http';
import { getErrorMessage, OperatorError } from '../runtime/operator-error.ts';

/** Large enough for all clients to reconnect at once after a restart. */
const BACKLOG = 4096;

export async function listen(
  server: Server,
  port: number,
  host: string | undefined,
  portOption: string,
): Promise<void> {
  try {
    await once(server.listen({ port, host, backlog: BACKLOG }), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE') {
      throw new OperatorError(`Port ${port} is in use: stop what is using it, or choose another with ${portOption}.`);
    }
    if (code === 'EACCES')
      throw new OperatorError(`This user may not open port ${port}: choose one above 1023 with ${portOption}.`);
    throw new OperatorError(
      `Cannot listen on ${host} (${getErrorMessage(error)}): give ${portOption.replace('port', 'host')} an address of this machine, or leave it out.`,
    );
  }
}
