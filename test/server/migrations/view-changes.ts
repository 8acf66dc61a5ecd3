/** Fields whose values depend on the time or on who is connected. */
const VOLATILE_FIELDS = ['seq', 'startsAt', 'endsAt', 'startedAt', 'closesAt', 'online', 'offline', 'forfeitsAt'];

/** Returns what today's server must answer, given the view or page that a release of `format` answered. */
export function getExpectedView(recorded, { format, player }) {
  const view = JSON.parse(
    JSON.stringify(recorded, (key, value) => (VOLATILE_FIELDS.includes(key) ? undefined : value)),
  );
  // Since format 2 a round has no copy of a name, so it has none for a removed member.
  if (format === 1 && player === 'out' && view.you) Object.assign(view.you, { name: '', description: '' });
  // Since format 3 only the host and the members learn the next party's code.
  if (view.membership === 'none' && !view.isHost) delete view.next;
  // Since format 3 a locked party shows non-members only its settings.
  if (view.locked && view.membership === 'none' && !view.isHost) Object.assign(view, { count: 0, standings: [] });
  return view;
}
