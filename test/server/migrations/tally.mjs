/** A `defineGame` definition that every release since format 2 accepts. It closes an hour after it is created. */
export const TALLY = {
  name: 'tally',
  setup: ({ playerId, now }) => ({ total: 0, ownerId: playerId, closesAt: now + 3_600_000 }),
  moves: { increment: { run: (state) => ({ ...state, total: state.total + 1 }) } },
  deadline: { at: (state) => state.closesAt, run: ({ total, ownerId }) => ({ total, ownerId }) },
  view: ({ total, ownerId, closesAt }, playerId) => ({ total, isOwner: ownerId === playerId, isOpen: !!closesAt }),
};
