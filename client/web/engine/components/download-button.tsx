import type { ComponentChildren, VNode } from 'preact';
import { fromWireError } from '../../../../shared/engine/refusal.ts';
import { saveFile } from '../browser/save-file.ts';
import { fetchAsPlayer } from '../session/use-json.ts';
import { useAction } from './use-action.tsx';

interface DownloadButtonProps {
  path: string;
  filename: string;
  children: ComponentChildren;
}

/** Downloads from a route that needs the player's token, which a link cannot send. */
export function DownloadButton({ path, filename, children }: DownloadButtonProps): VNode {
  const { run, isBusy, errorNotice } = useAction();

  async function downloadFile(): Promise<void> {
    const response = await fetchAsPlayer(path);
    if (!response.ok) throw fromWireError((await response.json()).error);
    saveFile(await response.blob(), filename);
  }

  return (
    <>
      <button type="button" aria-disabled={isBusy} onClick={() => run(downloadFile)}>
        {children}
      </button>
      {errorNotice}
    </>
  );
}
