import type { VNode } from 'preact';
import { CollapsibleList } from '../../../engine/components/collapsible-list.tsx';
import { Dialog } from '../../../engine/components/dialog.tsx';

interface FaultsDialogProps {
  title: string;
  summary: string;
  faults: string[];
  onClose(): void;
}

export function FaultsDialog({ title, summary, faults, onClose }: FaultsDialogProps): VNode {
  return (
    <Dialog title={title} onClose={onClose}>
      <div class="stack" role="alert">
        <p>{summary}</p>
        <CollapsibleList rows={faults} shown={5}>
          {(rows) => (
            <ul class="editor-faults">
              {rows.map((fault, index) => (
                <li key={index}>{fault}</li>
              ))}
            </ul>
          )}
        </CollapsibleList>
      </div>
    </Dialog>
  );
}
