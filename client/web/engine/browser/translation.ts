// Keeps a page that the browser has translated up to date.
//
// A translator swaps our text nodes for nodes of its own. Preact goes on writing to the old ones, so the page would
// freeze. Here each old node is put back, empty, beside its translation. When Preact next changes an element's
// content, the translation is dropped and the original text returns, for the browser to translate again.
import { options } from 'preact';

/** The original text of our nodes, by the translated element that they are in. */
const originals = new WeakMap<Node, Map<Text, string>>();
/** Nodes that the translator made. */
const translatorNodes = new WeakSet<Node>();

export function observeBrowserTranslation(root: Element): void {
  const observer = new MutationObserver(handleTranslatorMutations);
  observer.observe(root, { subtree: true, childList: true, characterData: true, characterDataOldValue: true });

  function handleTranslatorMutations(records: MutationRecord[]): void {
    recordTranslation(records);
    observer.takeRecords();
  }

  // Mutations during a render are Preact's, and all others are the translator's.
  options.debounceRendering = (render) =>
    queueMicrotask(() => {
      handleTranslatorMutations(observer.takeRecords());
      render();
      const records = observer.takeRecords();
      const rewritten = new Set(records.map(({ target }) => target));
      for (const node of rewritten) dropTranslation(node instanceof Text ? node.parentNode : node, rewritten);
      observer.takeRecords();
    });
}

function recordTranslation(records: MutationRecord[]): void {
  const moved = new Set<Node>();
  for (const { target, removedNodes, addedNodes, oldValue } of records) {
    if (target instanceof Text) saveOriginal(target.parentNode, target, oldValue ?? '');
    for (const node of removedNodes) {
      moved.add(node);
      if (node instanceof Text) saveOriginal(target, node, node.data);
    }
    for (const node of addedNodes) if (!moved.has(node)) translatorNodes.add(node);
  }
  // In reverse order, so that each node's recorded `nextSibling` is already restored.
  for (const { target, removedNodes, nextSibling } of records.reverse()) {
    for (const node of removedNodes) {
      if (node.parentNode || !originals.get(target)?.has(node as Text)) continue;
      node.nodeValue = '';
      target.insertBefore(node, nextSibling?.parentNode === target ? nextSibling : null);
    }
    // The user has switched back to the original page.
    if ([...removedNodes].some(isTranslatorNode) && ![...target.childNodes].some(isTranslatorNode))
      dropTranslation(target);
  }
}

/** One of our texts that comes back after its translation is not the translator's. */
function isTranslatorNode(node: Node): boolean {
  return translatorNodes.has(node) && !originals.get(node.parentNode ?? node)?.has(node as Text);
}

function saveOriginal(parent: Node | null, node: Text, text: string): void {
  if (!parent || translatorNodes.has(node) || translatorNodes.has(parent)) return;
  const texts = originals.get(parent) ?? new Map<Text, string>();
  if (!texts.has(node)) originals.set(parent, texts.set(node, text));
}

function dropTranslation(parent: Node | null, rewritten?: Set<Node>): void {
  const texts = parent && originals.get(parent);
  if (!texts) return;
  for (const node of [...parent.childNodes].filter(isTranslatorNode)) node.remove();
  for (const [node, text] of texts) if (!rewritten?.has(node)) node.data = text;
  originals.delete(parent);
}
