// A titled card.

import type { ComponentChildren, JSX } from "preact";

interface Props {
  title: string;
  /** Buttons beside the title. */
  actions?: ComponentChildren;
  /** Shows only the title until it is clicked. */
  collapsed?: boolean;
  children: ComponentChildren;
}

export function Panel({ title, actions, collapsed, children }: Props): JSX.Element {
  if (collapsed) {
    return (
      <details class="panel">
        <summary>{title}</summary>
        <div class="stack">{children}</div>
      </details>
    );
  }
  return (
    <section class="panel stack" aria-label={title}>
      <div class="row spread">
        <h2>{title}</h2>
        {actions && <div class="row panel-actions">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
