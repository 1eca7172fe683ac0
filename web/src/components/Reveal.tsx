// Content that appears in answer to an action, perhaps out of view.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** Scrolls its children into view when they appear, and whenever `subject` changes. */
export function Reveal(props: { subject: unknown; children: ComponentChildren }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => void element.current?.scrollIntoView({ block: "nearest" }), [props.subject]);
  return (
    <div class="stack reveal" ref={element}>
      {props.children}
    </div>
  );
}
