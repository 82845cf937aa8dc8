import { EVENT_ID, getScalarValue, parseEvents } from "js-yaml";
import type { Path } from "./problem.js";

/** Where a value, or the key before it, starts in the text. */
interface Spot {
  offset: number;
  children?: Map<string, Spot>;
}

/** Gives a function from an offset in `text` to its line, counted from 1. */
export function lineAt(text: string): (offset: number) => number {
  const breaks = Array.from(text.matchAll(/\r\n?|\n/g), ({ index }) => index);
  return (offset) => {
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((breaks[middle] ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}

/** Gives a function from a path, which starts with a document's index, to its line. */
export function lineFinder(text: string, maxDepth: number): (path: Path) => number {
  const events = parseEvents(text, { maxDepth });
  let next = 0;

  /** Reads the nodes up to the end of their collection. */
  function readNodes(): (Spot & { text?: string })[] {
    const nodes = [];
    for (let event = events[next++]; event && event.type !== EVENT_ID.POP; event = events[next++]) {
      if (event.type === EVENT_ID.DOCUMENT) nodes.push(readNodes()[0] ?? { offset: 0 });
      else if (event.type === EVENT_ID.ALIAS) nodes.push({ offset: event.anchorStart });
      else if (event.type === EVENT_ID.SCALAR) {
        nodes.push({ offset: event.valueStart, text: getScalarValue(text, event) });
      } else {
        const children =
          event.type === EVENT_ID.MAPPING ? byKey(readNodes()) : byIndex(readNodes());
        nodes.push({ offset: event.start, children });
      }
    }
    return nodes;
  }

  const root: Spot = { offset: 0, children: byIndex(readNodes()) };
  const lineOf = lineAt(text);
  return (path) => {
    let spot = root;
    for (const key of path) {
      const child = spot.children?.get(String(key));
      if (!child || child.offset < 0) break;
      spot = child;
    }
    return lineOf(spot.offset);
  };
}

const byIndex = (nodes: Spot[]) => new Map(nodes.map((node, index) => [String(index), node]));

function byKey(nodes: (Spot & { text?: string })[]): Map<string, Spot> {
  const children = new Map<string, Spot>();
  for (const [index, { text = "", offset }] of nodes.entries()) {
    if (index % 2 === 0) children.set(text, { offset, children: nodes[index + 1]?.children });
  }
  return children;
}
