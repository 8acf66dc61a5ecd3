import { useEffect, useRef } from 'preact/hooks';

const LONG_PRESS_MS = 450;

interface PressHandlers {
  onPointerDown(event: PointerEvent): void;
  onPointerUp(): void;
  onPointerCancel(): void;
  onContextMenu(event: Event): void;
  onClick(): void;
}

/**
 * Returns a factory of event handlers that call exactly one of `onPress` and `onLongPress` for each gesture. A right
 * click is a long press. The timer is needed because iOS fires no `contextmenu` event.
 */
export function useLongPress(): (onPress: () => void, onLongPress: () => void) => PressHandlers {
  const gesture = useRef<{ timer?: ReturnType<typeof setTimeout>; isHandled?: boolean }>({}).current;
  const cancelTimer = (): void => clearTimeout(gesture.timer);
  useEffect(() => cancelTimer, []);

  return (onPress, onLongPress) => {
    function handleLongPress(): void {
      if (!gesture.isHandled) onLongPress();
      gesture.isHandled = true;
    }
    return {
      onPointerDown({ button }) {
        cancelTimer();
        gesture.isHandled = false;
        if (button === 0) gesture.timer = setTimeout(handleLongPress, LONG_PRESS_MS);
      },
      onPointerUp: cancelTimer,
      onPointerCancel: cancelTimer,
      onContextMenu(event) {
        event.preventDefault();
        handleLongPress();
      },
      onClick() {
        cancelTimer();
        if (!gesture.isHandled) onPress();
        gesture.isHandled = false;
      },
    };
  };
}
