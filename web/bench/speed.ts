// Times counts in the page beside the release build of the command, and beside plain JavaScript.
// The sides take turns, and every answer is checked.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test, Visitor } from "../tests/visitor";
import { countByBitmask } from "./bitmask";

const ROUNDS = 7;
const COMMAND = join(import.meta.dirname, "../../target/release/quadrille");

const EMPTY = { queens: "", blocks: "" };
const WORKLOADS: [command: string, fields: Record<string, string>, count: number][] = [
  ["queens count 15", { ...EMPTY, side: "15" }, 2279184],
  ["queens count 17", { ...EMPTY, side: "17" }, 95815104],
  ["tour count 7x7", { size: "7x7", path: "" }, 8642871600],
  ["pack count meteor", {}, 2098],
];

type Run = [count: number, milliseconds: number];

for (const [command, fields, count] of WORKLOADS) {
  for (const workers of [1, 2]) {
    test(`${command} on ${workers}`, async ({ visitor, browser }) => {
      const words = command.split(" ");
      const blank = await browser.newPage();
      const sides: Record<string, () => Run | Promise<Run>> = {
        page: async () => {
          await visitor.open(words[0] ?? "", fields);
          return countInPage(visitor, workers);
        },
        native: () => countByCommand([...words, `--threads=${workers}`]),
      };
      for (const mirrors of fields.side === "15" ? [false, true] : []) {
        sides[mirrors ? "js, mirror" : "js"] = async () => {
          const start = performance.now();
          const total = await blank.evaluate(countByBitmask, { side: 15, workers, mirrors });
          return [total, performance.now() - start];
        };
      }

      const laps = Object.entries(sides).map(([name, run]) => ({
        name,
        run,
        times: [] as number[],
      }));
      for (let round = 0; round < ROUNDS; round++) {
        for (const { run, times } of laps) {
          const [answer, milliseconds] = await run();
          expect(answer).toBe(count);
          times.push(milliseconds);
        }
      }
      const page = median(laps[0]?.times ?? []);
      for (const { name, times } of laps) {
        const time = median(times);
        console.log(
          `${name.padEnd(12)}${time.toFixed(1).padStart(8)} ms  ${(time / page).toFixed(2)}x`,
        );
      }
    });
  }
}

/** From the click to the answer, in a page that was just loaded. */
async function countInPage({ counting, page }: Visitor, workers: number): Promise<Run> {
  await counting.getByLabel("Workers").fill(String(workers));
  // The page's own start must not share the processors.
  await page.waitForTimeout(1000);
  return counting.evaluate(async (panel): Promise<Run> => {
    const status = panel.querySelector(".status") as HTMLElement;
    const start = performance.now();
    panel.querySelector("button")?.click();
    await new Promise<void>((done) => {
      const observer = new MutationObserver(() => {
        if (status.dataset.tone !== "busy" && status.textContent) done();
      });
      observer.observe(status, { childList: true });
    });
    return [Number(status.textContent.replace(/\D/g, "")), performance.now() - start];
  });
}

/** By the command's own clock, since Node takes long to start a process. */
function countByCommand(words: string[]): Run {
  const { stdout, stderr } = spawnSync(COMMAND, [...words, "--stats"], { encoding: "utf8" });
  return [Number(stdout), 1000 * Number(/time: ([\d.]+) s/.exec(stderr)?.[1])];
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}
