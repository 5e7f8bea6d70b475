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
  prefersDark.addEventListener("change", apply);
}
