import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const PORT = 4179;
const { CHROMIUM, PATH = "" } = process.env;

const names = ["chromium", "chromium-browser", "google-chrome"];
const onPath = names.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));

export default defineConfig({
  testDir: "tests",
  globalSetup: "./tests/setup.ts",
  reporter: "list",
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: {
    baseURL: `http://localhost:${PORT}`,
    permissions: ["clipboard-read", "clipboard-write"],
    // With none of these, Playwright takes its own: `npx playwright install chromium`.
    launchOptions: { executablePath: CHROMIUM ?? onPath.find(existsSync) },
  },
  webServer: { command: `vite preview --port ${PORT} --strictPort`, port: PORT },
});
