// The notices about what was opened.

import type { JSX } from "preact";
import { NoticeView } from "../components";
import { notices, showNotices } from "./notices";

export function ShellNotices(): JSX.Element | null {
  const shown = notices.value;
  if (shown.length === 0) return null;
  return (
    <div class="shell-notices stack">
      {shown.map((notice) => (
        <NoticeView
          key={notice}
          notice={notice}
          onDismiss={() => showNotices(shown.filter((other) => other !== notice))}
        />
      ))}
    </div>
  );
}
