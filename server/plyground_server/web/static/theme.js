// Not a module: it must run before the first paint, or the other theme would flash.
try {
  const theme = localStorage.getItem("plyground.theme");
  if (theme) document.documentElement.dataset.theme = JSON.parse(theme);
} catch {
  // Storage is blocked, so the system's theme stands.
}
