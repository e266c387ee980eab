// Holds what the parts of the web edition's page share: its addresses, and its places for messages.
export const HOME = new URL(".", location.href).href;
export const PAGES = `${HOME}app/`;

export const element = (id) => document.getElementById(id);

// Shows one part of the cover, which fills the window until the first page is ready.
export function showCover(id) {
  for (const part of element("cover").querySelectorAll(":scope > div")) part.hidden = part.id !== id;
}

export function showTrouble(text) {
  element("trouble-text").textContent = text;
  element("trouble").hidden = !text;
}

element("dismiss").onclick = () => showTrouble("");
