import { expect, test } from "./visitor";

test("two algorithms go step for step, both ways, and to the end", async ({ visitor }) => {
  await visitor.open("queens", { side: "6", queens: "", blocks: "" });
  await visitor.watching.getByLabel("Beside it").selectOption("mirror");
  await visitor.watching.getByLabel("Go through all solutions").check();
  const notes = visitor.watching.locator(".note");
  await visitor.press("Step");
  await visitor.press("Step");
  await expect(notes).toHaveText(["a queen on r2c3", "a queen on r2c3"]);
  await visitor.press("Back");
  await expect(notes).toHaveText(["a queen on r1c1", "a queen on r1c1"]);

  await visitor.watching.getByRole("slider").fill("6");
  await visitor.press("Play");
  await expect(notes).toHaveText(["4 solutions", "4 solutions"]);
  await expect(visitor.watching.locator("dl")).toContainText(["actions152", "actions76"]);
});

test("a long run plays through many chunks, and pauses", async ({ visitor }) => {
  await visitor.open("tour", { path: "" });
  await visitor.watching.getByLabel("Algorithm").selectOption("naive");
  await visitor.watching.getByLabel("Beside it").selectOption("");
  await visitor.watching.getByLabel("Go through all solutions").check();
  await visitor.watching.getByRole("slider").fill("10");
  await visitor.press("Play");
  const step = visitor.watching.getByRole("definition").first();
  await expect(step).toHaveText(/\d{3},\d{3}/);
  await visitor.press("Pause");
  await visitor.press("Restart");
  await expect(step).toHaveText("0");
});

for (const tab of ["tour", "sudoku", "queens", "pack"]) {
  test(`every algorithm for ${tab} runs on its example`, async ({ visitor }) => {
    await visitor.open(tab);
    await visitor.watching.getByLabel("Beside it").selectOption("");
    const menu = visitor.watching.getByLabel("Algorithm");
    const algorithms = await menu.getByRole("option").count();
    expect(algorithms).toBeGreaterThan(2);
    for (let index = 0; index < algorithms; index++) {
      await menu.selectOption({ index });
      await visitor.press("Step");
      await expect(visitor.watching.getByRole("definition").first()).toHaveText("1");
    }
  });
}
