import { type Adapter, REVISION } from '../../engine/adapter.ts';

export const groupAdapter: Adapter = {
  counters: {
    'group.resetLoginCode': REVISION,
    'group.resetInviteCode': REVISION,
    'group.rename': REVISION,
    'group.remove': REVISION,
    'group.addOwner': REVISION,
    'group.configure': REVISION,
    'group.startSeason': REVISION,
  },
};
