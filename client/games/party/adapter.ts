import { type Adapter, REVISION } from '../../engine/adapter.ts';

export const partyAdapter: Adapter = {
  counters: {
    'party.configure': REVISION,
    'party.queue': REVISION,
    'party.rename': REVISION,
    'party.remove': REVISION,
    'party.readmit': REVISION,
  },
};
