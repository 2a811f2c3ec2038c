// What this browser remembers. Where storage is blocked, it lasts as long as the page.

const unsaved = new Map();

export function recall(key, otherwise = null) {
  if (unsaved.has(key)) return unsaved.get(key) ?? otherwise;
  try {
    return JSON.parse(localStorage.getItem(`plyground.${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`plyground.${key}`, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}
