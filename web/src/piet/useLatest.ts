// Asking a worker about something that keeps changing.

import { useEffect, useRef, useState } from "preact/hooks";
import { toDiagnostic } from "../engine";
import { showNotices } from "../shell/notices";

export function showError(thrown: unknown): void {
  showNotices([toDiagnostic(thrown)]);
}

/**
 * The latest result of `ask`, which is called whenever `inputs` change. While a call is under way
 * the earlier result stays, and of the calls that come due meanwhile only the last is made.
 */
export function useLatest<T>(ask: () => Promise<T> | undefined, inputs: unknown[]): T | undefined {
  const [result, setResult] = useState<T>();
  const queue = useRef<{ isBusy: boolean; next?: typeof ask }>({ isBusy: false }).current;
  useEffect(() => {
    queue.next = ask;
    if (queue.isBusy) return;
    queue.isBusy = true;
    (async () => {
      while (queue.next) {
        const next: typeof ask = queue.next;
        queue.next = undefined;
        setResult((await next()?.catch(showError)) ?? undefined);
      }
      queue.isBusy = false;
    })();
  }, inputs);
  return result;
}
