// Parses the output of Redis's INFO command.

/** Returns undefined if `info` has no such field. */
export function getInfoField(info: string, field: string): string | undefined {
  return new RegExp(`^${field}:(.*?)\r?$`, 'm').exec(info)?.[1];
}

export function isReplica(info: string): boolean {
  return getInfoField(info, 'role') === 'slave';
}

/** For each replica that has completed its initial sync, the seconds since its last acknowledgement. */
export function listReplicaLags(info: string): number[] {
  return [...info.matchAll(/,state=online,.*?lag=(\d+)/g)].map(([, seconds]) => Number(seconds));
}

/** Redis reports this field only if `min-replicas-to-write` is set. */
export function requiresReplica(info: string): boolean {
  return getInfoField(info, 'min_slaves_good_slaves') !== undefined;
}
