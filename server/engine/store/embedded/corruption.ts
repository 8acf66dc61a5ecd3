// Detects corruption in LMDB's data file. LMDB memory-maps the file without validation, so a missing or corrupt page
// kills the process with a signal. These checks use ordinary reads. The layout is that of lmdb 3.5 on 64 bits.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

const MAGIC = 0xbeefc0de;
const META = { magic: 24, pageSize: 48, trees: [48, 96], transaction: 152, length: 160 };
const TREE = { depth: 6, entries: 32, root: 40 };
const PAGE = { number: 0, flags: 18, offsetsEnd: 20, header: 24 };
const NODE = { flags: 4, keyLength: 6, header: 8 };
const FLAG = { branch: 1, leaf: 2, overflow: 4, valueOverflows: 1 };

/** Its message completes "The file …". */
class CorruptionError extends Error {}

const TRUNCATED = 'is truncated';
const CORRUPT = 'is corrupt';

/** Checks the two meta pages that LMDB reads when it opens `file`. Returns the problem, if any. */
export function findHeaderCorruption(file: string): string | undefined {
  return findCorruption(file, (descriptor) => void readLatestMeta(descriptor));
}

/** Checks every page in use. If another process may be writing, keep a read transaction open during the call. */
export function findPageCorruption(file: string): string | undefined {
  return findCorruption(file, (descriptor) => {
    const meta = readLatestMeta(descriptor);
    for (const offset of META.trees) checkTree(descriptor, meta.readUInt32LE(META.pageSize), meta.subarray(offset));
  });
}

function findCorruption(file: string, check: (descriptor: number) => void): string | undefined {
  const descriptor = openSync(file, 'r');
  try {
    if (fstatSync(descriptor).size === 0) return 'is empty';
    if (process.arch === 'x64' || process.arch === 'arm64') check(descriptor);
    return undefined;
  } catch (error) {
    if (error instanceof CorruptionError) return error.message;
    // An offset or a page number is out of bounds.
    if (error instanceof RangeError) return CORRUPT;
    throw error;
  } finally {
    closeSync(descriptor);
  }
}

/** Each of the first two pages describes a transaction. Returns the newer one. */
function readLatestMeta(descriptor: number): Buffer {
  const readMeta = (position: number, length: number): Buffer => {
    const meta = readFully(descriptor, Buffer.alloc(length), position);
    if (meta.readUInt32LE(META.magic) !== MAGIC) throw new CorruptionError(CORRUPT);
    return meta;
  };
  const first = readMeta(0, META.length);
  const pageSize = first.readUInt32LE(META.pageSize);
  if (pageSize < META.length || pageSize > 2 ** 16) throw new CorruptionError(CORRUPT);
  const second = readMeta(pageSize, pageSize);
  return readUint64(first, META.transaction) >= readUint64(second, META.transaction) ? first : second;
}

/**
 * Checks level by level, in file order for sequential reads. The file's size proves nothing: free pages may be absent.
 */
function checkTree(descriptor: number, pageSize: number, tree: Buffer): void {
  const page = Buffer.alloc(pageSize);
  const loadPage = (pageNumber: number, flag: number): void => {
    readFully(descriptor, page, pageNumber * pageSize);
    if (readUint64(page, PAGE.number) !== pageNumber || !(page.readUInt16LE(PAGE.flags) & flag))
      throw new CorruptionError(CORRUPT);
  };
  const depth = tree.readUInt16LE(TREE.depth);
  let level = depth === 0 ? [] : [readUint64(tree, TREE.root)];
  for (let levelIndex = 1; levelIndex < depth; levelIndex++) {
    const children = level.flatMap((pageNumber) => {
      loadPage(pageNumber, FLAG.branch);
      return listNodeOffsets(page).map((node) => page.readUIntLE(node, 6));
    });
    level = children.sort((a, b) => a - b);
  }

  let entries = 0;
  const overflowValues: { first: number; length: number }[] = [];
  for (const pageNumber of level) {
    loadPage(pageNumber, FLAG.leaf);
    for (const node of listNodeOffsets(page)) {
      entries++;
      const [start, length] = [node + NODE.header + page.readUInt16LE(node + NODE.keyLength), page.readUInt32LE(node)];
      if (page.readUInt16LE(node + NODE.flags) & FLAG.valueOverflows) {
        overflowValues.push({ first: readUint64(page, start), length });
      } else if (start + length > pageSize) throw new CorruptionError(CORRUPT);
    }
  }
  if (entries !== readUint64(tree, TREE.entries)) throw new CorruptionError(CORRUPT);
  const { size } = fstatSync(descriptor);
  for (const { first, length } of overflowValues) {
    loadPage(first, FLAG.overflow);
    if (first * pageSize + PAGE.header + length > size) throw new CorruptionError(TRUNCATED);
  }
}

/** Returns the offset of each node in `page`. */
function listNodeOffsets(page: Buffer): number[] {
  const nodes: number[] = [];
  const end = PAGE.header + page.readUInt16LE(PAGE.offsetsEnd);
  for (let offset = PAGE.header; offset < end; offset += 2) nodes.push(PAGE.header + page.readUInt16LE(offset));
  return nodes;
}

function readFully(descriptor: number, buffer: Buffer, position: number): Buffer {
  if (readSync(descriptor, buffer, 0, buffer.length, position) < buffer.length) throw new CorruptionError(TRUNCATED);
  return buffer;
}

function readUint64(buffer: Buffer, offset: number): number {
  return Number(buffer.readBigUInt64LE(offset));
}
