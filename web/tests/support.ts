// Using the page as a person would, and asking the command line for the right answer.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import { workspace } from "../scripts/cargo";

export { expect };

export const example = (name: string) => join(workspace, "examples", name);

export function gridfall(args: string[], input: string | Buffer = "") {
  const options = { input, encoding: "utf8", maxBuffer: 1 << 28 } as const;
  return spawnSync(process.env.GRIDFALL as string, args, options).stdout;
}

class Playground {
  constructor(readonly page: Page) {}

  get board() {
    return this.page.getByRole("application");
  }

  get caption() {
    return this.page.locator("figcaption");
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  fact(label: string) {
    return this.page
      .locator("dl > div", { has: this.page.getByText(label, { exact: true }) })
      .locator("dd");
  }

  async start(tool: string) {
    await this.page.goto("/");
    await this.button(tool).click();
    await expect(this.caption).toBeVisible();
  }

  async paste(text: string) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.board.press("ControlOrMeta+v");
  }

  async open(file: string | Buffer) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button("Open…").click();
    await (await chooser).setFiles(
      typeof file === "string"
        ? file
        : { name: "file", mimeType: "application/octet-stream", buffer: file },
    );
  }

  /** Moves the pointer to a cell of a board that has `columns` columns. */
  async hover(row: number, col: number, columns: number) {
    await this.board.scrollIntoViewIfNeeded();
    const box = await this.board.boundingBox();
    if (!box) throw new Error("The board is not visible.");
    const side = box.width / columns;
    await this.page.mouse.move(box.x + (col + 0.5) * side, box.y + (row + 0.5) * side);
  }

  async click(row: number, col: number, columns: number) {
    await this.hover(row, col, columns);
    await this.page.mouse.down();
    await this.page.mouse.up();
  }

  async copied(button: string) {
    await this.page.getByRole("button", { name: button }).click();
    await expect(this.page.getByRole("button", { name: button })).toContainText("✓");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Waits until a text block holds exactly `text`, white space and all. */
  async shows(label: "Answer" | "Explanation", text: string) {
    expect(text).not.toBe("");
    await expect.poll(() => this.page.getByLabel(label, { exact: true }).textContent()).toBe(text);
  }
}

/** Every test also fails on a script error, or on a request to another host. */
export const test = base.extend<{ playground: Playground }>({
  playground: async ({ page, baseURL }, use) => {
    const problems: string[] = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== baseURL && !request.url().startsWith("data:"))
        problems.push(request.url());
    });
    await use(new Playground(page));
    expect(problems).toEqual([]);
  },
});
