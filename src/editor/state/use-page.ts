import { useShallow } from 'zustand/react/shallow';
import { useTimeline } from './editor';
import { pageOf, type TimeScale } from './scale';

export interface TimelinePage {
  /** What is in view. */
  scale: TimeScale;
  /** What to lay things out by. It keeps its identity through a short scroll. */
  page: TimeScale;
  /** How far left to slide the page, for it to line up with the view. Whole, to keep text sharp. */
  scrolledPixels: number;
}

/** Lets a lane scroll by moving one element, without rendering again what is on it. */
export function usePage(): TimelinePage {
  const scale = useTimeline((timeline) => timeline.scale);
  const page = useTimeline(useShallow((timeline) => pageOf(timeline.scale)));
  const scrolledPixels = Math.round(
    (scale.startSeconds - page.startSeconds) * scale.pixelsPerSecond,
  );
  return { scale, page, scrolledPixels };
}
