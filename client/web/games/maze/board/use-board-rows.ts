import { useEffect, useRef, useState } from 'preact/hooks';
import type { Spread } from '../../../../../shared/games/maze/points.ts';
import type { BoardPage, BoardRow } from '../../../../../shared/games/maze/protocol.ts';
import type { MazeSnapshot } from '../../../../../shared/games/maze/snapshot.ts';
import { fetchAsPlayer } from '../../../engine/session/use-json.ts';

/** The minimum interval between fetches of the board. */
const REFRESH_INTERVAL_MS = 3000;

type League = keyof MazeSnapshot['ranked'];

export interface BoardRows {
  /** The live top of the board, and after it the rows that have been fetched. */
  rows: BoardRow[];
  spread: Spread;
  /** Sets the minimum number of rows to fetch. */
  requestRows(rowCount: number): void;
}

/** A board beyond the rows that frames bring, and the spread of its results. */
export function useBoardRows(maze: string, snapshot: MazeSnapshot | undefined, league: League = 'people'): BoardRows {
  // Only the people's spread is shown, so no bots are fetched until they are asked for.
  const [rowCount, requestRows] = useState(league === 'people' ? 1 : 0);
  const [pages, setPages] = useState<BoardPage[]>([]);
  const nextFetchAt = useRef(0);
  const liveRows = (league === 'people' ? snapshot?.board : snapshot?.bots) ?? [];
  const total = snapshot?.ranked[league];

  useEffect(() => {
    nextFetchAt.current = 0;
  }, [rowCount]);
  useEffect(() => {
    let isCurrent = true;
    const timer = setTimeout(async () => {
      nextFetchAt.current = performance.now() + REFRESH_INTERVAL_MS;
      const fetched = await fetchPages(maze, league, rowCount).catch(() => undefined);
      if (fetched) setPages((previous) => (isCurrent || fetched.length >= previous.length ? fetched : previous));
    }, nextFetchAt.current - performance.now());
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [maze, league, rowCount, snapshot?.victories, total]);

  const isLive = ({ playerId }: BoardRow): boolean => liveRows.some((row) => row.playerId === playerId);
  const fetchedRows = pages.flatMap((page) => page.rows).slice(liveRows.length, total);
  return {
    rows: [...liveRows, ...fetchedRows.filter((row) => !isLive(row))],
    spread: pages[0]?.spread ?? [],
    requestRows,
  };
}

async function fetchPages(maze: string, league: League, rowCount: number): Promise<BoardPage[]> {
  const pages: BoardPage[] = [];
  for (let offset = 0; offset < Math.min(rowCount, pages[0]?.total ?? 1); ) {
    const response = await fetchAsPlayer(`api/mazes/${maze}/board?offset=${offset}${league === 'bots' ? '&bots' : ''}`);
    if (!response.ok) throw new Error(response.statusText);
    const page: BoardPage = await response.json();
    pages.push(page);
    offset += page.rows.length || Infinity;
  }
  return pages;
}
