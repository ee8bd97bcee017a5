import { launchOptions } from "./browser";
import { expect, test } from "./visitor";

// 8 MiB for each worker.
test.use({ launchOptions: launchOptions("--js-flags=--wasm-max-mem-pages=128") });

test("a worker that runs out of memory gives a message, and no total", async ({ visitor }) => {
  await visitor.open("tour", { size: "7x8", path: "" });
  await expect(await visitor.count(2)).toContainText("ran out of memory");
  await visitor.tab.getByLabel("Size").fill("5x5");
  await expect(await visitor.count(2)).toHaveText("12,400 solutions");
});
