import { type RefObject, useLayoutEffect, useState } from 'react';
import type { Size } from './layout.ts';

export function useElementSize(elementRef: RefObject<HTMLElement | null>): Size | null {
  const [size, setSize] = useState<Size | null>(null);
  useLayoutEffect(() => {
    const element = elementRef.current as HTMLElement;
    const updateSize = (): void => setSize({ width: element.clientWidth, height: element.clientHeight });
    updateSize();
    const observer = new ResizeObserver(updateSize);
    observer.observe(element);
    return () => observer.disconnect();
  }, [elementRef]);
  return size;
}
