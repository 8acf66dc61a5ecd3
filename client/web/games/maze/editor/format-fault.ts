import type { Fault } from '../../../../../shared/games/maze/fault.ts';
import { createTranslator, type MessageKey } from '../../../engine/i18n/translator.ts';

const t = createTranslator('editorFaults');

/** Returns a maze file's fault in the page's language, after its line, room and field. */
export function formatFault({ line, place, reason, parameters }: Fault): string {
  const values: Record<string, string | number> = { ...parameters };
  if ('otherIndex' in parameters) values.otherRoom = parameters.otherIndex + 1;
  const message = t.lookup(reason satisfies MessageKey<'editorFaults'>, values) ?? '';

  const [, roomIndex, field] = /^(?:rooms\[(\d+)\]\.?)?(.*)$/.exec(place) ?? [];
  const isFieldInMessage = field === values.field || `"${field}"` === values.found;
  const location = [
    line && t('line', { line: String(line) }),
    roomIndex && t('room', { room: Number(roomIndex) + 1 }),
    !isFieldInMessage && field,
  ].filter(Boolean);
  return location.length > 0 ? t('located', { location: location.join(', '), message }) : message;
}
