// Finds the Chromium to test in: the one that CHROMIUM names, or one on the PATH, or Playwright's.

import type { LaunchOptions } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function launchOptions(...args: string[]): LaunchOptions {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  return { executablePath: process.env.CHROMIUM ?? candidates.find(existsSync), args };
}
