// Loaded into a server with --import. While the file KILL_TRIGGER_FILE exists, the next server to deliver a result to
// groups deletes it and sends itself SIGKILL: before the receiver runs, or after it if KILL_STAGE is "after".
import { existsSync, unlinkSync } from 'node:fs';
import { ResultDispatcher } from '../../../dist/server/services/results/result-dispatcher.js';

const { KILL_TRIGGER_FILE, KILL_STAGE } = process.env;
const { subscribe } = ResultDispatcher.prototype;

function killIfTriggered(stage) {
  if (stage !== KILL_STAGE || !existsSync(KILL_TRIGGER_FILE)) return;
  unlinkSync(KILL_TRIGGER_FILE);
  process.kill(process.pid, 'SIGKILL');
}

ResultDispatcher.prototype.subscribe = function (name, receiver) {
  async function receiveWithKill(result) {
    killIfTriggered('before');
    await receiver(result);
    killIfTriggered('after');
  }
  subscribe.call(this, name, name === 'groups' ? receiveWithKill : receiver);
};
