// Whether the page has the layout of a phone. The style sheets use the same width.

import { signal } from "@preact/signals";

const query = matchMedia("(max-width: 800px)");

export const isNarrow = signal(query.matches);

query.addEventListener("change", () => {
  isNarrow.value = query.matches;
});
