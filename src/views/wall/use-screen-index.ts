import { useEffect, useState } from 'react';

export function useScreenIndex(screenCount: number, rotateMs: number): number {
  const [rotationCount, setRotationCount] = useState(0);
  useEffect(() => {
    if (screenCount < 2) return;
    const timer = setInterval(() => setRotationCount((count) => count + 1), rotateMs);
    return () => clearInterval(timer);
  }, [screenCount, rotateMs]);
  return rotationCount % screenCount;
}
