import type { VNode } from 'preact';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import type { Mark } from '../map/model.ts';
import { SymbolIcon } from '../map/symbols.tsx';

const t = createTranslator('mazeMap');

/** The action of a tap on the map. */
export type Tool = 'walk' | Mark;

interface ToolsProps {
  tools: readonly Tool[];
  selectedTool: Tool;
  onSelect(tool: Tool): void;
}

export function Tools({ tools, selectedTool, onSelect }: ToolsProps): VNode {
  return (
    <div class="tools">
      {tools.map((tool) => (
        <button
          key={tool}
          type="button"
          class={`tool-${tool}`}
          aria-label={t(`toolLabel_${tool}`)}
          aria-pressed={tool === selectedTool}
          onClick={() => onSelect(tool)}
        >
          <SymbolIcon name={tool} />
          {t(`tool_${tool}`)}
        </button>
      ))}
    </div>
  );
}
