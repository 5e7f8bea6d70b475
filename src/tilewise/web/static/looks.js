// The theme and the palette. This is no module, so that it runs before the page is first painted.

{
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");

  /** @param {string} name */
  const chosen = (name) => {
    try {
      return JSON.parse(localStorage.getItem(name) ?? "null");
    } catch {
      return null; // a browser may forbid storage
    }
  };

  const { classList } = document.documentElement;
  const apply = () => {
    classList.toggle("dark", chosen("dark") ?? prefersDark.matches);
    classList.toggle("contrast", chosen("contrast") ?? false);
  };
  apply();
  // An older browser would fail on the modules, and leave "Opening Tilewise…" for ever.
  addEventListener("DOMContentLoaded", () => {
    const starting = document.querySelector(".starting");
    if (starting && !("with" in Array.prototype && CSS.supports("container-type: size"))) {
      starting.textContent = "This browser is too old for Tilewise. Update it, or try another.";
    }
  });
  prefersDark.addEventListener("change", apply);
}
