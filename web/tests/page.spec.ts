// What holds for the whole page: share URLs, safety, accessibility and download size.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { example, expect, gridfall, test } from "./support";

const TOOLS = ["Piet walk", "Piet program", "Puyo chain", "Puyo Tsu", "Meteor"];

/** A share URL made by the documented format, with none of the playground's code. */
const urlFor = (project: object) =>
  `/#v1.${deflateSync(JSON.stringify(project)).toString("base64url")}`;

const PIET = {
  tool: "piet",
  rows: ["lldama"],
  input: "",
  npiet: false,
  maxSteps: 4,
  breakpoints: [{ row: 0, col: 2 }],
  codelSize: 0,
  nearest: false,
};

test("a copied share URL restores the project", async ({ playground, page }) => {
  await playground.start("Piet program");
  await playground.button("Factorial").click();
  await expect(page.getByLabel("Input")).toHaveValue("25");
  await page.getByLabel("Input").fill("5 한글 #&%");
  await playground.shows("Answer", "120\n");
  const url = await playground.copied("Copy share URL");
  await page.goto("about:blank");
  await page.goto(url);
  await playground.shows("Answer", "120\n");
  await expect(page.getByLabel("Input")).toHaveValue("5 한글 #&%");
});

test("a reload keeps the other tools' work", async ({ playground, page }) => {
  await playground.start("Meteor");
  await playground.paste("X\n.\n#\n");
  await playground.shows("Answer", ".\nX\n#\n");
  await playground.copied("Copy share URL");
  await playground.button("Piet walk").click();
  await playground.shows("Answer", "PIET\n");
  await playground.copied("Copy share URL");
  await page.reload();
  await playground.button("Meteor").click();
  await playground.shows("Answer", ".\nX\n#\n");
});

test("a Puyo share URL or an image goes to its own tool", async ({ playground, page }) => {
  await playground.start("Meteor");
  await playground.paste(
    gridfall(["puyo", "link", example("puyo/puzzle.txt"), "--to", "ishikawa"]),
  );
  await expect(page.getByLabel("Goal")).toHaveValue("clear:all");
  await playground.open(example("piet/hello.png"));
  await playground.shows("Answer", "Hello, Piet!\n");
});

test("a PPM goes to Piet however its header is spaced", async ({ playground, page }) => {
  for (const header of ["P3 2 1 255 ", "\ufeffP3\r\n2 1\r\n255\r\n"]) {
    await playground.start("Meteor");
    await playground.open(Buffer.from(`${header}255 0 0 0 0 255`));
    await expect(page.getByLabel("Step limit")).toBeVisible();
    await expect(page.getByLabel("Columns")).toHaveValue("2");
  }
});

test("share URLs of version 1 open, for every tool", async ({ playground, page }) => {
  const field = [...Array(12).fill("......"), "RRR..."];
  for (const [project, answer] of [
    [{ tool: "walk", rows: ["AB", "BB"] }, "AB\n"],
    [PIET, "4"],
    [{ tool: "chain", rows: ["R.", ".R"], minGroup: 2, settle: true }, "1\n"],
    [
      { tool: "tsu", rows: field, steps: "RG:45", goal: "chain=1", clearHiddenGarbage: false },
      "1 link, 40 points, 0 garbage\n",
    ],
    [{ tool: "meteor", rows: ["X", ".", "#"] }, ".\nX\n#\n"],
  ] as const) {
    await page.goto(urlFor(project));
    await playground.shows("Answer", answer);
  }
});

test("a damaged share URL gets a message, and the page still works", async ({
  playground,
  page,
}) => {
  for (const [url, message] of [
    [urlFor(PIET).slice(0, -9), "damaged: part of it is missing"],
    [urlFor({ tool: "meteor", rows: ["X.", "#"] }), "damaged: the rows do not make a rectangle"],
    [
      urlFor({ tool: "tsu", rows: ["R"], steps: "", goal: "", clearHiddenGarbage: false }),
      "13 rows",
    ],
    ["/#v2.abc", "from a newer playground"],
    ["/#%", "damaged"],
  ]) {
    await page.goto(url);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(playground.caption).toBeVisible();
  }
});

test("a user's text stays text", async ({ playground, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await page.goto(urlFor({ ...PIET, rows: ["lmb"], maxSteps: 1, input: markup }));
  await expect(page.getByLabel("Input")).toHaveValue(markup);
  await playground.button("Meteor").click();
  await playground.paste(`${markup} sample\nX.\n..\n##\n`);
  await expect(page.getByText(`${markup} sample`)).toBeVisible();
  await playground.paste(`X.\n${markup}\n`);
  await expect(page.getByRole("alert")).toContainText(markup);
  await expect(page.locator("main img")).toHaveCount(0);
});

test("the keyboard alone paints and steps", async ({ playground, page }) => {
  const tabTo = async (name: string | RegExp) => {
    const target = page
      .getByRole("button", { name })
      .or(page.getByRole("application", { name }))
      .first();
    for (
      let presses = 0;
      !(await target.evaluate((it) => it === document.activeElement));
      presses++
    ) {
      expect(presses).toBeLessThan(80);
      await page.keyboard.press("Tab");
    }
  };
  await page.goto(urlFor({ tool: "chain", rows: ["....", "...."], minGroup: 4, settle: false }));
  await tabTo("green");
  await page.keyboard.press("Enter");
  await tabTo(/^The cells/);
  for (const key of "ArrowDown Space ArrowRight Enter ArrowRight g ArrowRight g ArrowUp r".split(
    " ",
  )) {
    await page.keyboard.press(key);
  }
  await playground.shows("Explanation", gridfall(["puyo", "chain", "--explain"], "...R\nGGGG\n"));
  await tabTo("Step back");
  await page.keyboard.press("Enter");
  await expect(playground.caption).toHaveText("Link 1");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`every tool fits a phone and passes axe, in ${colorScheme}`, async ({
    playground,
    page,
  }) => {
    await page.setViewportSize({ width: 360, height: 740 });
    await page.emulateMedia({ colorScheme });
    for (const tool of TOOLS) {
      await playground.start(tool);
      await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    }
    const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    expect(Number(background.match(/\d+/)?.[0]) > 128).toBe(colorScheme === "light");
  });
}

test("the whole site is under 1 MB compressed", () => {
  const entries = readdirSync("dist", { recursive: true, withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile())
    .map((file) => join(file.parentPath, file.name));
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  console.log(`The site is ${bytes} bytes with gzip.`);
  expect(files.some((file) => file.endsWith(".wasm"))).toBe(true);
  expect(bytes).toBeLessThan(1e6);
});
