// Puyo Puyo Tsu.

import { example, expect, gridfall, test } from "./support";

const PUZZLE = example("puyo/puzzle.txt");

test.beforeEach(({ playground }) => playground.start("Puyo Tsu"));

test("a pasted share URL is scored, and copied for each site", async ({ playground, page }) => {
  const url = gridfall([
    "puyo",
    "link",
    "--field",
    "G...../RGG.../RRG...",
    "--steps",
    "RB:1N",
    "--to",
    "puyop",
  ]).trim();
  await playground.paste(`<${url}>`);
  await playground.shows("Explanation", gridfall(["puyo", "sim", url]));

  await page.getByText("Share URLs for other sites").click();
  for (const site of ["puyop", "ishikawa", "pon2"]) {
    expect(`${await playground.copied(`Copy for ${site}`)}\n`).toBe(
      gridfall(["puyo", "link", url, "--to", site]),
    );
  }
  await expect(playground.button("Copy for nexus")).toBeDisabled();
  await expect(page.getByText("nexus URLs cannot hold")).toBeVisible();
});

test("pairs are played, and each link shows its score", async ({ playground, page }) => {
  await playground.paste("GGG...\nRRR...\n");
  await expect(page.getByLabel("Steps")).toHaveValue("");
  await playground.button("Child: green").click();
  await page.getByRole("button", { name: /^Turn/ }).click();
  await expect(playground.button("Drop in column 6")).toBeDisabled();
  await playground.button("Drop in column 4").click();
  await expect(page.getByLabel("Steps")).toHaveValue("RB:45");
  await expect(playground.fact("This link")).toHaveText("10 × 4 × 1 = 40");
  await playground.shows(
    "Explanation",
    gridfall(["puyo", "sim", "--field", "GGG.../RRR...", "--steps", "RB:45"]),
  );

  await page.getByLabel("Steps").fill("RB:45 RX");
  await expect(page.getByRole("alert")).toContainText("in the steps");
});

test("a puzzle is solved, and each solution replays", async ({ playground, page }) => {
  const expected = gridfall(["puyo", "solve", PUZZLE]).trim().split("\n");
  await playground.button("A puzzle").click();
  await expect(page.getByLabel("Goal")).not.toHaveValue("");
  await playground.button("Solve").click();
  await expect(page.getByRole("group", { name: "Solutions" }).getByRole("button")).toHaveText(
    expected,
  );
  for (const solution of expected.slice(0, 2)) {
    await playground.button(solution).click();
    await expect(playground.caption).toContainText("Step 1");
    await playground.button("Go to the end").click();
    await expect(playground.caption).toContainText("The goal is met");
  }
});

test("a long search can be stopped", async ({ playground, page }) => {
  await playground.button("New").click();
  await page.getByLabel("Steps").fill("RG BY RB GY ".repeat(5));
  await page.getByLabel("Goal").fill("chain=7");
  await expect(page.getByRole("button", { name: "Copy share URL" })).toBeEnabled();
  const started = page.waitForEvent("worker");
  await playground.button("Solve").click();
  const ended = (await started).waitForEvent("close");
  await expect(page.getByLabel("Searched")).toBeVisible();
  await playground.button("Stop solving").click();
  await expect(playground.button("Solve")).toBeVisible();
  await ended;
});

test("pasted emoji, iron and walls are read as the command line reads them", async ({
  playground,
}) => {
  for (const text of ["🟢⬜⬜⬜⬜⬜\n🔴🔴🔴🔴⬜⬜\n", "GI....\nRRRR..\nWW....\n......\n"]) {
    await playground.paste(text);
    await playground.shows("Explanation", gridfall(["puyo", "sim"], text));
  }
});

test("a field of digits gets a button for each numbering", async ({ playground, page }) => {
  const digits = "500000\n444400\n";
  await playground.paste(digits);
  await expect(page.getByRole("alert")).not.toContainText("--");
  await page.getByRole("alert").getByRole("button", { name: /nexus/ }).click();
  await playground.shows("Explanation", gridfall(["puyo", "sim", "--digits", "nexus"], digits));
});
