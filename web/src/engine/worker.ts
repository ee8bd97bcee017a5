// A Web Worker that holds one instance of the library, and answers requests in order.

import start, { answer } from "../../generated/engine";
import type { FromWorker, ToWorker } from "./protocol";

let started: Promise<unknown> | undefined;

async function reply({ module, request }: ToWorker): Promise<FromWorker> {
  try {
    await (started ??= start({ module_or_path: module }));
    return JSON.parse(answer(request)) as FromWorker;
  } catch (error) {
    return { crash: String(error) };
  }
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  void reply(data).then((message) => postMessage(message));
});
