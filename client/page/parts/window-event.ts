import { useLayoutEffect, useRef } from 'preact/hooks';

declare global {
  interface WindowEventMap {
    'server-back': Event;
  }
}

/** Listens for as long as the caller is shown, always with the newest `listener`. */
export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
  capture = false,
): void {
  const newest = useRef(listener);
  newest.current = listener;
  useLayoutEffect(() => {
    const listen = (event: WindowEventMap[Type]): void => newest.current(event);
    addEventListener(type, listen, capture);
    return () => removeEventListener(type, listen, capture);
  }, []);
}
