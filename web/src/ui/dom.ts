// Typed access to the page's elements.

export function find<T extends Element>(root: ParentNode, selector: string, kind: new () => T): T {
  const element = root.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page lacks ${selector}`);
  return element;
}

export function part(root: ParentNode, name: string): HTMLElement {
  return find(root, `.${name}`, HTMLElement);
}

/** The button of that name, which now has the handler. */
export function button(root: ParentNode, name: string, handler: () => unknown): HTMLButtonElement {
  const element = find(root, `button[name="${name}"]`, HTMLButtonElement);
  element.addEventListener("click", handler);
  return element;
}

/** Fills `parent` with a copy of a template in `index.html`. */
export function stamp<T extends Element>(parent: T, template: string): T {
  const { content } = find(document, `template#${template}`, HTMLTemplateElement);
  parent.append(content.cloneNode(true));
  return parent;
}

export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}
