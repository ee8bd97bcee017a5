// The page's state, kept after the # of its address, where it never reaches a server.

/** Safari refuses to change an address too often. */
const RETRY_MILLISECONDS = 1000;

export type Fields = Record<string, string>;

let kept = new URLSearchParams(location.hash.slice(1));

/** The fields under a prefix. Those that the link lacks have their defaults. */
export function readLink<F extends Fields>(prefix: string, defaults: F): F {
  const read = ([name, usual]: [string, string]): string[] => [
    name,
    kept.get(prefix + name) ?? usual,
  ];
  return Object.fromEntries(Object.entries(defaults).map(read)) as F;
}

/** Once a puzzle is changed, all of it is kept, so that a link outlives a change of the examples. */
export function writeLink(prefix: string, fields: Fields): void {
  for (const [name, value] of Object.entries(fields)) kept.set(prefix + name, value);
  publish();
}

/** For when the user opens another link to this page. */
export function onNewLink(handler: () => void): void {
  addEventListener("hashchange", () => {
    kept = new URLSearchParams(location.hash.slice(1));
    handler();
  });
}

function publish(): void {
  try {
    history.replaceState(null, "", `#${kept.toString().replaceAll("%2C", ",")}`);
  } catch {
    setTimeout(publish, RETRY_MILLISECONDS);
  }
}
