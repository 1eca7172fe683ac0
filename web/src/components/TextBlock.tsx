// Preformatted text of any length.

import type { JSX } from "preact";

/** More text than this makes the page slow. */
const SHOWN_CHARACTERS = 20_000;

export function TextBlock({ label, text }: { label: string; text: string }): JSX.Element {
  const hiddenCount = text.length - SHOWN_CHARACTERS;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section class="text-block" aria-label={label} tabIndex={0}>
      <pre>
        {hiddenCount > 0
          ? `${text.slice(0, SHOWN_CHARACTERS)}\n… and ${hiddenCount} more characters`
          : text}
      </pre>
    </section>
  );
}
