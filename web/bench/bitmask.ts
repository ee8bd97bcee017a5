// The usual way to count queens in JavaScript, as a yardstick. It is no part of the page.

/** Each worker takes the next column of the first row. It stands alone, to be sent to a browser. */
export async function countByBitmask({
  side,
  workers,
}: {
  side: number;
  workers: number;
}): Promise<number> {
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
    // The right half mirrors the left.
    while (2 * column < side) {
      const weight = 2 * column + 1 === side ? 1 : 2;
      worker.postMessage([2 ** side - 1, 2 ** column++]);
      const { data } = await new Promise<MessageEvent<number>>((done) => (worker.onmessage = done));
      total += weight * data;
    }
    worker.terminate();
  }
  await Promise.all(Array.from({ length: workers }, work));
  return total;
}
