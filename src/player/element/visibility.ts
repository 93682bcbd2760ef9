/**
 * Reports an element's size in CSS pixels whenever it changes, or undefined while the element is
 * off the screen, has no area, or is in a hidden tab. It watches until `signal` aborts.
 */
export function watchVisibleSize(
  element: HTMLElement,
  signal: AbortSignal,
  report: (size: [width: number, height: number] | undefined) => void,
): void {
  let isOnScreen = false;
  const measure = (): void => {
    const { clientWidth, clientHeight } = element;
    const isVisible = isOnScreen && !document.hidden && clientWidth > 0 && clientHeight > 0;
    report(isVisible ? [clientWidth, clientHeight] : undefined);
  };
  const observers = [
    new ResizeObserver(measure),
    new IntersectionObserver((entries) => {
      isOnScreen = entries[entries.length - 1].isIntersecting;
      measure();
    }),
  ];
  for (const observer of observers) {
    observer.observe(element);
    signal.addEventListener('abort', () => observer.disconnect());
  }
  document.addEventListener('visibilitychange', measure, { signal });
}
