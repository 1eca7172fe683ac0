// An outcome in a few words, with the colour and the icon of its kind.

import { CircleCheck, CircleX, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";

const ICONS = { good: CircleCheck, warn: TriangleAlert, bad: CircleX };

interface Props {
  tone: keyof typeof ICONS;
  children: ComponentChildren;
}

export function Verdict({ tone, children }: Props): JSX.Element {
  const Icon = ICONS[tone];
  return (
    <p class={`verdict ${tone}`} role="status">
      <Icon aria-hidden="true" />
      <span>{children}</span>
    </p>
  );
}
