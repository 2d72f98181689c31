// A browser that translates a page swaps its text nodes for nodes of its own, and Preact would go on
// writing to the ones that are gone. So each is put back, empty, beside its translation. When Preact next
// changes or removes it, the translation is taken away, and the browser translates the new text.
import { options } from 'preact';

/** The text nodes of one element that were translated together, with their own words. */
interface Swap {
  readonly originals: Map<Text, string>;
  readonly translations: Node[];
}

const WATCHED = {
  subtree: true,
  childList: true,
  characterData: true,
  characterDataOldValue: true,
};
const swaps = new WeakMap<Node, Swap>();
let hasSwaps = false;

/** Returns the function for a render that Preact has not scheduled itself. */
export function survivesTranslation(root: Element): (render: () => void) => void {
  const observer = new MutationObserver((records) => {
    putBack(records);
    observer.takeRecords();
  });
  const rendering = (render: () => void): void => {
    putBack(observer.takeRecords());
    observer.disconnect();
    if (hasSwaps) observer.observe(root, WATCHED);
    try {
      render();
    } finally {
      dropStale(observer.takeRecords());
      observer.takeRecords();
      observer.observe(root, WATCHED);
    }
  };
  options.debounceRendering = (render) => queueMicrotask(() => rendering(render));
  return rendering;
}

/** The records are of changes that Preact has not made. They are undone from the last to the first. */
function putBack(records: readonly MutationRecord[]): void {
  const added = new Set(records.flatMap(({ addedNodes }) => [...addedNodes]));
  const byParent = new Map<Node, Swap>();
  for (const { target, removedNodes, nextSibling } of records.toReversed()) {
    for (const node of removedNodes) {
      if (!(node instanceof Text) || swaps.has(node) || added.has(target)) continue;
      if (added.has(node) && node.parentNode === target) continue;
      const translations = [...added].filter((each) => each.parentNode === target);
      if (translations.length === 0) continue;
      const swap = byParent.get(target) ?? { originals: new Map<Text, string>(), translations };
      byParent.set(target, swap);
      const first = records.find((each) => each.type === 'characterData' && each.target === node);
      swap.originals.set(node, first?.oldValue ?? node.data);
      // Some translators move the node into their own.
      node.replaceWith(node.cloneNode());
      node.data = '';
      target.insertBefore(node, nextSibling?.parentNode === target ? nextSibling : null);
      swaps.set(node, swap);
      hasSwaps = true;
    }
  }
}

function dropStale(records: readonly MutationRecord[]): void {
  const touched = new Set(records.flatMap(({ target, removedNodes }) => [target, ...removedNodes]));
  for (const node of touched) {
    const swap = swaps.get(node);
    for (const translation of swap?.translations ?? [])
      translation.parentNode?.removeChild(translation);
    for (const [text, words] of swap?.originals ?? []) {
      if (!touched.has(text)) text.data = words;
      swaps.delete(text);
    }
  }
}
