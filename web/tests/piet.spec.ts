// Real Piet programs.

import { readFileSync } from "node:fs";
import { example, expect, gridfall, test } from "./support";

test.beforeEach(({ playground }) => playground.start("Piet program"));

test("every format opens and runs with its input", async ({ playground, page }, info) => {
  const source = example("piet/factorial.txt");
  for (const [index, format] of ["png", "gif", "bmp", "ppm", "webp", "tiff", "txt"].entries()) {
    const file = info.outputPath(`program.${format}`);
    gridfall(["piet", "convert", source, file, "--scale", "3"]);
    await playground.button("Hello").click();
    await playground.shows("Answer", gridfall(["piet", "run", example("piet/hello.png")]));
    await playground.open(file);
    await page.getByLabel("Input").fill(`${30 + index}`);
    await playground.shows("Answer", gridfall(["piet", "run", source], `${30 + index}`));
  }
  await playground.open(Buffer.from([0xff, 0xd8, 0xff, 0xe0, 0, 0]));
  await expect(page.getByRole("alert")).toContainText("JPEG");
});

test("a program is painted by its commands, filled, and measured", async ({ playground, page }) => {
  await playground.paste("???_");
  await expect(page.getByLabel("Columns")).toHaveValue("4");
  await page.getByLabel("Step limit").fill("2");
  await playground.button("Fill").click();
  await playground.click(0, 0, 4);
  await playground.button("Paint").click();
  await page.getByRole("button", { name: /: push$/ }).click();
  await playground.click(0, 2, 4);
  await page.getByRole("button", { name: /: out\(number\)$/ }).click();
  await playground.click(0, 3, 4);
  await playground.shows("Answer", "2");

  await page.getByLabel("Block sizes").check();
  await expect(page.locator(".marks text")).toHaveText(["2", "1", "1"]);
});

test("playing pauses at a breakpoint, with the stack and the output so far", async ({
  playground,
  page,
}) => {
  await playground.paste("lldamA");
  await expect(page.getByLabel("Columns")).toHaveValue("6");
  await page.getByLabel("Step limit").fill("5");
  await playground.button("Breakpoint").click();
  await playground.click(0, 4, 6);
  await expect(playground.button("Next breakpoint")).toBeVisible();
  await playground.button("Run").click();
  await expect(playground.caption).toHaveText("Step 3: multiply");
  await expect(playground.button("Play")).toBeVisible();
  await expect(playground.fact("Stack")).toHaveText("4");
  await playground.button("Step forward").click();
  await expect(playground.fact("Output")).toHaveText("4");
});

test("a program that never ends can be stopped, and is drawn at its step limit", async ({
  playground,
  page,
}) => {
  await page.getByLabel("Step limit").fill("4000000000");
  await playground.paste("l?L");
  await expect(page.getByLabel("Columns")).toHaveValue("3");
  await playground.button("Stop").click();
  await expect(page.getByRole("heading", { name: "Stopped" })).toBeVisible();
  await page.getByLabel("Step limit").fill("1000");
  await page.keyboard.press("Enter");
  await expect(playground.caption).toContainText("It is still running after 1000 steps");
});

test("exports are the files that the command line makes", async ({ playground, page }, info) => {
  for (const [button, name] of [
    ["Save PNG", "program.png"],
    ["Save ascii-piet", "program.txt"],
  ]) {
    const download = page.waitForEvent("download");
    await playground.button(button).click();
    gridfall([
      "piet",
      "convert",
      example("piet/hello.png"),
      info.outputPath(name),
      "--scale",
      "10",
    ]);
    expect(readFileSync(await (await download).path())).toEqual(
      readFileSync(info.outputPath(name)),
    );
  }
});

test("an image with an extra row gets a warning, whose button makes it run", async ({
  playground,
  page,
}, info) => {
  const file = info.outputPath("hello.ppm");
  gridfall(["piet", "convert", example("piet/hello.png"), file, "--scale", "10"]);
  const ppm = readFileSync(file);
  const [header, width, height] = /^P6\s(\d+)\s(\d+)\s255\s/.exec(ppm.toString("latin1")) ?? [];
  const taller = Buffer.concat([
    Buffer.from(`P6 ${width} ${Number(height) + 1} 255\n`),
    ppm.subarray(header.length),
    ppm.subarray(-3 * Number(width)),
  ]);

  // The warning must survive the switch from the tool that the image is opened in.
  await playground.button("Meteor").click();
  await playground.open(taller);
  const warning = page.locator(".notice", { hasText: "the codels seem to have size 10" });
  await expect(warning).toBeVisible();
  await expect(warning).not.toContainText("--");
  await playground.button("Use codel size 10").click();
  await playground.shows("Answer", "Hello, Piet!\n");
  await expect(warning).toHaveCount(0);
  // The size was for that image alone.
  await expect(page.getByLabel("Codel size")).toHaveValue("");
});

test("a program that reads past the end of its input is offered a rule for that", async ({
  playground,
  page,
}) => {
  await page.getByLabel("Step limit").fill("100000");
  await playground.paste("lM");
  await expect(page.locator(".notice", { hasText: "past the end of its input" })).toBeVisible();
  await playground.button("End the program at the end of input").click();
  await expect(playground.caption).toHaveText("It ends after 1 step");
  await expect(page.getByLabel("A read past the end")).toHaveValue("halt");

  await playground.copied("Copy share URL");
  await page.reload();
  await expect(playground.caption).toHaveText("It ends after 1 step");
  await playground.button("Hello").click();
  await expect(page.getByLabel("A read past the end")).toHaveValue("skip");
});
