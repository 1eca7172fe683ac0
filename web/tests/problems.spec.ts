// The three problems: getting a grid in, painting it, and going through its run.

import { example, expect, gridfall, test } from "./support";

for (const [tool, command, name, file] of [
  ["Piet walk", "piet walk", "A winding walk", "piet/winding.txt"],
  ["Puyo chain", "puyo chain", "Eighteen links", "puyo/longest.txt"],
  ["Meteor", "meteor drop", "A cave", "meteor/cave.txt"],
]) {
  const args = command.split(" ");

  test(`${tool} answers and explains an example as the command line does`, async ({
    playground,
  }) => {
    await playground.start(tool);
    await playground.button(name).click();
    await playground.shows("Answer", gridfall([...args, example(file)]));
    await playground.shows("Explanation", gridfall([...args, example(file), "--explain"]));
  });

  test(`${tool} takes a pasted, an opened and a dropped file`, async ({ playground, page }) => {
    const input = (seed: string) =>
      gridfall(["judge", "generate", args[0], "--size", "medium", "--seed", seed]);
    const explained = (seed: string) => gridfall([...args, "--explain"], input(seed));
    await playground.start(tool);

    await playground.paste(`Sample input\n${input("0").replaceAll("\n", " \r\n")}`);
    await playground.shows("Explanation", explained("0"));
    await expect(page.getByText("skipped a title")).toBeVisible();

    await playground.open(Buffer.from(`\ufeff${input("20")}`, "utf16le"));
    await playground.shows("Explanation", explained("20"));

    const dataTransfer = await page.evaluateHandle((text) => {
      const data = new DataTransfer();
      data.items.add(new File([text], "case.in"));
      return data;
    }, input("40"));
    await playground.board.dispatchEvent("drop", { dataTransfer });
    await playground.shows("Explanation", explained("40"));
  });
}

test("a stroke is painted, undone whole, and redone", async ({ playground, page }) => {
  await playground.start("Meteor");
  await playground.paste("....\n....\n...#\n####\n");
  await playground.shows("Answer", "....\n....\n...#\n####\n");
  await playground.hover(0, 0, 4);
  await page.mouse.down();
  await playground.hover(0, 1, 4);
  await playground.hover(0, 3, 4);
  await page.mouse.up();
  await playground.shows("Answer", gridfall(["meteor", "drop"], "XXXX\n....\n...#\n####\n"));

  await playground.button("Undo").click();
  await playground.shows("Answer", "....\n....\n...#\n####\n");
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await playground.shows("Answer", "....\nXXXX\n...#\n####\n");

  await page.getByLabel("Rows", { exact: true }).fill("2");
  await page.keyboard.press("Enter");
  await playground.shows("Answer", "...#\n####\n");
});

test("a run is played, stepped, rewound and scrubbed", async ({ playground, page }) => {
  await playground.start("Piet walk");
  await playground.paste("AAX\nXBX\nCCC\n");
  await expect(playground.caption).toHaveText("It halts after 2 moves");
  await playground.button("Step back").click();
  await expect(playground.caption).toHaveText("Move 2: B to C");
  await page.getByLabel("Moment").fill("0");
  await expect(playground.caption).toHaveText("Start in A");
  await playground.button("Step forward").click();
  await expect(playground.fact("Blocks visited")).toHaveText("AB");
  await playground.button("Run").click();
  await expect(playground.caption).toHaveText("Start in A");
  await expect(playground.caption).toHaveText("It halts after 2 moves");
});

test("errors point at the character or the cell", async ({ playground, page }) => {
  await playground.start("Piet walk");
  await playground.button("Paste…").click();
  await page.getByLabel("Text").fill("AAB\nA?B\n");
  await playground.button("Load").click();
  await expect(page.getByRole("alert")).toContainText("line 2, column 2");
  await expect(page.locator("mark")).toHaveText("?");

  await playground.paste("XA\nAA\n");
  await expect(page.getByRole("alert")).toContainText("top-left cell is black");
  await expect(page.locator(".flagged")).toHaveAttribute("x", "0");

  await playground.button("Puyo chain").click();
  await playground.paste("....\n.RR.\n..RR\n....\n");
  await playground.button("Go to the cell").click();
  await expect(page.locator("#under-cursor")).toContainText("Row 2, column 2");
  await page.getByLabel("Let floating cells fall first").check();
  await expect(page.locator(".flagged")).toHaveCount(0);
});

test("the largest meteor is answered in full and drawn scaled", async ({ playground, page }) => {
  const sky = gridfall(["judge", "generate", "meteor", "--size", "max", "--seed", "6"]);
  await playground.start("Meteor");
  await playground.open(Buffer.from(sky));
  await expect(page.getByText("Scaled down from 3000×3000")).toBeVisible();
  expect((await playground.copied("Copy answer")) === gridfall(["meteor", "drop"], sky)).toBe(true);
});
