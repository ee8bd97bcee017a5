// The usual way to count queens in JavaScript, as a yardstick. It is no part of the page.

interface Job {
  side: number;
  workers: number;
  /** Whether to skip the right half of the first row, which mirrors the left. */
  mirrors: boolean;
}

/** Each worker takes the next column of the first row. It stands alone, to be sent to a browser. */
export async function countByBitmask({ side, workers, mirrors }: Job): Promise<number> {
  function serve(): void {
    function count(all: number, columns: number, left: number, right: number): number {
      if (columns === all) return 1;
      let total = 0;
      for (let free = all & ~(columns | left | right); free !== 0; free &= free - 1) {
        const bit = free & -free;
        total += count(all, columns | bit, (left | bit) << 1, (right | bit) >> 1);
      }
      return total;
    }
    onmessage = ({ data: [all, bit] }: MessageEvent<[number, number]>) =>
      postMessage(count(all, bit, bit << 1, bit >> 1));
  }

  const script = URL.createObjectURL(new Blob([`(${serve.toString()})()`]));
  let [column, total] = [0, 0];
  async function work(): Promise<void> {
    const worker = new Worker(script);
    while (column < (mirrors ? side / 2 : side)) {
      const weight = mirrors && 2 * column + 1 < side ? 2 : 1;
      worker.postMessage([2 ** side - 1, 2 ** column++]);
      const { data } = await new Promise<MessageEvent<number>>((done) => (worker.onmessage = done));
      total += weight * data;
    }
    worker.terminate();
  }
  await Promise.all(Array.from({ length: workers }, work));
  return total;
}
