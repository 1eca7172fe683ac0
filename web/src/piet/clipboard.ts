// Copying text that had to be fetched from a worker first.

import { toast } from "../shell/notices";

export async function copyText(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied");
  } catch {
    toast("The browser does not let this page copy");
  }
}
